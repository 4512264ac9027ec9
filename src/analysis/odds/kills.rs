//! How long each side of a duel takes to kill the other.

use std::sync::Arc;

use serde::Serialize;

use super::{Effort, Method};
use crate::analysis::exact::TimeToKill;
use crate::analysis::stats::{Distribution, Histogram, Summary};
use crate::analysis::{Collector, Enough, Job, Sampler};
use crate::sim::{FightState, Plan, Who};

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
    #[serde(flatten)]
    pub times: Summary,
}

impl KillTime {
    fn new(method: Method, chance: f64, millis: &Distribution) -> Option<Self> {
        Some(Self { method, chance, times: millis.in_seconds()? })
    }
}

/// For each fighter of a duel, the lengths of the fights in which the other died, and their number.
#[derive(Clone, Default)]
struct Kills([(Histogram, u64); 2]);

impl Collector for Kills {
    fn record(&mut self, _: &Plan, fight: &FightState) {
        for ((lengths, count), victim) in self.0.iter_mut().zip([Who(1), Who(0)]) {
            if fight.tally(victim).deaths > 0 {
                lengths.add(fight.now().0);
                *count += 1;
            }
        }
    }

    fn merge(&mut self, other: Self) {
        for ((lengths, count), (more, added)) in self.0.iter_mut().zip(other.0) {
            lengths.merge(&more);
            *count += added;
        }
    }
}

enum Step {
    Open(Who),
    Solve(Who, Box<TimeToKill>),
    Sample(Box<Sampler<Kills>>),
    Done,
}

/// Works out both sides' [`KillTime`]s, and samples those that it cannot.
pub(super) struct KillTimes {
    plan: Arc<Plan>,
    effort: Effort,
    step: Step,
    is_exact: [bool; 2],
    found: [Option<KillTime>; 2],
}

impl KillTimes {
    pub fn new(plan: Arc<Plan>, effort: Effort) -> Self {
        let step = if plan.fighters.len() == 2 { Step::Open(Who(0)) } else { Step::Done };
        Self { plan, effort, step, is_exact: [false; 2], found: [None, None] }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    pub fn of(&self, who: Who) -> Option<&KillTime> {
        self.found.get(who.index())?.as_ref()
    }

    fn after(&self, who: Who) -> Step {
        match who {
            Who(0) => Step::Open(Who(1)),
            _ if self.is_exact == [true; 2] => Step::Done,
            _ => self.first_encounters().map_or(Step::Done, |sampler| Step::Sample(Box::new(sampler))),
        }
    }

    /// Without respawns, a fight's length is the time of its first kill.
    fn first_encounters(&self) -> Option<Sampler<Kills>> {
        let mut scenario = self.plan.scenario.clone();
        scenario.groups_mut().flatten().for_each(|member| member.respawn = None);
        let enough = Enough { fights: ENOUGH.fights.min(self.effort.enough.fights), ..ENOUGH };
        Some(Sampler::new(Arc::new(Plan::new(&scenario).ok()?), scenario.seed, enough, Kills::default()))
    }
}

impl Job for KillTimes {
    fn advance(&mut self) -> bool {
        self.step = match &mut self.step {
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
                    self.is_exact[who.index()] = true;
                    self.found[who.index()] = KillTime::new(Method::Exact, solver.chance(), &solver.times());
                }
                self.after(who)
            }
            Step::Sample(sampler) => {
                if sampler.advance() {
                    return true;
                }
                for side in (0..2).filter(|&side| !self.is_exact[side]) {
                    let (lengths, count) = &sampler.collected().0[side];
                    let chance = *count as f64 / sampler.outcomes().fights() as f64;
                    self.found[side] = KillTime::new(Method::Sampled, chance, &lengths.distribution());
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
            Step::Sample(sampler) => sampler.progress(),
            Step::Done => 1.0,
        }
    }
}
