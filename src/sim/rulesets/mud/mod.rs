//! The MUD: gear that wears out, and the moves of a saber.

pub mod equipment_condition;
pub mod saber_moves;
