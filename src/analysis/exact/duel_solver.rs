//! The exact odds of a duel.
//!
//! While nothing that one fighter does depends on what the other does to it, the time at which each would
//! fall is independent of the other's. So each [`TimeToKill`] is solved alone, and the duel goes to whoever
//! would fall later. That costs the sum of their hitpoints, and not the product.

use std::collections::BTreeSet;

use super::Inexact;
use super::attack_chain::{AttackChain, MOST_RUNS};
use super::time_to_kill::TimeToKill;
use crate::analysis::job::Job;
use crate::analysis::matchup::Duel;
use crate::analysis::stats::Distribution;
use crate::rules::units::Millis;
use crate::sim::Plan;

/// The additions in one slice of a job.
pub(super) const SLICE: u64 = 200_000;
/// The most additions for a duel: about a second.
pub const DUEL_WORK: u64 = 2_000_000_000;

/// How a duel ends. Arrays follow the order of its two fighters.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExactOdds {
    pub wins: [f64; 2],
    pub draw: f64,
    pub timeout: f64,
    /// The fight's length, in milliseconds.
    pub lengths: Distribution,
    /// The mean number of pieces that each eats.
    pub food_eaten: [f64; 2],
    /// The mean time for which each fights with food left, in seconds.
    pub seconds_fed: [f64; 2],
    /// The chance that was dropped as negligible. Rounding aside, no figure is off by more.
    pub error: f64,
    /// The time from which an unlikely outcome may have been lost. Without one, a chance of 0 is impossible.
    pub whole_until: Option<Millis>,
    /// The first time at which each has a chance to die.
    pub first_death: [Option<Millis>; 2],
    /// False if one of them always strikes first.
    pub may_draw: bool,
}

impl ExactOdds {
    pub fn death_chance(&self, fighter: usize) -> f64 {
        self.wins[1 - fighter] + self.draw
    }
}

/// Works out a duel's [`ExactOdds`].
pub struct Solver {
    /// By the fighter who is attacked.
    against: [TimeToKill; 2],
    forestalls: [f64; 2],
    limit: Millis,
    work: u64,
    budget: u64,
    result: Option<Result<ExactOdds, Inexact>>,
}

impl Solver {
    /// Refuses at once a fight with a mechanic that it does not model. One that turns out to take more than
    /// `budget` additions is refused in [`Self::result`].
    pub fn new(plan: &Plan, budget: u64) -> Result<Self, Inexact> {
        Self::with_runs(plan, budget, MOST_RUNS)
    }

    /// The same, with a limit on the runs of each side's formulas, which are all made at once.
    pub fn with_runs(plan: &Plan, budget: u64, runs: u64) -> Result<Self, Inexact> {
        let duel = Duel::of(plan)?;
        duel.ends_with_a_death()?;
        let limit = plan.time_limit;
        let against =
            |target| AttackChain::on(&duel, target, runs).map(|chain| TimeToKill::new(chain, limit));
        let against = [against(0)?, against(1)?];
        Ok(Self { against, forestalls: duel.forestalls(), limit, work: 0, budget, result: None })
    }

    /// The odds, once it is done.
    pub fn result(&self) -> Option<&Result<ExactOdds, Inexact>> {
        self.result.as_ref()
    }

    /// The additions that it has made.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The side whose swing comes next, unless all that can decide the duel has been played.
    fn next_side(&self) -> Option<usize> {
        let (time, side) = (0..2).filter_map(|side| Some((self.against[side].next_swing()?, side))).min()?;
        let other = &self.against[1 - side];
        let over =
            other.is_surely_dead() && other.instants.keys().next_back().is_none_or(|&last| last < time);
        (!over).then_some(side)
    }

    fn odds(&self) -> ExactOdds {
        let times: BTreeSet<_> = self.against.iter().flat_map(|side| side.instants.keys().copied()).collect();
        // Backwards through time, so that the chance to be standing is a sum and small ones stay precise.
        let mut standing = self.against.each_ref().map(TimeToKill::standing);
        let mut odds = ExactOdds { timeout: standing[0] * standing[1], ..ExactOdds::default() };
        let mut lengths = vec![(self.limit.0, odds.timeout)];
        let mut fed = self.against.each_ref().map(TimeToKill::standing_fed);
        let mut later = self.limit;
        let mut pass_time = |until: Millis, standing: [f64; 2], fed: [f64; 2], odds: &mut ExactOdds| {
            (0..2).for_each(|side| {
                odds.seconds_fed[side] += (later - until).seconds() * fed[side] * standing[1 - side]
            });
            later = until;
        };
        for &time in times.iter().rev() {
            pass_time(time, standing, fed, &mut odds);
            let now =
                self.against.each_ref().map(|side| side.instants.get(&time).copied().unwrap_or_default());
            let both = now[0].died * now[1].died;
            let mut ended = both;
            for (side, other) in [(0, 1), (1, 0)] {
                let outlived = now[other].died * standing[side];
                odds.wins[side] += outlived + both * self.forestalls[side];
                ended += outlived;
                if outlived + both * (1.0 - self.forestalls[other]) > 0.0 {
                    odds.first_death[other] = Some(time);
                }
                let struck = standing[other] + now[other].died * (1.0 - self.forestalls[side]);
                odds.food_eaten[side] += now[side].ate * struck;
            }
            odds.draw += both * (1.0 - self.forestalls[0] - self.forestalls[1]);
            lengths.push((time.0, ended));
            for side in 0..2 {
                standing[side] += now[side].died;
                fed[side] += now[side].food_ended;
            }
        }
        pass_time(Millis::ZERO, standing, fed, &mut odds);
        // Scaled to add up to 1, so that what is certain comes out as exactly 1.
        let total = odds.wins[0] + odds.wins[1] + odds.draw + odds.timeout;
        ExactOdds {
            wins: odds.wins.map(|win| win / total),
            draw: odds.draw / total,
            timeout: odds.timeout / total,
            lengths: lengths.into_iter().map(|(time, chance)| (time, chance / total)).collect(),
            error: self.against.iter().map(|side| side.dropped).sum(),
            whole_until: self.against.iter().filter_map(|side| side.whole_until).min(),
            may_draw: self.forestalls.iter().sum::<f64>() < 1.0,
            ..odds
        }
    }
}

impl Job for Solver {
    fn advance(&mut self) -> bool {
        let pause = self.work + SLICE;
        while self.result.is_none() && self.work < pause {
            match self.next_side().map(|side| self.against[side].play()) {
                None => self.result = Some(Ok(self.odds())),
                Some(Ok(work)) if self.work + work <= self.budget => self.work += work,
                Some(Ok(_)) => self.result = Some(Err(Inexact::TooManyStates)),
                Some(Err(reason)) => self.result = Some(Err(reason)),
            }
        }
        self.result.is_none()
    }

    fn progress(&self) -> f64 {
        if self.result.is_some() { 1.0 } else { self.work as f64 / self.budget.max(1) as f64 }
    }
}
