//! Odds without sampling, for duels whose mechanics allow it.

mod attack_chain;
mod duel_solver;
mod hitpoint_distribution;
mod kill_solver;
mod time_to_kill;

pub use attack_chain::MOST_RUNS;
pub use duel_solver::{DUEL_WORK, ExactOdds, Solver};
pub use kill_solver::{ExactKill, KillSolver};

pub use super::matchup::Inexact;
