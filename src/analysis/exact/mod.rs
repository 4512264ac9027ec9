//! Odds without sampling, for duels whose mechanics allow it.

mod assault;
mod duel;
mod kill;
mod onslaught;
mod row;

pub(super) use assault::MOST_RUNS;
pub use duel::{DUEL_WORK, ExactOdds, Solver};
pub use kill::TimeToKill;

pub use super::matchup::Inexact;
