//! How a combatant, a team and each kind of damage look, in the arena and in the panels alike.

pub mod appearance;
pub mod portrait;
pub mod symbols;

pub use appearance::{Appearance, BodyLook};
pub use symbols::Symbol;
