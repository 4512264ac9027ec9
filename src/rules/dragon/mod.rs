//! A role-play guild's dragons: four stats, flights and their elements, and one table for defence.

mod base;
mod build;
mod defence;
mod flights;

pub use build::{Age, AttackKind, Dragon, DragonAttack, Flight, Stat};
pub use defence::break_free;
pub use flights::{DragonStats, Lineage};
