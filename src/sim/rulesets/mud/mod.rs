//! The MUD: gear that wears out, and the moves of a saber.

mod equipment_condition;
mod saber_moves;

pub use equipment_condition::*;
pub use saber_moves::*;
