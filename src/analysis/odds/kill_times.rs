//! How long each side of a duel takes to kill the other.

use std::sync::Arc;

use serde::Serialize;

use super::sample::{DeathTimes, OddsSample};
use super::{Chance, Effort, Method};
use crate::analysis::exact::KillSolver;
use crate::analysis::job::Job;
use crate::analysis::sampling::Enough;
use crate::analysis::stats::{Distribution, Summary};
use crate::sim::{Plan, Who};

/// The sample of kills that cannot be worked out.
const ENOUGH: Enough = Enough::fights(10_000).or_work(1_000_000);

/// The time to a fighter's first kill, in seconds, given that it comes within the time limit.
///
/// An exact one is of a fighter who lives to finish. A sampled one is of the fights in which it did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KillTime {
    pub method: Method,
    /// The chance that the kill comes within the time limit.
    pub chance: f64,
    pub chance_ci: [f64; 2],
    #[serde(flatten)]
    pub times: Summary,
}

impl KillTime {
    fn new(method: Method, chance: Chance, millis: &Distribution) -> Option<Self> {
        Some(Self {
            method,
            chance: chance.value(),
            chance_ci: chance.interval(),
            times: millis.in_seconds()?,
        })
    }
}

enum KillTimeStep {
    Open(Who),
    Solve(Who, Box<KillSolver>),
    Sample(Box<OddsSample>),
    Done,
}

/// Works out both sides' [`KillTime`]s, and samples those that it cannot.
pub(super) struct KillTimes {
    plan: Arc<Plan>,
    effort: Effort,
    step: KillTimeStep,
    /// Whether each side's is exact, or it can make no kill.
    is_settled: [bool; 2],
    found: [Option<KillTime>; 2],
}

impl KillTimes {
    pub fn new(plan: Arc<Plan>, effort: Effort) -> Self {
        let step = if plan.fighters.len() == 2 { KillTimeStep::Open(Who(0)) } else { KillTimeStep::Done };
        Self { plan, effort, step, is_settled: [false; 2], found: [None, None] }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.step, KillTimeStep::Done)
    }

    pub fn of(&self, who: Who) -> Option<&KillTime> {
        self.found.get(who.index())?.as_ref()
    }

    /// Spares the work on a victim who cannot die.
    pub fn rule_out(&mut self, victim: Who) {
        if !self.is_done() {
            self.is_settled[1 - victim.index()] = true;
        }
    }

    fn after(&self, who: Who) -> KillTimeStep {
        match who {
            Who(0) => KillTimeStep::Open(Who(1)),
            _ if self.is_settled == [true; 2] => KillTimeStep::Done,
            _ => self
                .first_encounters()
                .map_or(KillTimeStep::Done, |sample| KillTimeStep::Sample(Box::new(sample))),
        }
    }

    /// Without respawns, a fight's length is the time of its first kill.
    fn first_encounters(&self) -> Option<OddsSample> {
        let mut scenario = self.plan.scenario.clone();
        scenario.groups_mut().flatten().for_each(|member| member.respawn = None);
        let enough = Enough { fights: ENOUGH.fights.min(self.effort.enough.fights), ..ENOUGH };
        Some(OddsSample::new(&Arc::new(Plan::new(&scenario).ok()?), enough))
    }
}

impl Job for KillTimes {
    fn advance(&mut self) -> bool {
        self.step = match &mut self.step {
            &mut KillTimeStep::Open(who) if self.is_settled[who.index()] => self.after(who),
            &mut KillTimeStep::Open(who) => {
                let solver =
                    KillSolver::with_runs(&self.plan, who, self.effort.additions / 4, self.effort.runs);
                solver.map_or_else(|_| self.after(who), |solver| KillTimeStep::Solve(who, Box::new(solver)))
            }
            &mut KillTimeStep::Solve(who, ref mut solver) => {
                if solver.advance() {
                    return true;
                }
                if solver.cut_short().is_none() {
                    self.is_settled[who.index()] = true;
                    let chance = Chance::Exact { value: solver.chance(), is_whole: solver.is_whole() };
                    self.found[who.index()] = KillTime::new(Method::Exact, chance, &solver.times());
                }
                self.after(who)
            }
            KillTimeStep::Sample(sample) => {
                if sample.advance() {
                    return true;
                }
                let is_open = |deaths: &&DeathTimes| !self.is_settled[1 - deaths.who.index()];
                // Fights that were stopped early would show only the quick kills.
                for deaths in
                    sample.played().deaths.iter().filter(is_open).filter(|_| sample.stopped_at().is_none())
                {
                    let chance = Chance::Sampled(sample.death_rate(deaths.who));
                    let times = deaths.times.distribution();
                    self.found[1 - deaths.who.index()] = KillTime::new(Method::Sampled, chance, &times);
                }
                KillTimeStep::Done
            }
            KillTimeStep::Done => KillTimeStep::Done,
        };
        !self.is_done()
    }

    fn progress(&self) -> f64 {
        match &self.step {
            KillTimeStep::Open(who) => who.index() as f64 / 2.0,
            KillTimeStep::Solve(who, solver) => (who.index() as f64 + solver.progress()) / 2.0,
            KillTimeStep::Sample(sample) => sample.progress(),
            KillTimeStep::Done => 1.0,
        }
    }
}
