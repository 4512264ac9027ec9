//! The exact time that one fighter of a duel takes to kill the other, if it lives to do so.

use super::Inexact;
use super::attack_chain::AttackChain;
use super::duel_solver::SLICE;
use super::time_to_kill::TimeToKill;
use crate::analysis::job::Job;
use crate::analysis::matchup::Duel;
use crate::analysis::stats::Distribution;
use crate::sim::{Plan, Who};

/// Works out the distribution of the time to the first kill.
pub struct KillSolver {
    time_to_kill: TimeToKill,
    /// The additions that it may still make. There are none once it has given up.
    budget: Option<u64>,
}

/// When the kill comes, within the time limit.
pub struct ExactKill {
    /// In milliseconds.
    pub times: Distribution,
    pub chance: f64,
    /// Whether nothing was dropped as negligible, so that a chance of 0 or 1 is certain.
    pub is_whole: bool,
}

impl KillSolver {
    /// It goes on until the target is dead, the time is up, or `budget` additions are spent.
    /// The attacker's formulas are run all at once, at most `runs` times.
    pub fn new(plan: &Plan, attacker: Who, budget: u64, runs: u64) -> Result<Self, Inexact> {
        let chain = AttackChain::on(&Duel::of(plan)?, usize::from(attacker.index() == 0), runs)?;
        Ok(Self { time_to_kill: TimeToKill::new(chain, plan.time_limit), budget: Some(budget) })
    }

    /// There is none while it is at work, nor if it gave up.
    pub fn result(&self) -> Option<ExactKill> {
        let solved = self.budget.and(Some(&self.time_to_kill)).filter(|it| it.next_swing().is_none())?;
        let times: Distribution = solved.instants.iter().map(|(time, it)| (time.0, it.died)).collect();
        let chance = if solved.is_surely_dead() { 1.0 } else { times.total().min(1.0) };
        Some(ExactKill { times, chance, is_whole: solved.whole_until.is_none() })
    }
}

impl Job for KillSolver {
    fn advance(&mut self) -> bool {
        let pause = self.budget.and_then(|budget| budget.checked_sub(SLICE));
        while let (Some(budget), Some(_)) = (self.budget, self.time_to_kill.next_swing()) {
            if Some(budget) <= pause {
                return true;
            }
            self.budget = self.time_to_kill.play().ok().and_then(|work| budget.checked_sub(work));
        }
        false
    }

    fn progress(&self) -> f64 {
        let next = self.budget.and(self.time_to_kill.next_swing());
        next.map_or(1.0, |time| time.0 as f64 / self.time_to_kill.limit.0 as f64)
    }
}
