//! The exact time that one fighter of a duel takes to kill the other, if it lives to do so.

use super::Inexact;
use super::attack_chain::AttackChain;
use super::duel_solver::SLICE;
use super::time_to_kill::TimeToKill;
use crate::analysis::job::Job;
use crate::analysis::matchup::Duel;
use crate::analysis::stats::Distribution;
use crate::rules::units::Millis;
use crate::sim::{Plan, Who};

/// Works out the distribution of the time to the first kill.
pub struct KillSolver {
    time_to_kill: TimeToKill,
    limit: Millis,
    work: u64,
    budget: u64,
    /// The time of the swing that it could not play, and why.
    cut_short: Option<(Millis, Inexact)>,
}

impl KillSolver {
    /// It goes on until the target is dead, the time is up, or `budget` additions are spent.
    /// The attacker's formulas are run all at once, at most `runs` times.
    pub fn new(plan: &Plan, attacker: Who, budget: u64, runs: u64) -> Result<Self, Inexact> {
        let chain = AttackChain::on(&Duel::of(plan)?, usize::from(attacker.index() == 0), runs)?;
        let (time_to_kill, limit) = (TimeToKill::new(chain, plan.time_limit), plan.time_limit);
        Ok(Self { time_to_kill, limit, work: 0, budget, cut_short: None })
    }

    /// The time up to which the kills are known: the time limit, unless it was cut short.
    pub fn horizon(&self) -> Millis {
        let next = self.cut_short.as_ref().map(|&(time, _)| time).or(self.time_to_kill.next_swing());
        next.map_or(self.limit, |time| time - Millis(1))
    }

    /// Whether nothing was dropped as negligible, so that a chance of 0 or 1 is certain.
    pub fn is_whole(&self) -> bool {
        self.time_to_kill.whole_until().is_none()
    }

    pub fn cut_short(&self) -> Option<&Inexact> {
        self.cut_short.as_ref().map(|(_, reason)| reason)
    }

    /// The chance of the kill at each time up to the horizon, in milliseconds.
    pub fn times(&self) -> Distribution {
        let horizon = self.horizon();
        let known = self.time_to_kill.moments().range(..=horizon);
        known.map(|(time, moment)| (time.0, moment.died)).collect()
    }

    /// The chance of a kill within the horizon.
    pub fn chance(&self) -> f64 {
        let sure = self.cut_short.is_none() && self.time_to_kill.is_surely_dead();
        if sure { 1.0 } else { self.times().total().min(1.0) }
    }
}

impl Job for KillSolver {
    fn advance(&mut self) -> bool {
        let pause = self.work + SLICE;
        while let (Some(now), None) = (self.time_to_kill.next_swing(), &self.cut_short) {
            if self.work >= pause {
                return true;
            }
            match self.time_to_kill.play() {
                Ok(work) if self.work + work <= self.budget => self.work += work,
                Ok(_) => self.cut_short = Some((now, Inexact::TooManyStates)),
                Err(reason) => self.cut_short = Some((now, reason)),
            }
        }
        false
    }

    fn progress(&self) -> f64 {
        if self.cut_short.is_some() { 1.0 } else { self.horizon().0 as f64 / self.limit.0.max(1) as f64 }
    }
}
