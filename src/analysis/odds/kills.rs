//! How long each side of a duel takes to kill the other.

use std::sync::Arc;

use serde::Serialize;

use super::sample::{Deaths, Sample};
use super::{Chance, Effort, Method};
use crate::analysis::exact::TimeToKill;
use crate::analysis::stats::{Distribution, Summary};
use crate::analysis::{Enough, Job};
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

enum Step {
    Open(Who),
    Solve(Who, Box<TimeToKill>),
    Sample(Box<Sample>),
    Done,
}

/// Works out both sides' [`KillTime`]s, and samples those that it cannot.
pub(super) struct KillTimes {
    plan: Arc<Plan>,
    effort: Effort,
    step: Step,
    /// Whether each side's is exact, or it can make no kill.
    is_settled: [bool; 2],
    found: [Option<KillTime>; 2],
}

impl KillTimes {
    pub fn new(plan: Arc<Plan>, effort: Effort) -> Self {
        let step = if plan.fighters.len() == 2 { Step::Open(Who(0)) } else { Step::Done };
        Self { plan, effort, step, is_settled: [false; 2], found: [None, None] }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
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

    fn after(&self, who: Who) -> Step {
        match who {
            Who(0) => Step::Open(Who(1)),
            _ if self.is_settled == [true; 2] => Step::Done,
            _ => self.first_encounters().map_or(Step::Done, |sample| Step::Sample(Box::new(sample))),
        }
    }

    /// Without respawns, a fight's length is the time of its first kill.
    fn first_encounters(&self) -> Option<Sample> {
        let mut scenario = self.plan.scenario.clone();
        scenario.groups_mut().flatten().for_each(|member| member.respawn = None);
        let enough = Enough { fights: ENOUGH.fights.min(self.effort.enough.fights), ..ENOUGH };
        Some(Sample::new(&Arc::new(Plan::new(&scenario).ok()?), enough))
    }
}

impl Job for KillTimes {
    fn advance(&mut self) -> bool {
        self.step = match &mut self.step {
            &mut Step::Open(who) if self.is_settled[who.index()] => self.after(who),
            &mut Step::Open(who) => {
                let solver =
                    TimeToKill::with_runs(&self.plan, who, self.effort.additions / 4, self.effort.runs);
                solver.map_or_else(|_| self.after(who), |solver| Step::Solve(who, Box::new(solver)))
            }
            &mut Step::Solve(who, ref mut solver) => {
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
            Step::Sample(sample) => {
                if sample.advance() {
                    return true;
                }
                let is_open = |deaths: &&Deaths| !self.is_settled[1 - deaths.who.index()];
                // Fights that were stopped early would show only the quick kills.
                for deaths in
                    sample.played().deaths.iter().filter(is_open).filter(|_| sample.stopped_at().is_none())
                {
                    let chance = Chance::Sampled(sample.death_rate(deaths.who));
                    let times = deaths.times.distribution();
                    self.found[1 - deaths.who.index()] = KillTime::new(Method::Sampled, chance, &times);
                }
                Step::Done
            }
            Step::Done => Step::Done,
        };
        !self.is_done()
    }

    fn progress(&self) -> f64 {
        match &self.step {
            Step::Open(who) => who.index() as f64 / 2.0,
            Step::Solve(who, solver) => (who.index() as f64 + solver.progress()) / 2.0,
            Step::Sample(sample) => sample.progress(),
            Step::Done => 1.0,
        }
    }
}
