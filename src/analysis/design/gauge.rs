//! Measuring one design: exactly where that can be done cheaply, and otherwise on as many fights as it takes.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::estimate::Ratio;
use super::measure::Takings;
use super::task::Desk;
use super::{Estimate, Measure};
use crate::analysis::exact::{ExactOdds, Solver};
use crate::analysis::stats::Rate;
use crate::analysis::{Collector, Enough, Sampler};
use crate::sim::{FightState, Plan};

/// The additions that an exact answer may cost. Past that, a good sample is quicker.
const EXACT_WORK: u64 = 30_000_000;
/// A growing sample starts with this many fights.
const FEWEST: u64 = 16;
/// It is trusted from this many on, or from this much work if its fights are long.
const TRUSTED_FIGHTS: u64 = 128;
const TRUSTED_WORK: u64 = 400_000;

/// What is known of one design.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    /// By team.
    pub wins: Vec<Estimate>,
    /// The chance that someone on the first team dies.
    pub risk: Estimate,
    figures: [Option<Estimate>; Measure::ALL.len()],
}

impl Reading {
    /// There is no food per kill without a kill, and exact odds do not give every measure.
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        self.figures[measure as usize]
    }

    /// The fights behind it. An exact one has none.
    pub fn fights(&self) -> u64 {
        self.risk.fights
    }

    fn of_odds(odds: &ExactOdds) -> Self {
        let (millis, kills) = (odds.lengths.mean().unwrap_or_default(), odds.death_chance(1));
        let terms = |measure| match measure {
            Measure::WinRate => Some([odds.wins[0], 1.0]),
            Measure::Duration => Some([millis, 1.0]),
            Measure::FoodPerKill => Some([odds.food_eaten[0], kills]),
            Measure::KillsPerHour => Some([kills, millis]),
            Measure::XpPerHour | Measure::GoldPerHour | Measure::Dps => None,
        };
        let figures = Measure::ALL.map(|measure| {
            let [x, y] = terms(measure).filter(|terms| terms[1] > 0.0)?;
            Some(Estimate::exact(x / y * measure.scale()))
        });
        Self {
            wins: odds.wins.map(Estimate::exact).into(),
            risk: Estimate::exact(odds.death_chance(0)),
            figures,
        }
    }

    fn of_sample(sampler: &Sampler<Ratios>) -> Self {
        let (outcomes, ratios) = (sampler.outcomes(), sampler.collected());
        let figures = Measure::ALL.map(|measure| match measure {
            Measure::WinRate => Some(outcomes.win_rate(0).into()),
            _ => {
                Some(ratios.by_measure[measure as usize].estimate(measure.is_count())?.times(measure.scale()))
            }
        });
        Self {
            wins: (0..sampler.plan().teams.len()).map(|team| outcomes.win_rate(team).into()).collect(),
            risk: Rate { count: ratios.fatal_fights, trials: outcomes.fights() }.into(),
            figures,
        }
    }
}

/// `method`, `fights`, and each measure with its `_ci`.
impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("method", if self.fights() == 0 { "exact" } else { "sampled" })?;
        map.serialize_entry("fights", &self.fights())?;
        for measure in Measure::ALL {
            map.serialize_entry(measure.key(), &self.get(measure).map(|figure| figure.value))?;
            map.serialize_entry(
                &format!("{}_ci", measure.key()),
                &self.get(measure).map(|figure| figure.ci),
            )?;
        }
        map.end()
    }
}

#[derive(Clone, Default)]
struct Ratios {
    by_measure: [Ratio; Measure::ALL.len()],
    fatal_fights: u64,
}

impl Collector for Ratios {
    fn record(&mut self, plan: &Plan, fight: &FightState) {
        let takings = Takings::of(plan, fight);
        Measure::ALL
            .into_iter()
            .for_each(|measure| self.by_measure[measure as usize].add(measure.terms(&takings)));
        self.fatal_fights += u64::from(takings.lost_someone);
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
        solver.result()?.as_ref().ok().map(Reading::of_odds)
    }

    pub async fn read(&self, measures: &[Measure], enough: Enough) -> Reading {
        match self.solve(measures).await {
            Some(reading) => reading,
            None => Reading::of_sample(&self.desk.run(self.sampler(enough)).await),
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
            let reading = Reading::of_sample(&sampler);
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
        Sampler::new(self.plan.clone(), self.seed, enough, Ratios::default())
    }
}
