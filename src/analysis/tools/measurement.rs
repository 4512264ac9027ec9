//! Measuring one design: exactly where that can be done cheaply, and otherwise on as many fights as it takes.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::measure::TeamTotals;
use super::{Estimate, FightMeasure, FigureTerms};
use crate::analysis::exact::{ExactOdds, Solver};
use crate::analysis::sampling::{Collector, Enough, LargestDrops, OutcomeCounts, Sampler, is_farming};
use crate::analysis::stats::Ratio;
use crate::analysis::task::JobSlot;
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
pub struct Measurement {
    /// By team.
    #[serde(skip)]
    pub wins: Vec<Estimate>,
    #[serde(flatten)]
    figures: FiguresByMeasure,
    #[serde(flatten)]
    pub terms: FigureTerms,
}

/// A figure for each [`FightMeasure`] that has one.
#[derive(Clone, Debug, Default, PartialEq)]
struct FiguresByMeasure([Option<Estimate>; FightMeasure::ALL.len()]);

impl Measurement {
    /// There is no food per kill without a kill, and exact odds do not give every measure.
    pub fn get(&self, measure: FightMeasure) -> Option<Estimate> {
        self.figures.0[measure as usize]
    }

    /// The fights behind it. An exact one has none.
    pub fn fights(&self) -> u64 {
        self.terms.deaths.fights
    }

    fn of_odds(plan: &Plan, odds: &ExactOdds) -> Self {
        let (millis, kills) = (odds.lengths.mean().unwrap_or_default(), odds.death_chance(1));
        let wins = odds.wins.map(|chance| Estimate::worked_out(chance, odds.error));
        let figures = FightMeasure::ALL.map(|measure| {
            let [x, y] = match measure {
                FightMeasure::WinRate => return Some(wins[0]),
                FightMeasure::Duration => [millis, 1.0],
                FightMeasure::FoodPerKill => [odds.food_eaten[0], kills],
                FightMeasure::KillsPerHour => [kills, millis],
                FightMeasure::XpPerHour | FightMeasure::GoldPerHour | FightMeasure::Dps => return None,
            };
            (y > 0.0).then(|| Estimate::exact(x / y * measure.scale()))
        });
        Self {
            wins: wins.into(),
            figures: FiguresByMeasure(figures),
            terms: FigureTerms::of_odds(plan, odds),
        }
    }

    pub(super) fn of_sample(plan: &Plan, outcomes: &OutcomeCounts, ratios: &Ratios) -> Self {
        let most_gold = LargestDrops::of(plan, 0).gold;
        let figure = |measure: FightMeasure| {
            measure.estimate(&ratios.by_measure[measure as usize], outcomes, most_gold)
        };
        Self {
            wins: (0..plan.teams.len()).map(|team| outcomes.win_rate(team).into()).collect(),
            figures: FiguresByMeasure(FightMeasure::ALL.map(figure)),
            terms: FigureTerms::of_sample(plan, outcomes, ratios.fatal_fights),
        }
    }

    fn of_sampler(sampler: &Sampler<Ratios>) -> Self {
        Self::of_sample(sampler.plan(), sampler.outcomes(), sampler.collected())
    }
}

/// `method`, `fights`, and each measure with its `_ci`.
impl Serialize for FiguresByMeasure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let fights = self.0[FightMeasure::WinRate as usize].map_or(0, |figure| figure.fights);
        map.serialize_entry("method", if fights == 0 { "exact" } else { "sampled" })?;
        map.serialize_entry("fights", &fights)?;
        for (measure, figure) in FightMeasure::ALL.into_iter().zip(self.0) {
            map.serialize_entry(&measure, &figure.map(|figure| figure.value))?;
            map.serialize_entry(&format!("{measure}_ci"), &figure.map(|figure| figure.ci))?;
        }
        map.end()
    }
}

/// The sums behind a sampled [`Measurement`].
#[derive(Clone)]
pub(super) struct Ratios {
    by_measure: [Ratio; FightMeasure::ALL.len()],
    fatal_fights: u64,
    is_farming: bool,
}

impl Ratios {
    pub fn new(plan: &Plan) -> Self {
        Self { by_measure: Default::default(), fatal_fights: 0, is_farming: is_farming(plan, 0) }
    }

    /// Adds a fight, and returns what the first team made of it.
    pub fn add(&mut self, plan: &Plan, fight: &FightState) -> TeamTotals {
        let totals = TeamTotals::of(plan, fight, self.is_farming);
        // The sampler's own outcomes have the win rate and the length.
        for measure in FightMeasure::ALL
            .into_iter()
            .filter(|it| !matches!(it, FightMeasure::WinRate | FightMeasure::Duration))
        {
            self.by_measure[measure as usize].add(measure.terms(&totals));
        }
        self.fatal_fights += u64::from(totals.lost_someone);
        totals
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

/// One design and the dice to play it on. Two measurers with one seed play on the same dice.
pub(super) struct Measurer<'d> {
    pub slot: &'d JobSlot,
    pub plan: Arc<Plan>,
    pub seed: u64,
}

impl Measurer<'_> {
    /// An exact measurement, if there is one with all these measures.
    pub async fn solve(&self, measures: &[FightMeasure]) -> Option<Measurement> {
        if measures.iter().any(|measure| {
            matches!(measure, FightMeasure::XpPerHour | FightMeasure::GoldPerHour | FightMeasure::Dps)
        }) {
            return None;
        }
        let solver = self.slot.run(Solver::new(&self.plan, EXACT_WORK).ok()?).await;
        solver.result()?.as_ref().ok().map(|odds| Measurement::of_odds(&self.plan, odds))
    }

    pub async fn measure(&self, measures: &[FightMeasure], enough: Enough) -> Measurement {
        match self.solve(measures).await {
            Some(measurement) => measurement,
            None => Measurement::of_sampler(&self.slot.run(self.sampler(enough)).await),
        }
    }

    /// Plays more and more fights, until `is_clear` or until this much `work` is done.
    pub async fn measure_until(
        &self,
        measures: &[FightMeasure],
        work: u64,
        is_clear: impl Fn(&Measurement) -> bool,
    ) -> Measurement {
        if let Some(measurement) = self.solve(measures).await {
            return measurement;
        }
        let mut sampler = self.sampler(Enough::fights(FEWEST).or_work(work));
        loop {
            sampler = self.slot.run(sampler).await;
            let measurement = Measurement::of_sampler(&sampler);
            let (played, worked) = (measurement.fights(), sampler.outcomes().work());
            let is_trusted = played >= TRUSTED_FIGHTS || worked >= TRUSTED_WORK;
            if is_trusted && is_clear(&measurement) || worked >= work {
                return measurement;
            }
            // In smaller steps as they grow dear, so that little is played past the point of knowing.
            sampler.go_on_until(Enough::fights(played + played.min(2_000).max(played / 6)).or_work(work));
        }
    }

    fn sampler(&self, enough: Enough) -> Sampler<Ratios> {
        Sampler::new(self.plan.clone(), self.seed, enough, Ratios::new(&self.plan))
    }
}
