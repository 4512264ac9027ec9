//! Melvor Idle: what a player earns, and what a death costs it.

pub mod death_penalty;
pub mod earnings;
