//! Putting the systems in order and running them, for one fight or for many.

mod batch;
mod edits;
mod fight;
mod schedule;
mod steps;
mod view;

pub use batch::*;
pub use fight::*;
pub use view::*;
