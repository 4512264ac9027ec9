//! Everything that `odds` and the odds panel say about a fight: exact where that can be done, and else sampled.

mod chance;
mod dossier;
mod hit;
mod kills;
mod report;
mod wording;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use chance::{Chance, Method};
use dossier::Dossier;
pub use hit::Hit;
pub use kills::KillTime;
use kills::KillTimes;
pub use report::{FighterOdds, Food, LargestHit, Odds, Survival};

use super::exact::{DUEL_WORK, ExactOdds, Inexact, MOST_RUNS, Solver};
use super::survival::kinds;
use super::{Enough, Job, Sampler, Totals, incomplete_notes};
use crate::sim::{Plan, Who};

/// A first look at a sampled fight, which comes before everything that is said of single fighters.
const FIRST_LOOK: Enough = Enough::margin(0.02).or_work(1_000_000);
/// The slices of the exact solver that come before the first look. Most duels need no more.
const HEAD_START: u32 = 20;

/// How hard an [`Oddsmaker`] tries. All of it is counted and none timed, so it gives the same answer anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// Where it must sample.
    pub enough: Enough,
    /// The most additions for each exact answer.
    pub additions: u64,
    /// The most runs of a swing's formulas, which cannot be sliced.
    pub runs: u64,
    /// Whether it plays some fights of an exact duel too, for a first look and to name fights to watch.
    pub plays_anyway: bool,
}

impl Effort {
    /// For a command: ±0.5 point or about two seconds.
    pub const THOROUGH: Self = Self {
        enough: Enough::margin(0.005).or_work(10_000_000),
        additions: DUEL_WORK,
        runs: MOST_RUNS,
        plays_anyway: false,
    };
    /// For a window, in which no slice may take a frame, and which has time to look further.
    pub const LIVE: Self = Self {
        enough: Enough::margin(0.0025).or_work(40_000_000),
        additions: DUEL_WORK / 8,
        runs: 20_000,
        plays_anyway: true,
    };
}

enum Duel {
    Unopened,
    /// With the slices that it has had.
    Solving(Box<Solver>, u32),
    Solved(ExactOdds),
    Refused(Inexact),
}

/// The parts of the work.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Solve,
    Sample,
    Dossier(usize),
    KillTimes,
}

/// How far an [`Oddsmaker`] has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Milestone(u64, Option<Task>);

/// Works out a fight's [`Odds`], the most wanted first. It can report at any time on what it has so far.
pub struct Oddsmaker {
    effort: Effort,
    duel: Duel,
    sampler: Sampler<Totals>,
    /// One for each member, in the order of the roster. Its copies share it.
    dossiers: Vec<Dossier>,
    kill_times: KillTimes,
    incomplete: Vec<String>,
}

impl Oddsmaker {
    /// Samples are fights of the scenario's own seed.
    pub fn new(plan: Arc<Plan>, effort: Effort) -> Self {
        let dossier = |(place, who)| Dossier::new(plan.clone(), who, place, effort.runs);
        // So that a round ends just where the first look does.
        let enough = if effort.plays_anyway { FIRST_LOOK } else { effort.enough };
        Self {
            effort,
            duel: Duel::Unopened,
            dossiers: kinds(&plan).iter().map(|kind| kind.first).enumerate().map(dossier).collect(),
            kill_times: KillTimes::new(plan.clone(), effort),
            incomplete: incomplete_notes(&plan.scenario),
            sampler: Sampler::new(plan.clone(), plan.scenario.seed, enough, Totals::new(&plan)),
        }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        self.sampler.plan()
    }

    /// The fights that it has played.
    pub fn sample(&self) -> &Sampler<Totals> {
        &self.sampler
    }

    /// The first copy of each member.
    pub fn members(&self) -> impl Iterator<Item = Who> + '_ {
        self.dossiers.iter().map(|dossier| dossier.who)
    }

    /// Whether it has anything to say yet about who wins.
    pub fn has_figures(&self) -> bool {
        self.exact().is_some() || self.sampler.outcomes().fights() > 0
    }

    /// Whether it knows who wins to about two points, or has done the work that this usually takes.
    pub fn has_first_look(&self) -> bool {
        self.exact().is_some() || self.sampler.has(FIRST_LOOK)
    }

    /// A report is worth making again only when this has changed.
    pub fn milestone(&self) -> Milestone {
        Milestone(self.sampler.outcomes().fights(), self.next_task())
    }

    pub fn is_done(&self) -> bool {
        self.next_task().is_none()
    }

    fn exact(&self) -> Option<&ExactOdds> {
        if let Duel::Solved(odds) = &self.duel { Some(odds) } else { None }
    }

    fn dossier_of(&self, who: Who) -> &Dossier {
        &self.dossiers[self.dossiers.partition_point(|dossier| dossier.who <= who) - 1]
    }

    fn next_task(&self) -> Option<Task> {
        let (is_refused, is_solving, goes_first) = match self.duel {
            Duel::Unopened => (false, true, true),
            Duel::Solving(_, slices) => (false, true, slices < HEAD_START || !self.effort.plays_anyway),
            Duel::Solved(_) => (false, false, false),
            Duel::Refused(_) => (true, false, false),
        };
        let may_sample = !self.sampler.is_done();
        let wants_first_look = || (is_refused || self.effort.plays_anyway) && !self.sampler.has(FIRST_LOOK);
        let dossier = self.dossiers.partition_point(Dossier::is_done);
        if goes_first {
            Some(Task::Solve)
        } else if may_sample && wants_first_look() {
            Some(Task::Sample)
        } else if dossier < self.dossiers.len() {
            Some(Task::Dossier(dossier))
        } else if is_solving {
            Some(Task::Solve)
        } else if !self.kill_times.is_done() {
            Some(Task::KillTimes)
        } else {
            (is_refused && may_sample).then_some(Task::Sample)
        }
    }

    fn play(&mut self, advance: impl FnOnce(&mut Sampler<Totals>) -> bool) {
        if !advance(&mut self.sampler) {
            self.sampler.go_on_until(self.effort.enough);
        }
    }

    fn solve(&mut self) {
        let Duel::Solving(solver, slices) = &mut self.duel else {
            let solver = Solver::with_runs(self.plan(), self.effort.additions, self.effort.runs);
            self.duel = solver.map_or_else(Duel::Refused, |solver| Duel::Solving(Box::new(solver), 0));
            return;
        };
        solver.advance();
        *slices += 1;
        if let Some(result) = solver.result().cloned() {
            self.duel = result.map_or_else(Duel::Refused, Duel::Solved);
        }
    }
}

impl Job for Oddsmaker {
    fn advance(&mut self) -> bool {
        match self.next_task() {
            None => return false,
            Some(Task::Solve) => self.solve(),
            Some(Task::Sample) => self.play(Sampler::advance),
            Some(Task::Dossier(place)) => self.dossiers[place].advance(),
            Some(Task::KillTimes) => _ = self.kill_times.advance(),
        }
        !self.is_done()
    }

    fn advance_on_threads(&mut self, stop: &AtomicBool) -> bool {
        if self.next_task() != Some(Task::Sample) {
            return self.advance();
        }
        self.play(|sampler| sampler.advance_on_threads(stop));
        !self.is_done()
    }

    fn progress(&self) -> f64 {
        match &self.duel {
            Duel::Unopened => 0.0,
            Duel::Solving(solver, _) => solver.progress(),
            Duel::Solved(_) => self.kill_times.progress(),
            Duel::Refused(_) => self.sampler.progress(),
        }
    }
}
