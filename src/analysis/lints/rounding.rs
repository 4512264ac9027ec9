//! Lints about a fighter's numbers that the fight caps, rounds or takes in another unit.

use super::{Fighter, Lints};
use crate::content::path::join;
use crate::content::wording::quoted;
use crate::rules::action::{Damage, Reduction};
use crate::rules::modifiers::preservation;
use crate::rules::recovery::{food_healing, regeneration};
use crate::rules::units::{Hitpoints, Percent, floor_exact};
use crate::sim::plan::ActionPlan;

/// An attack interval of this many seconds was probably meant in milliseconds.
const SUSPECT_INTERVAL: f64 = 500.0;

pub(super) fn check(fighter: &Fighter, lints: &mut Lints) {
    check_times(fighter, lints);
    check_caps(fighter, lints);
    check_amounts(fighter, lints);
}

fn check_times(fighter: &Fighter, lints: &mut Lints) {
    let Fighter { combatant, sheet, .. } = fighter;
    if sheet.attack_interval.seconds() >= SUSPECT_INTERVAL && sheet.max_hit > 0 {
        lints.about(
            fighter,
            "attack_interval",
            format!(" attacks every {}; times are seconds", sheet.attack_interval),
        );
    }
    let traits = &sheet.traits;
    let interval = combatant
        .attack_interval
        .map(|it| ("attack_interval".to_owned(), it.millis(), traits.interval(it.millis())));
    let flurries = combatant.specials.iter().enumerate().filter(|(_, special)| special.hits > 1);
    let gaps = flurries.map(|(place, it)| {
        (format!("specials.{place}.gap"), it.gap.millis(), traits.on_tick(it.gap.millis()))
    });
    for (field, given, used) in interval.into_iter().chain(gaps).filter(|(_, given, used)| given != used) {
        lints.about(
            fighter,
            &field,
            format!("'s `{field}` is {given}, which Melvor's rules count as {used}"),
        );
    }
}

fn check_caps(fighter: &Fighter, lints: &mut Lints) {
    let Fighter { combatant, sheet, plan, .. } = fighter;
    let (all, own) = (&sheet.modifiers, &combatant.modifiers);
    // Equipment may add up to more than a cap, as it does in any game. A fighter's own number has no such excuse.
    let mut capped = vec![
        ("modifiers.crit_chance", own.crit_chance, own.crit_chance.min(100.0)),
        ("modifiers.dodge_chance", own.dodge_chance, own.dodge_chance.min(100.0)),
        ("modifiers.miss_to_hit", own.miss_to_hit, own.miss_to_hit.min(100.0)),
        ("modifiers.rebirth_chance", own.rebirth_chance, own.rebirth_chance.min(100.0)),
        ("modifiers.food_preservation", own.food_preservation, preservation(own.food_preservation).0),
        ("modifiers.rune_preservation", own.rune_preservation, preservation(own.rune_preservation).0),
        ("modifiers.prayer_preservation", own.prayer_preservation, preservation(own.prayer_preservation).0),
        (
            "modifiers.ammunition_preservation",
            own.ammunition_preservation,
            preservation(own.ammunition_preservation).0,
        ),
    ];
    let reduction = combatant.damage_reduction.0 + own.damage_reduction;
    if reduction == all.damage_reduction && all.scale_reduction == 0.0 && all.halve_reduction < 1.0 {
        capped.push(("damage_reduction", reduction, Reduction::of(sheet, &plan.rulings).percent));
    }
    for (field, given, used) in capped.into_iter().filter(|(_, given, used)| given != used) {
        lints.about(
            fighter,
            field,
            format!("'s `{field}` is {}, which counts as {}", Percent(given), Percent(used)),
        );
    }
    // A special that is not always there may be meant to crowd the others out while it is.
    let steady = combatant
        .specials
        .iter()
        .filter(|it| !it.unless_active && it.costs.is_empty() && it.attack_types.is_empty());
    let chances = Percent(steady.map(|special| special.chance.0).sum());
    if chances.0 > 100.0 + 1e-9 {
        lints.about(
            fighter,
            "specials",
            format!("'s specials have chances of {chances} in all, so not each gets its own"),
        );
    }
}

fn check_amounts(fighter: &Fighter, lints: &mut Lints) {
    let Fighter { combatant, sheet, .. } = fighter;
    let (modifiers, hitpoints) = (&sheet.modifiers, sheet.hitpoints);
    if let Some(own) = &combatant.regeneration {
        let flat = (own.amount as f64 + modifiers.flat_regeneration) * sheet.traits.scale as f64;
        if own.percent.0 > 0.0 && regeneration(flat, own.percent, hitpoints, modifiers) == 0 {
            let fault =
                format!("'s regeneration, {} of {hitpoints} HP, always rounds down to 0", own.percent);
            lints.about(fighter, "regeneration", fault);
        }
    }
    if combatant.barrier.0 > 0.0 && floor_exact(combatant.barrier.of(hitpoints)) == 0 {
        lints.about(
            fighter,
            "barrier",
            format!("'s barrier, {} of {hitpoints} HP, rounds down to 0", combatant.barrier),
        );
    }
    for (place, food) in combatant.food.iter().enumerate() {
        if food_healing(food.heals * sheet.traits.scale as f64, modifiers) == 0 {
            lints.about(
                fighter,
                &join("food", place),
                format!("'s `food.{place}` heals {}, which is less than 1 HP", food.heals),
            );
        }
    }
    for attack in fighter.attacks() {
        let has_share =
            attack.damage.iter().any(|part| matches!(part, Damage::Normal(share) if share.0 > 0.0));
        if has_share && sheet.max_hit > 0 && fighter.largest_hit(attack) == Some(0) {
            let name = quoted(&fighter.plan.names[attack.swing.name]);
            lints.about(
                fighter,
                "specials",
                format!("'s special {name} deals a share of a hit that always rounds down to 0"),
            );
        }
    }
    // An attack's own lifesteal adds to the fighter's.
    let own = modifiers.lifesteal_with(sheet.attack_type);
    let share = |attack: &ActionPlan| Percent(own.0 + attack.lifesteal.0);
    let stealing = fighter.attacks().filter(|attack| share(attack).0 > 0.0);
    let hits: Option<Vec<_>> =
        stealing.map(|attack| Some((share(attack), fighter.largest_hit(attack)?))).collect();
    let best = hits.into_iter().flatten().max_by(|a, b| a.0.of(a.1).total_cmp(&b.0.of(b.1)));
    if let Some((share, hit)) = best.filter(|&(share, hit)| hit > 0 && floor_exact(share.of(hit)) == 0) {
        lints.about(
            fighter,
            "lifesteal",
            format!("'s lifesteal, {share} of a hit of at most {hit}, always rounds down to 0"),
        );
    }
}

impl Fighter<'_> {
    /// Its normal attack and its specials.
    pub(super) fn attacks(&self) -> impl Iterator<Item = &ActionPlan> {
        let specials = self.blueprint.specials.iter().map(|&(attack, _)| attack);
        [self.blueprint.normal_attack].into_iter().chain(specials).map(|attack| &self.plan.actions[attack])
    }

    /// The most that an attack deals as the fight starts, before the target's defences. There is none where that
    /// takes more than its max hit to tell.
    pub(super) fn largest_hit(&self, attack: &ActionPlan) -> Option<Hitpoints> {
        let (it, sheet) = (&self.sheet.modifiers, &self.sheet);
        let bonuses = [it.damage_dealt, it.damage_to_all, it.damage_to_bosses, it.target_hitpoints_damage];
        if it.crit_chance_with(sheet.attack_type).0 > 0.0 || bonuses.iter().any(|&bonus| bonus > 0.0) {
            return None;
        }
        let most = |part: &Damage| match part {
            Damage::Normal(share) => Some(share.of(sheet.max_hit)),
            Damage::Fixed(amount) => Some((amount * sheet.traits.scale) as f64),
            Damage::Random(spread) => Some((spread.between.1 * sheet.traits.scale) as f64),
            Damage::Share(_) | Damage::OnHit(_) | Damage::Against(_) => None,
        };
        attack.damage.iter().map(most).sum::<Option<f64>>().map(floor_exact)
    }
}
