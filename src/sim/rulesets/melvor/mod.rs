//! Melvor Idle: what a player earns, and what a death costs it.

mod death_penalty;
mod earnings;

pub use death_penalty::*;
pub use earnings::*;
