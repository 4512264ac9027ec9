//! A combatant's derived stats with their working, and its match-up with an opponent.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::rules::damage::{Blow, Damage, Side};
use crate::rules::dice::{Dice, enumerate};
use crate::rules::dragon::{AttackKind, Dragon, Stats};
use crate::rules::hit;
use crate::rules::mitigation::mitigate;
use crate::rules::sheet::{Evasion, Family};
use crate::rules::units::{Hitpoints, Percent};
use crate::rules::working::{Step, Working, shown};
use crate::sim::{Detail, Fight, Plan, Swing, Who, summon_max_hit};

/// What `fightlab sheet` prints. Chances are fractions of 1, and the rest is in the units of files.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SheetReport {
    pub name: String,
    pub rules: Family,
    pub hitpoints: Hitpoints,
    pub attack_interval: f64,
    /// Of a normal attack, before procs and the target's defences.
    pub min_hit: Hitpoints,
    pub max_hit: Hitpoints,
    pub damage_reduction: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evasion: Option<Evasion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combat_level: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armor_class: Option<i64>,
    /// A dragon's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_left: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dodge_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summon_max_hit: Option<Hitpoints>,
    pub resistances: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Opposition>,
    /// What its files say that they leave out.
    pub incomplete: Vec<String>,
    pub working: Vec<Step>,
}

/// Both directions of a match-up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opposition {
    pub name: String,
    pub dealt: MatchUp,
    pub taken: MatchUp,
}

/// One side's normal attack on the other, as the fight starts. For a dragon, its hardest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchUp {
    pub hit_chance: f64,
    /// The target's, with the triangle.
    pub damage_reduction: f64,
    /// After the target's defences, before procs.
    pub max_hit: Hitpoints,
    /// The estimate of Melvor's wiki, in which the average hit lies midway between the least and the most.
    pub dps: f64,
    pub working: Vec<Step>,
}

impl SheetReport {
    pub fn of(plan: &Plan, who: Who, opponent: Option<Who>) -> Self {
        let (blueprint, mut working) = (plan.blueprint_of(who), Vec::new());
        let sheet = blueprint.sheet(plan, &mut working);
        let mut fight = Fight::new(Arc::new(plan.clone()), 0, 0, Detail::Totals);
        fight.step();
        let elements =
            blueprint.resistances.iter().map(|(element, _)| element).chain(&plan.words.flight_elements);
        let resistances =
            elements.map(|&element| (plan.names[element].to_owned(), fight.resistance(who, Some(element))));
        Self {
            name: plan.name_of(who).to_owned(),
            rules: sheet.family,
            hitpoints: sheet.hitpoints,
            attack_interval: sheet.attack_interval.seconds(),
            min_hit: sheet.min_hit,
            max_hit: sheet.max_hit,
            damage_reduction: sheet.damage_reduction(&plan.rulings, &mut working).0,
            accuracy: sheet.accuracy,
            evasion: sheet.evasion,
            combat_level: sheet.combat_level,
            armor_class: sheet.protection.map(|protection| protection.armor_class),
            stats: sheet.dragon_stats(),
            points_left: blueprint.dragon().map(Dragon::points_left),
            dodge_chance: sheet.guard.map(|guard| guard.dodge.0 / 100.0),
            block_chance: sheet.guard.map(|guard| guard.block.0 / 100.0),
            summon_max_hit: blueprint.summons.map(|_| summon_max_hit(blueprint, &sheet)),
            resistances: resistances.filter(|&(_, percent)| percent != 0.0).collect(),
            against: opponent.map(|opponent| Opposition {
                name: plan.name_of(opponent).to_owned(),
                dealt: MatchUp::of(&fight, who, opponent),
                taken: MatchUp::of(&fight, opponent, who),
            }),
            incomplete: super::incomplete_notes(&plan.scenario),
            working,
        }
    }
}

impl MatchUp {
    fn of(fight: &Fight, who: Who, target: Who) -> Self {
        let (plan, blueprint) = (fight.plan(), fight.plan().blueprint_of(who));
        let own = blueprint
            .dragon_attacks
            .iter()
            .map(|&id| &plan.attacks[id])
            .filter(|attack| attack.kind.deals_damage());
        let hardest = own
            .map(|attack| Self::with(fight, who, target, attack.swing, attack.kind))
            .max_by_key(|one| one.max_hit);
        hardest.unwrap_or_else(|| {
            Self::with(fight, who, target, plan.attacks[blueprint.basic].swing, AttackKind::Physical)
        })
    }

    fn with(fight: &Fight, who: Who, target: Who, swing: Swing, kind: AttackKind) -> Self {
        let (rulings, mut working) = (&fight.plan().rulings, Vec::new());
        let (offence, defence) = (&fight.sheet(who).0, &fight.sheet(target).0);
        let [attacker, victim] = [offence, defence].map(|sheet| Side { sheet, hitpoints: sheet.hitpoints });
        let blow = Blow {
            attack_type: swing.attack_type,
            resistance: fight.resistance(target, swing.element),
            breath: (kind, fight.element_bonus(who, swing.element)),
            ..Blow::between(attacker, victim, rulings)
        };
        hit::chance(offence, defence, swing.attack_type, &mut working);
        let (mut hit_chance, mut average, mut max_hit) = (0.0, 0.0, 0);
        // A handful of throws with two faces each cannot pass this budget.
        let _ = enumerate(
            u64::MAX,
            |dice| {
                hit::roll(offence, defence, swing.attack_type, false, dice).ok()?;
                let dice = &mut Extremes(dice);
                let roll = blow.roll(&[Damage::default()], dice);
                Some((
                    mitigate(&roll, offence, defence, 0, rulings, dice).damage,
                    roll.critical || roll.saber_move.is_some(),
                ))
            },
            |hit, probability| {
                let Some((damage, is_proc)) = hit else { return };
                hit_chance += probability;
                average += probability * damage as f64;
                max_hit = if is_proc { max_hit } else { max_hit.max(damage) };
            },
        );
        let damage_reduction =
            defence.reduction_against(offence, offence.damage_type, rulings, &mut working).0;
        let (interval, per_hit) =
            (offence.attack_interval.seconds(), if average > 0.0 { average / hit_chance } else { 0.0 });
        let dps = average / interval;
        shown!(
            working,
            "damage a second",
            dps,
            "{per_hit:.2} average hit / {interval} s × {hit_chance:.4} hit chance"
        );
        Self { hit_chance, damage_reduction, max_hit, dps, working }
    }
}

/// Dice whose rolls fall on one end of their range or the other, with even odds.
struct Extremes<'a, D>(&'a mut D);

impl<D: Dice> Working for Extremes<'_, D> {
    fn show(&mut self, _: impl FnOnce() -> Step) {}
}

impl<D: Dice> Dice for Extremes<'_, D> {
    fn roll(&mut self, name: &'static str, low: i64, high: i64) -> i64 {
        if self.0.chance(name, Percent(50.0)) { high.max(low) } else { low }
    }

    fn chance(&mut self, name: &'static str, chance: Percent) -> bool {
        self.0.chance(name, chance)
    }

    fn pick(&mut self, name: &'static str, weights: impl Iterator<Item = f64>, total: f64) -> Option<usize> {
        self.0.pick(name, weights, total)
    }
}
