//! A sample's statistics, in the shape in which `sim --json` prints them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::hourly::LargestDrops;
use super::totals::Gain;
use super::{Hourly, Notable, Sampler, Totals};
use crate::analysis::lints::incomplete_notes;
use crate::analysis::stats::{Estimate, Rate, Summary};
use crate::sim::{Entry, NameId, Outcome, Plan, Who};

/// Figures by the name of an attack, a status, a supply or an item.
pub type ByName = BTreeMap<String, f64>;

/// Statistics over many fights. Rates are fractions of 1, times are seconds, and intervals are 95%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub fights: u64,
    pub seed: u64,
    pub time_limit: f64,
    pub teams: Vec<String>,
    pub win_rate: Vec<f64>,
    pub win_rate_ci: Vec<[f64; 2]>,
    pub draw_rate: f64,
    pub draw_rate_ci: [f64; 2],
    pub timeout_rate: f64,
    pub timeout_rate_ci: [f64; 2],
    /// Why fights ran out of time, in one clause.
    pub timeout_reason: Option<String>,
    /// The same one by one, the commonest first.
    pub timeout_reasons: Vec<TimeoutReason>,
    pub duration: Summary,
    pub notable: NotableFights,
    pub combatants: Vec<FighterReport>,
    /// What the files leave out of their originals.
    pub incomplete: Vec<String>,
}

/// Why some fights ran out of time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TimeoutReason {
    pub reason: String,
    /// Its share of the timeouts.
    pub share: f64,
    pub share_ci: [f64; 2],
}

/// Fights to replay, with the report's seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NotableFights {
    /// Of the fights that ended in time, the one whose winners had the fewest hitpoints left.
    pub closest: Option<FightReport>,
    pub shortest: Option<FightReport>,
    pub longest: Option<FightReport>,
    /// By the first team.
    pub first_lost: Option<FightReport>,
}

impl NotableFights {
    pub fn new(plan: &Plan, totals: &Totals) -> Self {
        let [closest, shortest, longest, first_lost] =
            totals.notable.map(|fight| Some(FightReport::new(plan, fight?)));
        Self { closest, shortest, longest, first_lost }
    }

    /// Those that there are, each with what it is called.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, &FightReport)> {
        let all = [
            ("Closest", &self.closest),
            ("Shortest", &self.shortest),
            ("Longest", &self.longest),
            ("First lost", &self.first_lost),
        ];
        all.into_iter().filter_map(|(name, fight)| Some((name, fight.as_ref()?)))
    }
}

/// One fight of a sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FightReport {
    pub fight: u64,
    /// `win`, `draw` or `timeout`.
    pub outcome: &'static str,
    pub winner: Option<String>,
    pub duration: f64,
    /// What the winners had left between them, or everyone if there are none.
    pub hitpoints_left: i64,
}

impl FightReport {
    fn new(plan: &Plan, fight: Notable) -> Self {
        let (outcome, winner) = match fight.outcome {
            Outcome::Win(team) => ("win", Some(plan.teams[team].name.to_string())),
            Outcome::Draw => ("draw", None),
            Outcome::Timeout => ("timeout", None),
        };
        let (duration, hitpoints_left) = (fight.length.seconds(), fight.hitpoints_left);
        Self { fight: fight.number, outcome, winner, duration, hitpoints_left }
    }

    /// How it ended, in a few words.
    pub fn result(&self) -> String {
        let length = crate::analysis::text::time(self.duration);
        match &self.winner {
            Some(winner) => format!("{winner} won in {length} with {} HP left", self.hitpoints_left),
            None => format!("a {} at {length}", self.outcome),
        }
    }
}

/// One fighter's figures. Plain counts and amounts are means per fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FighterReport {
    pub name: String,
    pub team: usize,
    pub attacks: f64,
    pub hits: f64,
    pub damage_dealt: f64,
    pub damage_taken: f64,
    pub overkill: f64,
    /// Hitpoints that went because its maximum fell below them. They are not in `damage_taken`.
    pub lost_with_maximum: f64,
    pub healed: f64,
    pub food_eaten: f64,
    pub kills: f64,
    pub deaths: f64,
    /// The share of fights in which it died.
    pub death_rate: f64,
    pub death_rate_ci: [f64; 2],
    /// Whether an enemy of it respawns. Its rates then count the whole time limit, and otherwise the fights' length.
    pub farming: bool,
    /// Damage dealt, without overkill, over the time that its rates count.
    pub dps: f64,
    pub dps_ci: [f64; 2],
    /// The seconds for which it was on the field: not before its wave came, nor while it was dead.
    pub time_on_field: f64,
    /// Damage dealt over that time.
    pub dps_on_field: f64,
    pub hit_rate: Option<f64>,
    /// The seconds that its rates count for each kill, if it made any.
    pub time_per_kill: Option<f64>,
    /// Attacks on it that did not land.
    pub evaded: f64,
    pub damage_by_source: ByName,
    pub damage_stopped: Defences,
    /// The share of the fights' length that it spent under each status.
    pub status_uptime: ByName,
    /// The same, of its time on the field.
    pub status_uptime_on_field: ByName,
    /// The commonest first.
    pub killed_by: Vec<Killer>,
    pub per_hour: Hourly,
    pub per_hour_ci: Hourly<[f64; 2]>,
    /// Those two together.
    #[serde(skip)]
    pub(crate) hourly: Hourly<Estimate>,
}

/// The damage that each defence stopped. A weakness makes `resistance` negative.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Defences {
    pub resistance: f64,
    pub armor: f64,
    pub reduction: f64,
    pub barrier: f64,
}

/// A cause of a fighter's deaths.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Killer {
    pub name: String,
    /// The attack, status or mechanic.
    pub source: String,
    /// Its share of the deaths.
    pub share: f64,
}

impl Report {
    /// The statistics of the fights that `sampler` has played so far.
    pub fn new(sampler: &Sampler<Totals>) -> Self {
        let (plan, outcomes, totals) = (sampler.plan(), sampler.outcomes(), sampler.collected());
        let wins = || (0..plan.teams.len()).map(|team| outcomes.win_rate(team));
        let drops: Vec<_> = (0..plan.teams.len()).map(|team| LargestDrops::of(plan, team)).collect();
        let reason = |(reason, share): (&str, Rate)| TimeoutReason {
            reason: reason.to_owned(),
            share: share.value(),
            share_ci: share.interval(),
        };
        Self {
            fights: outcomes.fights(),
            seed: sampler.seed(),
            time_limit: plan.time_limit.seconds(),
            teams: plan.teams.iter().map(|team| team.name.to_string()).collect(),
            win_rate: wins().map(Rate::value).collect(),
            win_rate_ci: wins().map(Rate::interval).collect(),
            draw_rate: outcomes.draw_rate().value(),
            draw_rate_ci: outcomes.draw_rate().interval(),
            timeout_rate: outcomes.timeout_rate().value(),
            timeout_rate_ci: outcomes.timeout_rate().interval(),
            timeout_reason: totals.timeout_reason(),
            timeout_reasons: totals.timeout_reasons().into_iter().map(reason).collect(),
            duration: outcomes.duration(),
            notable: NotableFights::new(plan, totals),
            combatants: plan.roster().map(|who| FighterReport::new(sampler, who, &drops)).collect(),
            incomplete: incomplete_notes(&plan.scenario),
        }
    }

    /// One of its rates with the fights behind it, which shows itself with its interval.
    pub fn rate(&self, share: f64) -> Rate {
        Rate::of_share(share, self.fights)
    }
}

impl FighterReport {
    fn new(sampler: &Sampler<Totals>, who: Who, drops: &[LargestDrops]) -> Self {
        let (plan, outcomes, sums) = (sampler.plan(), sampler.outcomes(), sampler.collected().of(who));
        let team = plan.team_of(who);
        let (millis, on_field) = (outcomes.millis().sum() as f64, sums.millis_on_field as f64);
        let ratio = |sum: f64, whole: f64| if whole > 0.0 { sum / whole } else { 0.0 };
        let per_fight = |sum: i128| ratio(sum as f64, outcomes.fights() as f64);
        let by_name = |kind: fn(NameId) -> Entry, whole: f64| -> ByName {
            let named = sums.ledger.iter().filter_map(|(&entry, &sum)| match entry {
                Entry::Dealt(name) | Entry::Uptime(name) if entry == kind(name) && sum != 0 => {
                    Some((name, sum))
                }
                _ => None,
            });
            named.map(|(name, sum)| (plan.names[name].to_owned(), ratio(sum as f64, whole))).collect()
        };
        let killer = |(&entry, &count): (&Entry, &i128)| {
            let Entry::KilledBy(killer, source) = entry else { return None };
            Some(Killer {
                name: plan.fighters[killer.index()].name.to_string(),
                source: plan.names[source].to_owned(),
                share: ratio(count as f64, sums.deaths as f64),
            })
        };
        let mut killed_by: Vec<_> = sums.ledger.iter().filter_map(killer).collect();
        killed_by.sort_by(|a, b| b.share.total_cmp(&a.share));
        let died = outcomes.rate(sums.fatal_fights as u64);
        let gained = |gain| sampler.collected().gained(who, team, gain);
        let dps = outcomes.pace(&gained(Gain::Damage), 1000.0, 0.0).unwrap_or_default();
        let hourly = Hourly::of(sampler, who, &drops[team]);
        Self {
            name: plan.fighters[who.index()].name.to_string(),
            team,
            attacks: per_fight(sums.attacks),
            hits: per_fight(sums.hits),
            damage_dealt: per_fight(sums.damage_dealt),
            damage_taken: per_fight(sums.damage_taken),
            overkill: per_fight(sums.overkill),
            lost_with_maximum: per_fight(sums.lost_with_maximum),
            healed: per_fight(sums.healed),
            food_eaten: per_fight(sums.food_eaten),
            kills: per_fight(sums.kills),
            deaths: per_fight(sums.deaths),
            death_rate: died.value(),
            death_rate_ci: died.interval(),
            farming: sampler.collected().is_farming(team),
            dps: dps.value,
            dps_ci: dps.ci,
            time_on_field: per_fight(sums.millis_on_field) / 1000.0,
            dps_on_field: ratio(sums.damage_dealt as f64 * 1000.0, on_field),
            hit_rate: (sums.attacks > 0).then(|| sums.hits as f64 / sums.attacks as f64),
            time_per_kill: (sums.kills > 0).then(|| ratio(3_600.0, hourly.kills.value)),
            evaded: per_fight(sums.evaded),
            damage_by_source: by_name(Entry::Dealt, outcomes.fights() as f64),
            damage_stopped: Defences {
                resistance: per_fight(sums.stopped_by_resistance),
                armor: per_fight(sums.stopped_by_armor),
                reduction: per_fight(sums.stopped_by_reduction),
                barrier: per_fight(sums.stopped_by_barrier),
            },
            status_uptime: by_name(Entry::Uptime, millis),
            status_uptime_on_field: by_name(Entry::Uptime, on_field),
            killed_by,
            per_hour: hourly.map(|it| it.value),
            per_hour_ci: hourly.map(|it| it.ci),
            hourly,
        }
    }
}
