//! Melvor Idle 1, v1.3.1.
//!
//! The game computes in f64, and the grouping of terms changes some results by 1. So these formulas
//! keep the game's grouping, and must not be tidied into an equal form.

mod base;
mod build;
pub mod rewards;
pub mod stats;
mod triangle;

pub use base::{Character, Loadout};
pub use build::{Bonuses, HiddenLevels, Levels, MelvorMonster, MelvorPlayer, Style};
