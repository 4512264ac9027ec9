//! What each fighter did over a sample, and which of its fights are worth watching.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Collector;
use crate::rules::units::{Hitpoints, Millis};
use crate::sim::{self, Entry, FightState, Outcome, Plan, Tally, Who};

/// Experience is summed in millionths, since a sum of floats would depend on its order.
const EXPERIENCE_UNIT: f64 = 1e6;

macro_rules! sums {
    ($tally:ident, $length:ident; $($name:ident: $figure:expr,)+) => {
        /// A fighter's [`Tally`] over many fights.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Sums {
            $(pub $name: i128,)+
            pub ledger: BTreeMap<Entry, i128>,
            experience: [i128; 9],
        }

        impl Sums {
            fn add(&mut self, $tally: &Tally, $length: Millis) {
                $(self.$name += i128::from($figure);)+
                self.enter($tally.ledger.iter().map(|&(entry, amount)| (entry, amount.into())));
                let earned = $tally.experience.by_skill();
                self.earn(earned.map(|(_, points)| ((points * EXPERIENCE_UNIT + 0.5) as i64).into()));
            }

            fn merge(&mut self, other: Self) {
                $(self.$name += other.$name;)+
                self.enter(other.ledger.into_iter());
                self.earn(other.experience);
            }
        }
    };
}

sums! {
    tally, length;
    attacks: tally.attacks,
    hits: tally.hits,
    damage_dealt: tally.damage_dealt,
    damage_taken: tally.damage_taken,
    overkill: tally.overkill,
    healed: tally.healed,
    food_eaten: tally.food_eaten,
    millis_fed: tally.out_of_food.unwrap_or(length).0,
    kills: tally.kills,
    deaths: tally.deaths,
    fatal_fights: tally.deaths > 0,
    stopped_by_resistance: tally.stopped.resistance,
    stopped_by_armor: tally.stopped.armor,
    stopped_by_reduction: tally.stopped.reduction,
    stopped_by_barrier: tally.stopped_by_barrier,
    evaded: tally.evaded,
    wear: tally.wear,
    gold: tally.gold,
    slayer_coins: tally.slayer_coins,
}

impl Sums {
    /// Each skill's name and experience.
    pub fn experience(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let skills = Tally::default().experience.by_skill().map(|(skill, _)| skill);
        skills.into_iter().zip(self.experience.map(|sum| sum as f64 / EXPERIENCE_UNIT))
    }

    fn enter(&mut self, entries: impl Iterator<Item = (Entry, i128)>) {
        entries.for_each(|(entry, amount)| *self.ledger.entry(entry).or_default() += amount);
    }

    fn earn(&mut self, experience: [i128; 9]) {
        self.experience.iter_mut().zip(experience).for_each(|(sum, more)| *sum += more);
    }
}

/// A fight that stands out, as its batch played it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Notable {
    pub number: u64,
    pub outcome: Outcome,
    pub length: Millis,
    /// What the winners had left between them, or everyone if there are none.
    pub hitpoints_left: Hitpoints,
}

/// The fight with the lowest key so far. Of equals, the first.
#[derive(Clone, Debug, PartialEq)]
struct Lowest<K>(Option<(K, Notable)>);

impl<K> Default for Lowest<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Ord> Lowest<K> {
    fn offer(&mut self, key: K, fight: Notable) {
        if self.0.as_ref().is_none_or(|(best, known)| (&key, fight.number) < (best, known.number)) {
            self.0 = Some((key, fight));
        }
    }

    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, fight)| self.offer(key, fight));
    }

    fn fight(&self) -> Option<Notable> {
        self.0.as_ref().map(|&(_, fight)| fight)
    }
}

/// Everything that a report needs beyond the outcomes. Its memory does not grow with the fights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    fighters: Vec<Sums>,
    first_deaths: Vec<Option<u64>>,
    closest: Lowest<Hitpoints>,
    shortest: Lowest<Millis>,
    longest: Lowest<Reverse<Millis>>,
    first_lost: Lowest<()>,
    first_timeout: Option<(u64, String)>,
}

impl Totals {
    pub fn new(plan: &Plan) -> Self {
        let count = plan.fighters.len();
        Self { fighters: vec![Sums::default(); count], first_deaths: vec![None; count], ..Self::default() }
    }

    pub fn of(&self, who: Who) -> &Sums {
        &self.fighters[who.index()]
    }

    /// The first fight in which this fighter died.
    pub fn first_death(&self, who: Who) -> Option<u64> {
        self.first_deaths[who.index()]
    }

    /// Of the fights that ended in time, the one whose winners had the fewest hitpoints left.
    pub fn closest(&self) -> Option<Notable> {
        self.closest.fight()
    }

    pub fn shortest(&self) -> Option<Notable> {
        self.shortest.fight()
    }

    pub fn longest(&self) -> Option<Notable> {
        self.longest.fight()
    }

    /// The first fight that another team than the first won.
    pub fn first_lost(&self) -> Option<Notable> {
        self.first_lost.fight()
    }

    /// The first fight that ran out of time, and why it did.
    pub fn first_timeout(&self) -> Option<&(u64, String)> {
        self.first_timeout.as_ref()
    }

    fn timed_out(&mut self, number: u64, reason: impl FnOnce() -> String) {
        if self.first_timeout.as_ref().is_none_or(|&(first, _)| number < first) {
            self.first_timeout = Some((number, reason()));
        }
    }
}

fn keep_first(first: &mut Option<u64>, number: u64) {
    *first = Some(first.map_or(number, |first| first.min(number)));
}

impl Collector for Totals {
    fn record(&mut self, plan: &Plan, fight: &FightState) {
        let (number, outcome) = (fight.number(), fight.outcome().unwrap_or(Outcome::Timeout));
        let mut hitpoints_left = 0;
        for (who, fighter) in plan.roster().zip(&plan.fighters) {
            let tally = fight.tally(who);
            self.fighters[who.index()].add(tally, fight.now());
            if tally.deaths > 0 {
                keep_first(&mut self.first_deaths[who.index()], number);
            }
            if !matches!(outcome, Outcome::Win(team) if team != usize::from(fighter.id.team)) {
                hitpoints_left += tally.adjusted + tally.healed - tally.damage_taken;
            }
        }
        let notable = Notable { number, outcome, length: fight.now(), hitpoints_left };
        self.shortest.offer(notable.length, notable);
        self.longest.offer(Reverse(notable.length), notable);
        match outcome {
            Outcome::Timeout => self.timed_out(number, || sim::timeout_reason(plan, fight)),
            Outcome::Win(_) | Outcome::Draw => self.closest.offer(hitpoints_left, notable),
        }
        if matches!(outcome, Outcome::Win(1..)) {
            self.first_lost.offer((), notable);
        }
    }

    fn merge(&mut self, other: Self) {
        self.fighters.iter_mut().zip(other.fighters).for_each(|(sums, more)| sums.merge(more));
        for (first, other) in self.first_deaths.iter_mut().zip(other.first_deaths) {
            other.into_iter().for_each(|number| keep_first(first, number));
        }
        self.closest.merge(other.closest);
        self.shortest.merge(other.shortest);
        self.longest.merge(other.longest);
        self.first_lost.merge(other.first_lost);
        other.first_timeout.into_iter().for_each(|(number, reason)| self.timed_out(number, || reason));
    }
}
