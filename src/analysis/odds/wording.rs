//! A fighter's odds in words, the same in the terminal and the window.

use std::fmt;

use super::{FighterOdds, Food, KillTime, Method, Survival};
use crate::analysis::text::{amount, grouped, percent, time};

/// What a figure is called, and the figure.
type Fact = (String, String);

fn known<const N: usize>(facts: [(&str, Option<String>); N]) -> std::vec::IntoIter<Fact> {
    let facts = facts.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?)));
    facts.collect::<Vec<_>>().into_iter()
}

impl FighterOdds {
    /// What is known of its safety, up to the time limit, which `horizon` gives in words.
    pub fn survival_facts(&self, horizon: &str) -> impl Iterator<Item = Fact> + use<> {
        let largest = self.largest_hit.as_ref();
        let reduction = self.safe_damage_reduction.map(|points| format!("{points}% damage reduction"));
        let hitpoints = self.safe_hitpoints.map(|hitpoints| format!("{} HP", grouped(hitpoints as u64)));
        let remedies = [reduction, hitpoints].into_iter().flatten();
        known([
            (&format!("dies within {horizon}"), self.can_die.then(|| self.death_chance.to_string())),
            (
                "largest hit on it",
                largest.map(|hit| format!("{} ({})", grouped(hit.damage as u64), hit.source)),
            ),
            ("proven safe from", remedies.reduce(|one, other| format!("{one}, or {other}"))),
            ("food", self.food.as_ref().map(Food::to_string)),
        ])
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
        let mut text = format!(
            "{} off {opponent} on average, at most {}",
            amount(hit.mean()?),
            grouped(hit.most()? as u64)
        );
        if hit.least() == Some(0) && hit.most() > Some(0) {
            text += &format!(", and nothing in {}", percent(hit.chance_of(0).min(1.0)));
        }
        if self.hit_method == Some(Method::Sampled) {
            text += " (sampled, as it can fall in too many ways)";
        }
        Some(text)
    }
}

impl fmt::Display for Survival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CannotDie => "cannot die",
            Self::CanDie => "can die",
            Self::Unproven => "not proven safe",
        })
    }
}

impl fmt::Display for Food {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} an hour", amount(self.per_hour))?;
        let Some(stock) = self.stock else { return f.write_str(", from an unlimited stock") };
        match self.lasts {
            Some(lasts) => write!(f, ", so {} last about {}", grouped(stock as u64), time(lasts))?,
            None => write!(f, ", from a stock of {}", grouped(stock as u64))?,
        }
        let sure = self.lasts_at_least.filter(|&seconds| seconds > 0.0);
        sure.map_or(Ok(()), |seconds| write!(f, " (at worst {})", time(seconds)))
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
