//! The library's stable face: load a fight, run it, analyse it.

use std::sync::{Arc, OnceLock};

use crate::analysis::lints::lints_of_plan;
use crate::analysis::odds::{Effort, Odds, OddsJob};
use crate::analysis::{Enough, Job, Report, Sampler, Totals};
use crate::content::{self, Files, LoadError, PathError, Scenario, Warning};
use crate::sim::{self, Detail, Event, Fight, Outcome, Plan, PlanError};

/// Who fights whom, under which rulings and on which seed. It has passed every check, so playing it cannot fail.
#[derive(Clone, Debug)]
pub struct Matchup {
    plan: Arc<Plan>,
    warnings: OnceLock<Vec<String>>,
}

impl Matchup {
    /// One scenario or share link, or two or more combatants with a team each. Each is a path or a bundled name.
    pub fn load(names: &[impl AsRef<str>]) -> Result<Self, Error> {
        Self::new(&content::load_fight(names)?.value)
    }

    /// A scenario in RON. Its `from` fields can name bundled content, and no file is read.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        const NAME: &str = "scenario.ron";
        Self::new(&Files::none().with(NAME, text).load_fight(&[NAME])?.value)
    }

    fn new(scenario: &Scenario) -> Result<Self, Error> {
        Ok(Self { plan: Arc::new(Plan::new(scenario)?), warnings: OnceLock::new() })
    }

    /// A copy with one field changed, as by `--set`: `Bog Troll.reflect.percent=30`, `time_limit=90` or `seed=7`.
    /// A name in the value means what it would in the file.
    pub fn with(&self, assignment: &str) -> Result<Self, Error> {
        let mut scenario = self.plan.scenario.clone();
        scenario.set(assignment)?;
        Self::new(&scenario)
    }

    /// Every warning about the fight as it stands, as the commands print them.
    pub fn warnings(&self) -> &[String] {
        self.warnings.get_or_init(|| {
            Warning::placed(&lints_of_plan(&self.plan), &self.plan.scenario)
                .iter()
                .map(Warning::to_string)
                .collect()
        })
    }

    /// The log of fight `number` of its seed, which is played as it is read.
    pub fn run(&self, number: u64) -> Log {
        let fight = Fight::new(self.plan.clone(), self.plan.scenario.seed, number, Detail::Events);
        Log { fight, unread: Vec::new().into_iter() }
    }

    /// Statistics over fights `0..fights` of its seed, played on rayon's threads.
    pub fn simulate(&self, fights: u64) -> Report {
        let (seed, totals) = (self.plan.scenario.seed, Totals::new(&self.plan));
        let mut sampler = Sampler::new(self.plan.clone(), seed, Enough::fights(fights), totals);
        sampler.finish_on_threads();
        Report::new(&sampler)
    }

    /// Its odds: exact where that can be done, and otherwise sampled.
    pub fn odds(&self) -> Odds {
        let mut job = OddsJob::new(self.plan.clone(), Effort::THOROUGH);
        job.finish_on_threads();
        job.report()
    }
}

/// The lines of one fight, in order.
pub struct Log {
    fight: Fight,
    unread: std::vec::IntoIter<Event>,
}

impl Log {
    /// Plays what is left of the fight, and says how it ends.
    pub fn outcome(mut self) -> Outcome {
        self.fight.listen(Detail::Totals);
        self.fight.finish();
        self.fight.outcome().unwrap_or(Outcome::Timeout)
    }
}

impl Iterator for Log {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        while self.unread.len() == 0 && self.fight.outcome().is_none() {
            self.fight.step();
            self.unread = self.fight.take_events().into_iter();
        }
        self.unread.next().map(|event| Line { plan: self.fight.plan().clone(), event })
    }
}

/// One event of a fight. It displays as a sentence, and serializes as `fightlab run --json` prints it.
#[derive(Clone)]
pub struct Line {
    plan: Arc<Plan>,
    event: Event,
}

impl Line {
    /// The time since the fight began.
    pub fn seconds(&self) -> f64 {
        self.event.time.seconds()
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&sim::describe(&self.plan, &self.event))
    }
}

impl serde::Serialize for Line {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        sim::to_json(&self.plan, &self.event).serialize(serializer)
    }
}

/// Bad input. It displays the cause, with the file, line and column where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

macro_rules! error_from {
    ($($cause:ty),+) => {$(
        #[doc(hidden)]
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(cause.to_string())
            }
        }
    )+};
}
error_from!(LoadError, PathError, PlanError);
