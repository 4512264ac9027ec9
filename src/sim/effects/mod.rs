//! Triggers, the effects that they fire, and how statuses land, tick and count turns.

pub mod apply;
pub mod inflict;
pub mod ticks;
pub mod triggers;
pub mod turn_count;
