//! The procedure of tuning: try, close in, and confirm on fresh dice.

use super::goal::Miss;
use super::search::Search;
use super::{Ending, Goal, Trial, Tuning};
use crate::analysis::design::field::{fighter_named, plan_with};
use crate::analysis::design::gauge::Gauge;
use crate::analysis::design::task::Desk;
use crate::analysis::design::{DesignError, Field, Measure, Reading};
use crate::analysis::survival::cannot_die;
use crate::content::Scenario;

/// The most work for one try and for a confirmation, at a tolerance of a point or more: a second or two each.
const TRY_WORK: u64 = 10_000_000;
const CONFIRMATION_WORK: u64 = 25_000_000;
/// A finer tolerance gets more work, up to this many times as much.
const MOST_PATIENCE: f64 = 4.0;
/// For the win rate that is shown beside a proof.
const GLANCE_WORK: u64 = 500_000;
/// The searches that fresh dice may contradict before tuning gives up.
const ATTEMPTS: u32 = 3;
/// Two fields are first brought near with a tolerance this many times as wide, on far fewer fights.
const ROUGH: f64 = 4.0;
/// Added to the seed for each new set of dice. It is far from any seed that people type.
const FRESH_DICE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A field as a row of evenly spaced notches.
pub(super) struct Knob {
    field: Field,
    notches_per_unit: f64,
    range: [i64; 2],
}

impl Knob {
    pub fn new(field: Field, range: Option<[f64; 2]>) -> Result<Self, DesignError> {
        /// Past this an `f64` no longer holds every notch.
        const FARTHEST: f64 = 1e15;
        let [low, high] = field.within(range.unwrap_or([f64::MIN, f64::MAX]))?;
        let notches_per_unit = match field.bounds.unit {
            _ if field.whole => 1.0,
            "s" => 1_000.0,
            _ if high - low <= 1.0 => 10_000.0,
            _ => 100.0,
        };
        let range = [low, high].map(|end| (end * notches_per_unit).round().clamp(-FARTHEST, FARTHEST) as i64);
        Ok(Self { field, notches_per_unit, range })
    }

    fn start(&self) -> i64 {
        ((self.field.value * self.notches_per_unit).round() as i64).clamp(self.range[0], self.range[1])
    }

    /// A search from `start`, with a first stride in proportion to it.
    fn search(&self, start: i64, is_near: bool) -> Search {
        let size = if start == 0 { 16 * self.notches_per_unit as i64 } else { start.abs() };
        Search::new(self.range, start, size / if is_near { 32 } else { 8 })
    }
}

/// A notch for each knob.
type Setting = Vec<i64>;

/// Where a search ended, and what it takes that for.
struct Aim {
    setting: Setting,
    ending: Ending,
    neighbour: Option<Setting>,
}

pub(super) struct Tuner {
    desk: Desk,
    scenario: Scenario,
    knobs: Vec<Knob>,
    goals: Vec<Goal>,
    tolerance: f64,
    seed: u64,
    /// Whether fresh dice have already contradicted a search.
    is_retry: bool,
    tries: Vec<Trial>,
    /// Why the last value that could not be played could not.
    refusal: Option<DesignError>,
    /// What stood in the way of the last proof that failed.
    doubt: Option<String>,
}

impl Tuner {
    pub fn new(desk: Desk, scenario: Scenario, knobs: Vec<Knob>, goals: Vec<Goal>, tolerance: f64) -> Self {
        let seed = scenario.seed;
        Self {
            desk,
            scenario,
            knobs,
            goals,
            tolerance,
            seed,
            is_retry: false,
            tries: Vec::new(),
            refusal: None,
            doubt: None,
        }
    }

    pub async fn run(mut self) -> Result<Tuning, DesignError> {
        let mut start: Setting = self.knobs.iter().map(Knob::start).collect();
        let mut attempts = 1..ATTEMPTS;
        loop {
            let aim = match self.knobs.len() {
                1 => self.aim(0, &start, self.tolerance, self.is_retry).await,
                _ => self.aim_both(&start).await,
            };
            let aim = aim.unwrap_or(Aim { setting: start, ending: Ending::OutOfReach, neighbour: None });
            let tuning = self.confirm(&aim).await?;
            if tuning.ending != Ending::Unconfirmed || attempts.next().is_none() {
                return Ok(tuning);
            }
            (start, self.is_retry) = (aim.setting, true);
        }
    }

    /// Turns one knob until the first goal holds. There is no aim if no value gives a figure.
    async fn aim(&mut self, knob: usize, from: &Setting, tolerance: f64, is_near: bool) -> Option<Aim> {
        let mut search = self.knobs[knob].search(from[knob], is_near);
        let at = |notch| {
            let mut setting = from.clone();
            setting[knob] = notch;
            setting
        };
        while let Some(notch) = search.next() {
            let miss = self.try_out(&at(notch), 0, tolerance).await;
            search.tell(notch, miss.map(|miss| miss.0.value));
            if let Some(miss) = miss.filter(|&miss| self.is_hit(0, miss, tolerance))
                && (search.crossing().is_some() || miss.size() <= tolerance / 2.0)
            {
                // The slope takes out most of what is left, unless it has already proved to be a step.
                let has_slope = !self.is_retry || miss.is_blurred(tolerance);
                let guess = search.best_guess().filter(|_| has_slope && miss.size() > tolerance / 4.0);
                return Some(Aim {
                    setting: at(guess.unwrap_or(notch)),
                    ending: Ending::Met,
                    neighbour: None,
                });
            }
        }
        self.conclude(0, &search, tolerance, |notch| Some(at(notch)))
    }

    /// One knob holds the first goal while the other seeks the second. If that fails, they change places.
    async fn aim_both(&mut self, from: &Setting) -> Option<Aim> {
        // The one with the finer notches can hold its goal the more closely.
        let finer = usize::from(from[1].abs() > from[0].abs());
        let mut first_miss = None;
        for holder in [finer, 1 - finer] {
            let mut aim = self.seek(holder, from, self.tolerance * ROUGH, false).await;
            if let Some(rough) = aim.as_ref().filter(|rough| rough.ending != Ending::OutOfReach) {
                aim = self.seek(holder, &rough.setting, self.tolerance, true).await;
            }
            if aim.as_ref().is_some_and(|aim| aim.ending == Ending::Met) {
                return aim;
            }
            first_miss = first_miss.or(aim);
        }
        first_miss
    }

    async fn seek(&mut self, holder: usize, from: &Setting, tolerance: f64, is_near: bool) -> Option<Aim> {
        let seeker = 1 - holder;
        let mut search = self.knobs[seeker].search(from[seeker], is_near);
        let mut held: Vec<Aim> = Vec::new();
        while let Some(notch) = search.next() {
            let nearest = held.iter().map(|aim| &aim.setting).min_by_key(|it| it[seeker].abs_diff(notch));
            let mut start = nearest.unwrap_or(from).clone();
            start[seeker] = notch;
            let aim = self.aim(holder, &start, tolerance, is_near).await;
            let Some(aim) = aim.filter(|aim| aim.ending != Ending::OutOfReach) else {
                search.tell(notch, None);
                continue;
            };
            let miss = self.try_out(&aim.setting, 1, tolerance).await;
            search.tell(notch, miss.map(|miss| miss.0.value));
            if miss.is_some_and(|miss| self.is_hit(1, miss, tolerance)) {
                return Some(aim);
            }
            held.push(aim);
        }
        let held_at = |notch| held.iter().find(|aim| aim.setting[seeker] == notch);
        let aim = self.conclude(1, &search, tolerance, |notch| Some(held_at(notch)?.setting.clone()))?;
        let holding = held_at(aim.setting[seeker])?;
        Some(if aim.ending == Ending::Met {
            Aim { ending: holding.ending, neighbour: holding.neighbour.clone(), ..aim }
        } else {
            aim
        })
    }

    /// Whether a search may stop here. Exact tries cost little, so they go on to the best value.
    fn is_hit(&self, goal: usize, miss: Miss, tolerance: f64) -> bool {
        self.goals[goal].measure().is_some()
            && match () {
                () if miss.0.is_exact() => miss.size() <= tolerance / 20.0,
                () if miss.is_blurred(tolerance) => true,
                () if self.is_retry || self.goals.len() > 1 => {
                    miss.size() <= tolerance / 2.0 && miss.is_sharp(tolerance)
                }
                () => miss.is_near(tolerance),
            }
    }

    /// What a search that has run out of places to try comes to.
    fn conclude(
        &self,
        goal: usize,
        search: &Search,
        tolerance: f64,
        at: impl Fn(i64) -> Option<Setting>,
    ) -> Option<Aim> {
        let (notch, other, ending) = match search.crossing() {
            Some([low, high]) if search.distance(low) <= search.distance(high) => {
                (low, Some(high), Ending::BetweenSteps)
            }
            Some([low, high]) => (high, Some(low), Ending::BetweenSteps),
            None => (search.nearest()?, None, Ending::OutOfReach),
        };
        let is_met = search.distance(notch) <= self.allowance(goal, tolerance);
        Some(Aim {
            setting: at(notch)?,
            ending: if is_met { Ending::Met } else { ending },
            neighbour: other.and_then(at),
        })
    }

    fn allowance(&self, goal: usize, tolerance: f64) -> f64 {
        if self.goals[goal].measure().is_some() { tolerance } else { 0.0 }
    }

    /// Measures a setting until it is clear on which side of one goal it is, or that it is very near.
    async fn try_out(&mut self, setting: &Setting, goal: usize, tolerance: f64) -> Option<Miss> {
        self.desk.stage(0.08);
        let aimed_at = self.goals[goal].clone();
        let is_clear = |reading: &Reading| {
            miss_of(&aimed_at, reading)
                .is_none_or(|miss| miss.surely_exceeds(0.0) || miss.is_sharp(tolerance))
        };
        let work = aimed_at.measure().map(|_| self.patiently(TRY_WORK));
        let trial = self
            .measure(setting, work, is_clear)
            .await
            .map_err(|refusal| self.refusal = Some(refusal))
            .ok()?;
        let miss = self.miss(goal, &trial);
        self.tries.push(trial);
        miss
    }

    fn miss(&self, goal: usize, trial: &Trial) -> Option<Miss> {
        match &self.goals[goal] {
            Goal::CannotDie(_) => Some(Miss::of_proof(trial.cannot_die?)),
            goal => miss_of(goal, &trial.reading),
        }
    }

    /// Without `work` it plays no fights, which is enough for a proof.
    async fn measure(
        &mut self,
        setting: &Setting,
        work: Option<u64>,
        is_clear: impl Fn(&Reading) -> bool,
    ) -> Result<Trial, DesignError> {
        let values: Vec<_> = self
            .knobs
            .iter()
            .zip(setting)
            .map(|(knob, &notch)| notch as f64 / knob.notches_per_unit)
            .collect();
        let assignments =
            self.knobs.iter().zip(&values).map(|(knob, value)| format!("{}={value}", knob.field.path));
        let plan = plan_with(&self.scenario, &assignments.collect::<Vec<_>>())?;
        let mut is_proven = None;
        if let Goal::CannotDie(name) = &self.goals[0] {
            let doubt = cannot_die(&plan, fighter_named(&plan, name)?).err();
            is_proven = Some(doubt.is_none());
            if let Some(doubt) = doubt {
                self.doubt = Some(format!("No proof for {name}: {doubt}."));
            }
        }
        let measures: Vec<Measure> = self.goals.iter().filter_map(Goal::measure).collect();
        let gauge = Gauge { desk: &self.desk, plan, seed: self.seed };
        let reading = match work {
            Some(work) => gauge.read_until(&measures, work, is_clear).await,
            None => Reading::default(),
        };
        Ok(Trial { values, reading, cannot_die: is_proven })
    }

    /// Measures what a search ended on again, on dice that it has never seen.
    async fn confirm(&mut self, aim: &Aim) -> Result<Tuning, DesignError> {
        self.seed = self.seed.wrapping_add(FRESH_DICE);
        let mut best = self.measure_well(&aim.setting).await?;
        let mut neighbour = None;
        if let Some(setting) = aim.neighbour.as_ref().filter(|_| !self.holds(&best)) {
            let mut other = self.measure_well(setting).await?;
            if self.holds(&other) {
                std::mem::swap(&mut best, &mut other);
            }
            neighbour = Some(other);
        }
        self.seed = self.seed.wrapping_add(FRESH_DICE);
        let is_above = |goal, trial| self.miss(goal, trial).map(|miss| miss.0.value > 0.0);
        let straddles =
            |other| (0..self.goals.len()).any(|goal| is_above(goal, &best) != is_above(goal, other));
        let ending = match aim.ending {
            _ if self.holds(&best) => Ending::Met,
            _ if neighbour.as_ref().is_some_and(straddles) => Ending::BetweenSteps,
            Ending::OutOfReach => Ending::OutOfReach,
            _ => Ending::Unconfirmed,
        };
        let refusal = self.refusal.iter().map(|refusal| format!("Some values were refused: {refusal}."));
        let doubts = self.doubt.iter().cloned().chain(refusal).filter(|_| ending != Ending::Met);
        let has_no_edge = best.cannot_die == Some(true) && self.doubt.is_none();
        let ease = has_no_edge
            .then_some("There is a proof at every value that was tried, up to both ends of the range.");
        let is_loose = |goal| self.miss(goal, &best).is_some_and(|miss| miss.0.margin() > self.tolerance);
        let blur = (ending == Ending::Met && (0..self.goals.len()).any(is_loose))
            .then_some("The fights vary so much that the interval is wider than the tolerance.");
        Ok(Tuning {
            fields: self.knobs.iter().map(|knob| knob.field.clone()).collect(),
            goals: self.goals.clone(),
            notes: doubts.chain(ease.into_iter().chain(blur).map(String::from)).collect(),
            tries: self.tries.clone(),
            ending,
            best,
            neighbour,
        })
    }

    async fn measure_well(&mut self, setting: &Setting) -> Result<Trial, DesignError> {
        /// A clear miss is reported to this margin, whatever the tolerance.
        const PLAIN_MARGIN: f64 = 0.01;
        self.desk.stage(0.7);
        let (goals, tolerance) = (self.goals.clone(), self.tolerance);
        let is_known = move |miss: Miss| {
            miss.is_settled(tolerance)
                || miss.surely_exceeds(tolerance) && miss.0.margin() <= PLAIN_MARGIN * (1.0 + miss.size())
        };
        let is_clear = |reading: &Reading| {
            // A rate of 0 or 1 is the side note of a farm, whose fights are too long to play for its sake.
            let rate = reading.wins[0];
            let is_rate_known = rate.value.fract() == 0.0 || rate.margin() <= 2.0 * PLAIN_MARGIN;
            is_rate_known && goals.iter().filter_map(|goal| miss_of(goal, reading)).all(is_known)
        };
        let has_figure = goals.iter().any(|goal| goal.measure().is_some());
        let work = if has_figure { self.patiently(CONFIRMATION_WORK) } else { GLANCE_WORK };
        self.measure(setting, Some(work), is_clear).await
    }

    /// Half the margin takes four times the fights.
    fn patiently(&self, work: u64) -> u64 {
        (work as f64 * (0.01 / self.tolerance).powi(2).clamp(1.0, MOST_PATIENCE)) as u64
    }

    fn holds(&self, trial: &Trial) -> bool {
        (0..self.goals.len()).all(|goal| {
            self.miss(goal, trial).is_some_and(|miss| miss.size() <= self.allowance(goal, self.tolerance))
        })
    }
}

fn miss_of(goal: &Goal, reading: &Reading) -> Option<Miss> {
    let &Goal::Reach(measure, target) = goal else { return None };
    Some(Miss::new(measure, target, reading.get(measure)?))
}
