//! What each fighter did over a sample, and which of its fights are worth watching.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Collector;
use crate::analysis::stats::{Rate, Ratio};
use crate::analysis::text::percent;
use crate::rules::units::{Hitpoints, Millis};
use crate::sim::{self, Entry, FightState, Outcome, Plan, Tally, Who};

/// Experience is summed in millionths, since a sum of floats would depend on its order.
pub(super) const EXPERIENCE_UNIT: f64 = 1e6;

/// Whether a team has an enemy that keeps coming back.
pub fn is_farming(plan: &Plan, team: usize) -> bool {
    let mut enemies = plan.roster().filter(|who| usize::from(plan.fighters[who.index()].id.team) != team);
    enemies.any(|who| plan.blueprint_of(who).combatant.respawn.is_some())
}

/// The time that a team's rates count of one fight. A farm counts to its time limit, however soon the farmer falls:
/// otherwise dying would save the wait for the next monster, and raise every rate.
pub fn time_counted(plan: &Plan, fight: &FightState, team: usize, is_farming: bool) -> Millis {
    if is_farming && fight.outcome() != Some(Outcome::Win(team)) { plan.time_limit } else { fight.now() }
}

/// Something that a fighter gains or uses up over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gain {
    Damage,
    Kills,
    Deaths,
    Food,
    Wear,
    Gold,
    SlayerCoins,
    Experience,
    /// Experience in the skill at this place of `by_skill`.
    Skill(usize),
    Entered(Entry),
}

macro_rules! sums {
    ($tally:ident, $length:ident, $on_field:ident; $($name:ident: $figure:expr,)+) => {
        /// A fighter's [`Tally`] over many fights.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Sums {
            $(pub $name: i128,)+
            pub ledger: BTreeMap<Entry, i128>,
            /// Each over the time counted, in the fights that had any of it.
            gains: BTreeMap<Gain, Ratio>,
        }

        impl Sums {
            fn add(&mut self, $tally: &Tally, $length: Millis, $on_field: Millis) {
                $(self.$name += i128::from($figure);)+
                self.enter($tally.ledger.iter().map(|(entry, amount)| (entry, amount.into())));
            }

            fn merge(&mut self, other: Self) {
                $(self.$name += other.$name;)+
                self.enter(other.ledger.into_iter());
                other.gains.iter().for_each(|(&gain, more)| self.gains.entry(gain).or_default().merge(more));
            }
        }
    };
}

sums! {
    tally, length, on_field;
    attacks: tally.attacks,
    hits: tally.hits,
    damage_dealt: tally.damage_dealt,
    damage_taken: tally.damage_taken,
    overkill: tally.overkill,
    healed: tally.healed,
    lost_with_maximum: tally.lost_with_maximum,
    food_eaten: tally.food_eaten,
    millis_fed: tally.out_of_food.unwrap_or(length).0,
    millis_on_field: on_field.0,
    kills: tally.kills,
    deaths: tally.deaths,
    fatal_fights: tally.deaths > 0,
    stopped_by_resistance: tally.stopped.resistance,
    stopped_by_armor: tally.stopped.armor,
    stopped_by_reduction: tally.stopped.reduction,
    stopped_by_barrier: tally.stopped_by_barrier,
    evaded: tally.evaded,
}

impl Sums {
    fn enter(&mut self, entries: impl Iterator<Item = (Entry, i128)>) {
        entries.for_each(|(entry, amount)| *self.ledger.entry(entry).or_default() += amount);
    }

    fn gain(&mut self, tally: &Tally, counted: Millis) {
        let mut add = |gain, amount: i64| {
            if amount > 0 {
                self.gains.entry(gain).or_default().add([amount, counted.0]);
            }
        };
        add(Gain::Damage, tally.damage_dealt);
        add(Gain::Kills, tally.kills);
        add(Gain::Deaths, tally.deaths);
        add(Gain::Food, tally.food_eaten);
        add(Gain::Wear, tally.wear);
        add(Gain::Gold, tally.gold);
        add(Gain::SlayerCoins, tally.slayer_coins);
        let earned = tally.experience.by_skill().map(|(_, points)| (points * EXPERIENCE_UNIT + 0.5) as i64);
        add(Gain::Experience, earned.into_iter().fold(0, i64::saturating_add));
        earned.into_iter().enumerate().for_each(|(skill, points)| add(Gain::Skill(skill), points));
        for (entry, amount) in tally.ledger.iter() {
            if matches!(entry, Entry::Spent(_) | Entry::Looted(_) | Entry::Lost(_)) {
                add(Gain::Entered(entry), amount);
            }
        }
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

/// The time that a team's rates count.
#[derive(Clone, Debug, PartialEq)]
struct CountedTime {
    is_farming: bool,
    /// Nothing, over that time.
    counted: Ratio,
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
    /// The fights that ran out of time, by why they did.
    timeouts: BTreeMap<String, u64>,
    teams: Vec<CountedTime>,
}

impl Totals {
    pub fn new(plan: &Plan) -> Self {
        let count = plan.fighters.len();
        let time = |team| CountedTime { is_farming: is_farming(plan, team), counted: Ratio::default() };
        Self {
            fighters: vec![Sums::default(); count],
            first_deaths: vec![None; count],
            teams: (0..plan.teams.len()).map(time).collect(),
            ..Self::default()
        }
    }

    pub fn of(&self, who: Who) -> &Sums {
        &self.fighters[who.index()]
    }

    /// Whether a team's rates count the whole time limit.
    pub(super) fn is_farming(&self, team: usize) -> bool {
        self.teams[team].is_farming
    }

    /// What a fighter of this team gained, over the milliseconds that its rates count.
    pub(super) fn gained(&self, who: Who, team: usize, gain: Gain) -> Ratio {
        self.of(who).gains.get(&gain).copied().unwrap_or_default().among(&self.teams[team].counted)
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

    /// Each reason why fights ran out of time, with its share of those that did. The commonest is first.
    pub fn timeout_reasons(&self) -> Vec<(&str, Rate)> {
        let trials = self.timeouts.values().sum();
        let reasons = self.timeouts.iter().map(|(reason, &count)| (reason.as_str(), Rate { count, trials }));
        let mut reasons: Vec<_> = reasons.collect();
        reasons.sort_by_key(|(_, share)| Reverse(share.count));
        reasons
    }

    /// The commonest of those in one clause.
    pub fn timeout_reason(&self) -> Option<String> {
        const MOST_NAMED: usize = 3;
        let reasons = self.timeout_reasons();
        if reasons.len() < 2 {
            return reasons.first().map(|(reason, _)| (*reason).to_owned());
        }
        let named = reasons.iter().take(MOST_NAMED);
        let named = named.map(|(reason, share)| format!("{reason} ({} of timeouts)", percent(share.value())));
        let others = (reasons.len() > MOST_NAMED).then(|| "for rarer reasons".to_owned());
        Some(named.chain(others).collect::<Vec<_>>().join(", or "))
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
            let (sums, team) = (&mut self.fighters[who.index()], usize::from(fighter.id.team));
            sums.add(tally, fight.now(), fight.time_on_field(who));
            sums.gain(tally, time_counted(plan, fight, team, self.teams[team].is_farming));
            if tally.deaths > 0 {
                keep_first(&mut self.first_deaths[who.index()], number);
            }
            if !matches!(outcome, Outcome::Win(winner) if winner != team) {
                hitpoints_left += tally.adjusted + tally.healed - tally.damage_taken;
            }
        }
        for (team, time) in self.teams.iter_mut().enumerate() {
            time.counted.add([0, time_counted(plan, fight, team, time.is_farming).0]);
        }
        let notable = Notable { number, outcome, length: fight.now(), hitpoints_left };
        self.shortest.offer(notable.length, notable);
        self.longest.offer(Reverse(notable.length), notable);
        match outcome {
            Outcome::Timeout => *self.timeouts.entry(sim::timeout_reason(plan, fight)).or_default() += 1,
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
        self.teams.iter_mut().zip(other.teams).for_each(|(time, more)| time.counted.merge(&more.counted));
        other
            .timeouts
            .into_iter()
            .for_each(|(reason, count)| *self.timeouts.entry(reason).or_default() += count);
    }
}
