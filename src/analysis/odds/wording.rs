//! A fighter's odds in words, the same in the terminal and the window.

use std::fmt;

use super::{FighterOdds, FoodUse, KillTime, Method, Odds, Span, Survival};
use crate::analysis::survival::{DeathSequence, Proof, SafeThreshold};
use crate::analysis::text::{amount, grouped, percent, time};
use crate::rules::units::Millis;

/// More than this many times a fighter's hitpoints is no advice.
const WITHIN_REACH: f64 = 4.0;

/// What a figure is called, and the figure.
type Fact = (String, String);

fn known<const N: usize>(facts: [(&str, Option<String>); N]) -> std::vec::IntoIter<Fact> {
    let facts = facts.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?)));
    facts.collect::<Vec<_>>().into_iter()
}

impl Odds {
    /// Who is likeliest to win, and whether the first hero, or else the first fighter, can die.
    pub fn verdict(&self) -> String {
        let likeliest =
            self.outcomes().enumerate().reduce(|a, b| if b.1.1.value() > a.1.1.value() { b } else { a });
        let first = self.combatants.iter().find(|fighter| fighter.is_hero).or(self.combatants.first());
        let Some(((place, (outcome, chance)), fighter)) = likeliest.zip(first) else { return String::new() };
        let safety = match fighter.survival {
            Survival::CannotDie => fighter.verdict(),
            _ => format!("{}: {}", fighter.verdict(), fighter.risk()),
        };
        match self.stopped_at.unwrap_or(self.time_limit) {
            _ if place < self.teams.len() => format!("{outcome} {} of fights. {safety}.", chance.brief()),
            _ if place == self.teams.len() => format!("A draw in {} of fights. {safety}.", chance.brief()),
            end => format!("{safety}. Still going at {}: {} of fights.", time(end), chance.brief()),
        }
    }

    /// Why its figures stop short of the time limit, if they do.
    pub fn shortfall(&self) -> Option<String> {
        let (stop, limit) = (time(self.stopped_at?), time(self.time_limit));
        Some(format!("Fights of {limit} are too long to sample, so they were stopped at {stop}."))
    }
}

impl Span {
    /// What a verdict and a chance of dying hold for.
    pub(super) fn horizons(
        self,
        proof: Option<&Proof>,
        limit: Millis,
        stopped_at: Option<Millis>,
        may_time_out: bool,
    ) -> [String; 2] {
        let (limit, played) = (time(limit.seconds()), time(stopped_at.unwrap_or(limit).seconds()));
        let one = if self == Self::OneClear { "in one clear" } else { "in one fight" };
        let verdict = match proof {
            // These count on the enemy's death, so they say nothing of the next enemy.
            Some(Proof::KillsFirst(_) | Proof::Counted) => format!("{one} of up to {limit}"),
            _ => format!("in {limit}"),
        };
        let chance = match self {
            Self::TimeLimit => format!("within {played}"),
            _ if may_time_out => format!("{one} of up to {played}"),
            _ => one.to_owned(),
        };
        [verdict, chance]
    }
}

/// The thresholds that are within reach of a fighter with `hitpoints_now`, each with its field's own value where
/// that differs.
pub(super) fn advice(
    reduction: Option<SafeThreshold>,
    hitpoints: Option<SafeThreshold>,
    hitpoints_now: f64,
) -> Option<String> {
    let say = |name: &str, SafeThreshold { field, in_all }, text: String| match field as f64 == in_all {
        true => text,
        false => format!("{text} in all ({name}: {field})"),
    };
    let reduction =
        reduction.map(|it| say("damage_reduction", it, format!("{}% damage reduction", it.in_all)));
    let hitpoints = hitpoints.filter(|it| it.in_all <= hitpoints_now * WITHIN_REACH);
    let hitpoints = hitpoints.map(|it| say("hitpoints", it, format!("{} HP", grouped(it.in_all as u64))));
    reduction.into_iter().chain(hitpoints).reduce(|one, other| format!("{one}, or {other}"))
}

impl FighterOdds {
    /// Whether it can die, as a clause. A proof comes with the time that it holds for.
    pub fn verdict(&self) -> String {
        let Self { name, survival, horizons: [horizon, _], .. } = self;
        match survival {
            Survival::CannotDie => format!("{name} {survival} {horizon}"),
            Survival::CanDie => format!("{name} {survival}"),
            Survival::Unproven => format!("{name} is {survival}"),
        }
    }

    /// Its chance of dying, and in what.
    pub fn risk(&self) -> String {
        format!("{} {}", self.death_chance.brief(), self.horizons[usize::from(self.can_die)])
    }

    /// What is known of its safety.
    pub fn survival_facts(&self) -> impl Iterator<Item = Fact> + use<> {
        let reason = |survival| (self.survival == survival).then(|| self.survival_reason.clone());
        let advice_name = if self.can_die { "proven safe with" } else { "safe on bounds alone with" };
        let largest = self.largest_hit.as_ref();
        known([
            ("proof", reason(Survival::CannotDie)),
            ("in doubt", reason(Survival::Unproven).filter(|_| self.is_examined)),
            (&format!("dies {}", self.horizons[1]), self.can_die.then(|| self.death_chance.to_string())),
            ("dies at the earliest", self.earliest_death()),
            ("largest hit on it", largest.map(|hit| format!("{} ({})", grouped(hit.damage), hit.source))),
            (advice_name, self.advice.clone().filter(|_| !self.is_within_bounds)),
            ("food", self.food.as_ref().map(FoodUse::to_string)),
        ])
    }

    /// How little a hero who is safe could do with.
    pub fn margin_fact(&self) -> Option<Fact> {
        Some(("still safe with".to_owned(), self.advice.clone().filter(|_| self.is_within_bounds)?))
    }

    /// When it can die at the earliest, or between which times that lies.
    pub fn earliest_death(&self) -> Option<String> {
        match (self.safe_until.map(time), self.dies_by.map(time)) {
            (safe, found) if safe == found => found,
            (Some(safe), Some(found)) => Some(format!("between {safe} and {found}")),
            (Some(safe), None) => Some(format!("not before {safe}")),
            (None, found) => found.map(|found| format!("{found} or sooner")),
        }
    }

    /// Its quickest death, which is called the worst only if that is proven.
    pub fn death_to_show(&self) -> Option<(&'static str, &DeathSequence)> {
        let name = if self.worst_case.is_some() { "At worst" } else { "Quickest found" };
        Some((name, self.quickest_death.as_ref()?))
    }

    /// What is known of its attacks.
    pub fn attack_facts(&self) -> impl Iterator<Item = Fact> + use<> {
        known([
            ("time to kill", self.time_to_kill.as_ref().map(KillTime::to_string)),
            ("one swing", self.swing()),
        ])
    }

    fn swing(&self) -> Option<String> {
        let (hit, opponent) = (&self.hit, self.opponent.as_ref()?);
        let mut text =
            format!("{} off {opponent} on average, at most {}", amount(hit.mean()?), grouped(hit.most()?));
        if hit.least() == Some(0) && hit.most() > Some(0) {
            text += &format!(", and nothing in {}", percent(hit.chance_of(0).min(1.0)));
        }
        if self.hit_method == Some(Method::Sampled) {
            text += " (sampled, as it can fall in too many ways)";
        }
        Some(text)
    }
}

impl fmt::Display for FoodUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} an hour", amount(self.per_hour))?;
        let Some(stock) = self.stock else { return f.write_str(", from an unlimited stock") };
        match self.lasts {
            Some(lasts) => write!(f, ", so {} last about {}", grouped(stock), time(lasts))?,
            None => write!(f, ", from a stock of {}", grouped(stock))?,
        }
        let sure = self.lasts_at_least.filter(|&seconds| seconds > 0.0);
        sure.map_or(Ok(()), |seconds| write!(f, " (surely {})", time(seconds)))
    }
}

impl fmt::Display for KillTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A kill that is likelier than this is spoken of as if it always came in time.
        const NEARLY_SURE: f64 = 0.9995;
        f.write_str(&time(self.times.mean))?;
        if self.times.p5 < self.times.p95 {
            write!(f, " (mostly {} to {})", time(self.times.p5), time(self.times.p95))?;
        }
        match (self.method, self.chance > NEARLY_SURE) {
            (Method::Exact, true) => f.write_str(", if it lives"),
            (Method::Exact, false) => write!(f, ", if it lives; {} come in time", percent(self.chance)),
            (Method::Sampled, true) => f.write_str(", sampled"),
            (Method::Sampled, false) => {
                write!(f, ", in the {} of a sample in which it killed", percent(self.chance))
            }
        }
    }
}
