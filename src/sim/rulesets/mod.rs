//! What only one game does. Each has its own components and systems, and the core names none of them.

pub mod dragon;
pub mod melvor;
pub mod mud;
