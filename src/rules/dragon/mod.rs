//! A role-play guild's dragons: four stats, flights and their elements, and one table for defence.

mod build;
mod defence;
mod flights;

pub use build::{Age, AttackChoice, AttackKind, Defence, Dragon, DragonAttack, DrainPace, Flight, Stat};
pub use defence::{Avoidance, Guard, break_free};
pub use flights::{Lineage, Stats};
