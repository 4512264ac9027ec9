//! Putting the systems in order and running them, for one fight or for many.

pub mod batch;
mod edits;
pub mod fight;
mod schedule;
mod steps;
pub mod view;
