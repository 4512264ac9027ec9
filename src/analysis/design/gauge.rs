//! Measuring one design: exactly where that can be done cheaply, and otherwise on as many fights as it takes.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::measure::Takings;
use super::task::Desk;
use super::{Estimate, Measure};
use crate::analysis::exact::{ExactOdds, Solver};
use crate::analysis::hourly::Prizes;
use crate::analysis::stats::Ratio;
use crate::analysis::terms::is_farming;
use crate::analysis::{Collector, Enough, Outcomes, Sampler, Terms};
use crate::sim::{FightState, Plan};

/// The additions that an exact answer may cost. Past that, a good sample is quicker.
const EXACT_WORK: u64 = 30_000_000;
/// A growing sample starts with this many fights.
const FEWEST: u64 = 16;
/// It is trusted from this many on, or from this much work if its fights are long.
const TRUSTED_FIGHTS: u64 = 128;
const TRUSTED_WORK: u64 = 400_000;

/// What is known of one design.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Reading {
    /// By team.
    #[serde(skip)]
    pub wins: Vec<Estimate>,
    #[serde(flatten)]
    figures: Figures,
    #[serde(flatten)]
    pub terms: Terms,
}

/// A figure for each [`Measure`] that has one.
#[derive(Clone, Debug, Default, PartialEq)]
struct Figures([Option<Estimate>; Measure::ALL.len()]);

impl Reading {
    /// There is no food per kill without a kill, and exact odds do not give every measure.
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        self.figures.0[measure as usize]
    }

    /// The fights behind it. An exact one has none.
    pub fn fights(&self) -> u64 {
        self.terms.deaths.fights
    }

    fn of_odds(plan: &Plan, odds: &ExactOdds) -> Self {
        let (millis, kills) = (odds.lengths.mean().unwrap_or_default(), odds.death_chance(1));
        let wins = odds.wins.map(|chance| Estimate::worked_out(chance, odds.error));
        let figures = Measure::ALL.map(|measure| {
            let [x, y] = match measure {
                Measure::WinRate => return Some(wins[0]),
                Measure::Duration => [millis, 1.0],
                Measure::FoodPerKill => [odds.food_eaten[0], kills],
                Measure::KillsPerHour => [kills, millis],
                Measure::XpPerHour | Measure::GoldPerHour | Measure::Dps => return None,
            };
            (y > 0.0).then(|| Estimate::exact(x / y * measure.scale()))
        });
        Self { wins: wins.into(), figures: Figures(figures), terms: Terms::of_odds(plan, odds) }
    }

    pub(super) fn of_sample(plan: &Plan, outcomes: &Outcomes, ratios: &Ratios) -> Self {
        let most_gold = Prizes::of(plan, 0).gold;
        let figure =
            |measure: Measure| measure.estimate(&ratios.by_measure[measure as usize], outcomes, most_gold);
        Self {
            wins: (0..plan.teams.len()).map(|team| outcomes.win_rate(team).into()).collect(),
            figures: Figures(Measure::ALL.map(figure)),
            terms: Terms::of_sample(plan, outcomes, ratios.fatal_fights),
        }
    }

    fn of_sampler(sampler: &Sampler<Ratios>) -> Self {
        Self::of_sample(sampler.plan(), sampler.outcomes(), sampler.collected())
    }
}

/// `method`, `fights`, and each measure with its `_ci`.
impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let fights = self.0[Measure::WinRate as usize].map_or(0, |figure| figure.fights);
        map.serialize_entry("method", if fights == 0 { "exact" } else { "sampled" })?;
        map.serialize_entry("fights", &fights)?;
        for (measure, figure) in Measure::ALL.into_iter().zip(self.0) {
            map.serialize_entry(measure.key(), &figure.map(|figure| figure.value))?;
            map.serialize_entry(&format!("{}_ci", measure.key()), &figure.map(|figure| figure.ci))?;
        }
        map.end()
    }
}

/// The sums behind a sampled [`Reading`].
#[derive(Clone)]
pub(super) struct Ratios {
    by_measure: [Ratio; Measure::ALL.len()],
    fatal_fights: u64,
    is_farming: bool,
}

impl Ratios {
    pub fn new(plan: &Plan) -> Self {
        Self { by_measure: Default::default(), fatal_fights: 0, is_farming: is_farming(plan, 0) }
    }

    /// Adds a fight, and returns what the first team made of it.
    pub fn add(&mut self, plan: &Plan, fight: &FightState) -> Takings {
        let takings = Takings::of(plan, fight, self.is_farming);
        // The sampler's own outcomes have the win rate and the length.
        for measure in
            Measure::ALL.into_iter().filter(|it| !matches!(it, Measure::WinRate | Measure::Duration))
        {
            self.by_measure[measure as usize].add(measure.terms(&takings));
        }
        self.fatal_fights += u64::from(takings.lost_someone);
        takings
    }
}

impl Collector for Ratios {
    fn record(&mut self, plan: &Plan, fight: &FightState) {
        self.add(plan, fight);
    }

    fn merge(&mut self, other: Self) {
        self.by_measure.iter_mut().zip(&other.by_measure).for_each(|(ratio, more)| ratio.merge(more));
        self.fatal_fights += other.fatal_fights;
    }
}

/// One design and the dice to play it on. Two gauges with one seed play on the same dice.
pub(super) struct Gauge<'d> {
    pub desk: &'d Desk,
    pub plan: Arc<Plan>,
    pub seed: u64,
}

impl Gauge<'_> {
    /// An exact reading, if there is one with all these measures.
    pub async fn solve(&self, measures: &[Measure]) -> Option<Reading> {
        if measures
            .iter()
            .any(|measure| matches!(measure, Measure::XpPerHour | Measure::GoldPerHour | Measure::Dps))
        {
            return None;
        }
        let solver = self.desk.run(Solver::new(&self.plan, EXACT_WORK).ok()?).await;
        solver.result()?.as_ref().ok().map(|odds| Reading::of_odds(&self.plan, odds))
    }

    pub async fn read(&self, measures: &[Measure], enough: Enough) -> Reading {
        match self.solve(measures).await {
            Some(reading) => reading,
            None => Reading::of_sampler(&self.desk.run(self.sampler(enough)).await),
        }
    }

    /// Plays more and more fights, until `is_clear` or until this much `work` is done.
    pub async fn read_until(
        &self,
        measures: &[Measure],
        work: u64,
        is_clear: impl Fn(&Reading) -> bool,
    ) -> Reading {
        if let Some(reading) = self.solve(measures).await {
            return reading;
        }
        let mut sampler = self.sampler(Enough::fights(FEWEST).or_work(work));
        loop {
            sampler = self.desk.run(sampler).await;
            let reading = Reading::of_sampler(&sampler);
            let (played, worked) = (reading.fights(), sampler.outcomes().work());
            let is_trusted = played >= TRUSTED_FIGHTS || worked >= TRUSTED_WORK;
            if is_trusted && is_clear(&reading) || worked >= work {
                return reading;
            }
            // In smaller steps as they grow dear, so that little is played past the point of knowing.
            sampler.go_on_until(Enough::fights(played + played.min(2_000).max(played / 6)).or_work(work));
        }
    }

    fn sampler(&self, enough: Enough) -> Sampler<Ratios> {
        Sampler::new(self.plan.clone(), self.seed, enough, Ratios::new(&self.plan))
    }
}
