//! Dragons: the order of initiative, and the flights that a Twilight dragon drains.

pub mod initiative;
pub mod twilight;
