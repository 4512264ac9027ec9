//! A fight's odds, in the shape in which `odds --json` prints them.

use serde::Serialize;

use super::{Chance, Duel, KillTime, Method, Oddsmaker};
use crate::analysis::stats::{Distribution, Rate, Summary};
use crate::analysis::survival::WorstCase;
use crate::rules::units::{Hitpoints, Millis};
use crate::sim::Who;

/// How a fight ends. Chances are fractions of 1, times are seconds, and intervals are 95%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    pub method: Method,
    /// Why it was sampled.
    pub reason: Option<String>,
    /// The size of the sample.
    pub fights: Option<u64>,
    pub seed: u64,
    pub time_limit: f64,
    pub teams: Vec<String>,
    pub win_rate: Vec<f64>,
    pub win_rate_ci: Vec<[f64; 2]>,
    pub draw_rate: f64,
    pub draw_rate_ci: [f64; 2],
    pub timeout_rate: f64,
    pub timeout_rate_ci: [f64; 2],
    /// Why the first sampled fight that ran out of time did.
    pub timeout_reason: Option<String>,
    pub duration: Summary,
    pub combatants: Vec<FighterOdds>,
    /// What the files leave out of their originals.
    pub incomplete: Vec<String>,
    /// Each team's wins, then the draws and the timeouts.
    #[serde(skip)]
    pub chances: Vec<Chance>,
}

impl Odds {
    /// Each way that the fight can end, with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (String, Chance)> + '_ {
        let wins = self.teams.iter().map(|team| format!("{team} wins"));
        wins.chain(["Draw", "Timeout"].map(str::to_owned)).zip(self.chances.iter().copied())
    }
}

/// Whether a fighter can die before the time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Survival {
    /// There is a proof.
    CannotDie,
    /// There is a way.
    CanDie,
    /// Neither was found.
    Unproven,
}

/// One fighter's odds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FighterOdds {
    pub name: String,
    pub team: usize,
    /// Whom `hit` is against.
    pub opponent: Option<String>,
    /// What one swing takes off the opponent at the start, overkill included. A miss is 0.
    pub hit: Distribution,
    pub hit_method: Option<Method>,
    /// In a duel in which it can kill.
    pub time_to_kill: Option<KillTime>,
    /// False only where there is a proof.
    pub can_die: bool,
    pub survival: Survival,
    /// The proof, or what stands in its way.
    pub survival_reason: String,
    /// Its chance of dying before the time limit.
    pub death_rate: f64,
    pub death_rate_ci: [f64; 2],
    /// The first sampled fight in which it died.
    pub first_death: Option<u64>,
    pub worst_case: Option<WorstCase>,
    pub largest_hit: Option<LargestHit>,
    /// The least whole value of its `damage_reduction` field at which it provably cannot die.
    pub safe_damage_reduction: Option<i64>,
    /// The same, of its `hitpoints` field.
    pub safe_hitpoints: Option<i64>,
    pub food: Option<Food>,
    #[serde(skip)]
    pub death_chance: Chance,
    /// Whether a proof has been tried yet.
    #[serde(skip)]
    pub is_examined: bool,
}

/// A bound on any single instance of damage to a fighter.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LargestHit {
    pub source: String,
    pub damage: Hitpoints,
}

/// The food of a fighter who auto-eats.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Food {
    /// Its pieces, unless they are unlimited.
    pub stock: Option<i64>,
    /// The mean number eaten in a fight.
    pub eaten: f64,
    /// The pieces eaten in an hour of fighting with food left.
    pub per_hour: f64,
    /// The seconds of fighting that the stock lasts at that pace.
    pub lasts: Option<f64>,
    /// The seconds that it lasts however the dice fall.
    pub lasts_at_least: Option<f64>,
}

impl Oddsmaker {
    /// All that it has found so far.
    pub fn report(&self) -> Odds {
        self.report_on(self.plan().roster())
    }

    /// The same, of these fighters alone.
    pub fn report_on(&self, fighters: impl Iterator<Item = Who>) -> Odds {
        let (plan, outcomes, exact) = (self.plan(), self.sampler.outcomes(), self.exact());
        let chances: Vec<_> = match exact {
            Some(odds) => {
                let mut wins = vec![0.0; plan.teams.len()];
                plan.fighters
                    .iter()
                    .zip(odds.wins)
                    .for_each(|(side, won)| wins[usize::from(side.id.team)] = won);
                let chance = |value| Chance::Exact { value, is_certain: odds.error == 0.0 };
                wins.into_iter().chain([odds.draw, odds.timeout]).map(chance).collect()
            }
            None => outcomes.rates().map(Chance::Sampled).collect(),
        };
        let (wins, others) = chances.split_at(plan.teams.len());
        let first_timeout = self.sampler.collected().first_timeout().filter(|_| exact.is_none());
        Odds {
            method: if exact.is_some() { Method::Exact } else { Method::Sampled },
            reason: match &self.duel {
                Duel::Solved(_) => None,
                Duel::Refused(reason) => Some(reason.to_string()),
                Duel::Unopened | Duel::Solving(..) => {
                    Some("the exact odds are not worked out yet".to_owned())
                }
            },
            fights: exact.is_none().then(|| outcomes.fights()),
            seed: self.sampler.seed(),
            time_limit: plan.time_limit.seconds(),
            teams: plan.teams.iter().map(|team| team.name.clone()).collect(),
            win_rate: wins.iter().map(|chance| chance.value()).collect(),
            win_rate_ci: wins.iter().map(|chance| chance.interval()).collect(),
            draw_rate: others[0].value(),
            draw_rate_ci: others[0].interval(),
            timeout_rate: others[1].value(),
            timeout_rate_ci: others[1].interval(),
            timeout_reason: first_timeout.map(|(_, reason)| reason.clone()),
            duration: exact.and_then(|odds| odds.lengths.in_seconds()).unwrap_or_else(|| outcomes.duration()),
            combatants: fighters.map(|who| self.fighter(who)).collect(),
            incomplete: self.incomplete.clone(),
            chances,
        }
    }

    fn fighter(&self, who: Who) -> FighterOdds {
        let (plan, dossier) = (self.plan(), self.dossier_of(who));
        let (bounds, hit) = (dossier.bounds.as_ref(), dossier.hit.as_ref());
        let proof = bounds.map(|bounds| &bounds.proof);
        let is_safe = matches!(proof, Some(Ok(_)));
        let death_chance = match self.exact() {
            _ if is_safe => Chance::Exact { value: 0.0, is_certain: true },
            Some(odds) => {
                let value = odds.death_chance(who.index()).min(1.0);
                Chance::Exact { value, is_certain: odds.error == 0.0 && value > 0.0 }
            }
            None => Chance::Sampled(Rate {
                count: self.sampler.collected().of(who).fatal_fights as u64,
                trials: self.sampler.outcomes().fights(),
            }),
        };
        FighterOdds {
            name: plan.name_of(who).to_owned(),
            team: plan.fighters[who.index()].id.team.into(),
            opponent: hit.map(|hit| plan.name_of(hit.opponent).to_owned()),
            hit: hit.map(|hit| hit.damage.clone()).unwrap_or_default(),
            hit_method: hit.map(|hit| hit.method),
            time_to_kill: self.kill_times.of(who).cloned(),
            can_die: !is_safe,
            survival: match is_safe {
                true => Survival::CannotDie,
                false if death_chance.value() > 0.0 || dossier.worst_case.is_some() => Survival::CanDie,
                false => Survival::Unproven,
            },
            survival_reason: match proof {
                Some(Ok(proof)) => proof.to_string(),
                Some(Err(doubt)) => doubt.to_string(),
                None => "no proof has been tried yet".to_owned(),
            },
            death_rate: death_chance.value(),
            death_rate_ci: death_chance.interval(),
            first_death: self.sampler.collected().first_death(who),
            worst_case: dossier.worst_case.clone(),
            largest_hit: (bounds.and_then(|bounds| bounds.largest_hit.clone()))
                .map(|(source, damage)| LargestHit { source, damage }),
            safe_damage_reduction: dossier.safe_damage_reduction,
            safe_hitpoints: dossier.safe_hitpoints,
            food: self.food(who, bounds.and_then(|bounds| bounds.food_lasts)),
            death_chance,
            is_examined: proof.is_some(),
        }
    }

    fn food(&self, who: Who, lasts_at_least: Option<Millis>) -> Option<Food> {
        const SECONDS_IN_AN_HOUR: f64 = 3_600.0;
        let combatant = &self.plan().blueprint_of(who).combatant;
        let stock: Option<i64> = combatant.food.iter().map(|food| food.count).sum();
        combatant.auto_eat.as_ref().filter(|_| stock != Some(0))?;
        let (eaten, seconds_fed) = match self.exact() {
            Some(odds) => (odds.food_eaten[who.index()], odds.seconds_fed[who.index()]),
            None => {
                let (sums, fights) =
                    (self.sampler.collected().of(who), self.sampler.outcomes().fights().max(1));
                (sums.food_eaten as f64 / fights as f64, sums.millis_fed as f64 / 1000.0 / fights as f64)
            }
        };
        let pace = if seconds_fed > 0.0 { eaten / seconds_fed } else { 0.0 };
        Some(Food {
            stock,
            eaten,
            per_hour: pace * SECONDS_IN_AN_HOUR,
            lasts: stock.filter(|_| pace > 0.0).map(|stock| stock as f64 / pace),
            lasts_at_least: lasts_at_least.map(Millis::seconds),
        })
    }
}
