//! Dragons: the order of initiative, and the flights that a Twilight dragon drains.

mod initiative;
mod twilight;

pub use initiative::*;
pub use twilight::*;
