//! Melvor Idle 1, v1.3.1.
//!
//! The game computes in f64, and the grouping of terms changes some results by 1. So these formulas
//! keep the game's grouping, and must not be tidied into an equal form.

mod build;
pub mod rewards;
pub mod stats;
mod triangle;

pub use build::{
    AttackType, Bonuses, DamageType, GameMode, HiddenLevels, Levels, MelvorMonster, MelvorPlayer, Reading,
    Style,
};
pub use triangle::{Edge, triangle};

/// The game's way to apply a percentage modifier.
pub fn pct(value: f64, percent: f64) -> f64 {
    (value * (1.0 + percent / 100.0)).floor()
}
