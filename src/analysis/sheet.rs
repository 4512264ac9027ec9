//! A combatant's derived stats with their traces, and its match-up with an opponent.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::text::percent;
use crate::analysis::matchup::{AttackOption, Faces, FighterSnapshot, ResolvedSwing, tied_hits};
use crate::rules::action::{Reduction, Roll};
use crate::rules::base::Evasion;
use crate::rules::dragon::{Dragon, DragonStats};
use crate::rules::recovery::summon_interval;
use crate::rules::rule_set::Family;
use crate::rules::trace::{Trace, TraceStep, shown};
use crate::rules::units::Hitpoints;
use crate::sim::plan::SetOff;
use crate::sim::{Detail, Fight, Plan, Who};

/// The most runs of a swing's formulas. Past that its rolls are taken at fewer faces, evenly spaced.
const MOST_RUNS: u64 = 2_000_000;
const FACES: [i64; 3] = [i64::MAX, 40, 2];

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
    pub stats: Option<DragonStats>,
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
    #[serde(rename = "working")]
    pub trace: Vec<TraceStep>,
}

/// Both directions of a match-up.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Opposition {
    pub name: String,
    pub dealt: MatchUp,
    pub taken: MatchUp,
}

/// One side's attacks on the other, as the fight starts. Statuses and other effects are left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatchUp {
    /// Of its normal attack. For a dragon, its hardest.
    pub hit_chance: f64,
    /// The target's, with the triangle.
    pub damage_reduction: f64,
    /// Of that attack, after the target's defences and before procs.
    pub max_hit: Hitpoints,
    /// What that attack takes off when it lands, procs included.
    pub average_hit: f64,
    /// With its specials and its summons, overkill included.
    pub dps: f64,
    /// Whether the fight may go on to other figures, by statuses, other effects or a barrier that breaks.
    pub leaves_out_effects: bool,
    #[serde(rename = "working")]
    pub trace: Vec<TraceStep>,
}

impl SheetReport {
    pub fn of(plan: &Plan, who: Who, opponent: Option<Who>) -> Self {
        let (blueprint, mut trace) = (plan.blueprint_of(who), Vec::new());
        let sheet = blueprint.sheet(plan, &mut trace);
        let reduction = Reduction::of(&sheet, &plan.rulings);
        reduction.explain(&mut trace);
        let mut fight = Fight::new(Arc::new(plan.clone()), 0, 0, Detail::Totals);
        fight.step();
        let elements =
            blueprint.resistances.iter().map(|(element, _)| element).chain(&plan.words.native_elements);
        let resistances =
            elements.map(|&element| (plan.names[element].to_owned(), fight.resistance(who, element)));
        Self {
            name: plan.name_of(who).to_owned(),
            rules: blueprint.combatant.rules.family(),
            hitpoints: sheet.hitpoints,
            attack_interval: sheet.attack_interval.seconds(),
            min_hit: sheet.min_hit,
            max_hit: sheet.max_hit,
            damage_reduction: reduction.percent,
            accuracy: sheet.accuracy,
            evasion: sheet.evasion,
            combat_level: sheet.combat_level,
            armor_class: sheet.protection.map(|protection| protection.armor_class),
            stats: sheet.offence.dragon_stats(),
            points_left: blueprint.combatant.rules.dragon().map(Dragon::points_left),
            dodge_chance: sheet.guard.map(|guard| guard.dodge.0 / 100.0),
            block_chance: sheet.guard.map(|guard| guard.block.0 / 100.0),
            summon_max_hit: blueprint
                .summons
                .map(|_| blueprint.summon_max_hit(&blueprint.inactive_at_start(), &sheet)),
            resistances: resistances.filter(|&(_, percent)| percent != 0.0).collect(),
            against: opponent.map(|opponent| Opposition {
                name: plan.name_of(opponent).to_owned(),
                dealt: MatchUp::of(&fight, who, opponent),
                taken: MatchUp::of(&fight, opponent, who),
            }),
            incomplete: super::lints::incomplete_notes(&plan.scenario),
            trace,
        }
    }
}

impl MatchUp {
    fn of(fight: &Fight, who: Who, target: Who) -> Self {
        let plan: &Plan = fight.plan();
        let [attacker, victim] = [who, target].map(|who| FighterSnapshot::opening(plan, fight, who));
        let swing_of =
            |action| ResolvedSwing::first(&attacker, &victim, AttackOption::new(1.0, None, action, plan));
        let options =
            attacker.blueprint.attack_options.iter().filter(|&&option| !plan.actions[option].is_power);
        let hardest = options.map(|&option| swing_of(option)).max_by_key(max_hit);
        let normal = hardest.unwrap_or_else(|| swing_of(attacker.blueprint.normal_attack));
        let (first, mut trace) = (Average::of(&normal), Vec::new());
        normal.action.hit.explain(&mut trace);
        if normal.action.reduction.percent != 0.0 {
            normal.action.reduction.explain(&mut trace);
        }

        let (mut dealt, mut seconds, interval) = (0.0, 0.0, attacker.sheet.attack_interval.seconds());
        let swings = ResolvedSwing::at_start(&attacker, &victim);
        for swing @ ResolvedSwing { option, .. } in &swings {
            dealt += option.chance * Average::of_turn(swing);
            seconds += option.chance * (interval + option.span().seconds());
        }
        let (hit_chance, mut dps) = (first.hit_chance, dealt / seconds);
        let mut average_hit = if hit_chance > 0.0 { first.damage / hit_chance } else { 0.0 };
        if swings.len() == 1 && dealt == first.damage && seconds == interval {
            shown!(
                trace,
                DPS,
                dps,
                "{average_hit:.2} average hit / {interval} s × {} hit chance",
                percent(hit_chance)
            );
        } else {
            shown!(trace, DPS, dps, "{dealt:.2} in an average turn / {seconds:.2} s");
        }
        if !attacker.can_attack() {
            dps = shown!(trace, DPS, 0.0, "0, as it cannot pay for an attack");
        }
        let has_familiars = attacker.blueprint.familiars(&attacker.inactive).next().is_some();
        if let Some(summons) = attacker.blueprint.summons.filter(|_| has_familiars) {
            let (own, each, every) =
                (dps, Average::of(&swing_of(summons)).damage, summon_interval(&attacker.sheet.modifiers));
            dps = shown!(
                trace,
                DPS,
                own + each / every.seconds(),
                "{own:.2} + {each:.2} from summons / {every}"
            );
        }
        let mut max_hit = max_hit(&normal);
        if let barrier @ 1.. = fight.view(target).barrier {
            (average_hit, max_hit) = (0.0, 0);
            dps = shown!(trace, DPS, 0.0, "0 until its barrier of {barrier} is gone");
        }
        let SetOff { by_its_own, by_its_enemy } = attacker.blueprint.effects;
        Self {
            leaves_out_effects: by_its_own || by_its_enemy || fight.view(target).barrier > 0,
            hit_chance,
            damage_reduction: normal.action.reduction.percent,
            max_hit,
            average_hit,
            dps,
            trace,
        }
    }
}

const DPS: &str = "damage a second";

fn max_hit(swing: &ResolvedSwing) -> Hitpoints {
    let is_plain = |roll: &Roll| !roll.critical && roll.extras.saber_move.is_none();
    // A handful of throws with two faces each cannot pass this budget.
    Faces::ends(u64::MAX).largest(|dice| swing.roll_where(is_plain, dice)).unwrap_or(0)
}

/// What one swing takes off on average, with a miss as 0.
#[derive(Default)]
struct Average {
    hit_chance: f64,
    damage: f64,
    further_swings: f64,
}

impl Average {
    fn of(swing: &ResolvedSwing) -> Self {
        let table = FACES.into_iter().find_map(|most| swing.table(&mut Faces::at_most(most, MOST_RUNS)).ok());
        table.map_or_else(Self::default, |table| {
            let further = table.flurries().map(|(further, damage)| further as f64 * damage.total());
            let damage = table.damage().iter().map(|(amount, chance)| amount as f64 * chance).sum();
            Self { hit_chance: 1.0 - table.miss, damage, further_swings: further.sum() }
        })
    }

    fn of_turn(first @ ResolvedSwing { option, .. }: &ResolvedSwing) -> f64 {
        let hit = |number| {
            let swing = ResolvedSwing { number, ..first.clone() };
            let own = Self::of(&swing);
            let follow_up = if own.further_swings > 0.0 { Self::of(&swing.follow_up()).damage } else { 0.0 };
            own.damage + own.further_swings * follow_up
        };
        let tied: BTreeSet<_> =
            tied_hits(&option.attack.damage).into_iter().filter(|&number| number <= option.hits).collect();
        // No part is tied to hit 0, so it stands for all the others.
        let others = f64::from(option.hits - tied.len() as u32) * hit(if tied.is_empty() { 1 } else { 0 });
        others + tied.into_iter().map(hit).sum::<f64>()
    }
}
