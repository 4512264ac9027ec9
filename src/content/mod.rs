//! The RON format: its types, and loading, checking and saving them.

pub mod model;
