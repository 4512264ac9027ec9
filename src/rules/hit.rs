//! The hit roll, for any attacker against any target.

use serde::Serialize;

use super::dice::Dice;
use super::dragon::Avoidance;
use super::melvor::{AttackType, stats};
use super::sheet::{Offence, Sheet};
use super::units::Percent;
use super::working::{Working, shown, tidy};

/// Why an attack did not land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Miss {
    /// The attacker's own chance, or its accuracy, fell short.
    Missed,
    Dodged,
    Blocked,
    Immune,
}

/// The chance to hit that comes before a dragon's dodge or block.
#[inline]
pub fn chance(
    attacker: &Sheet,
    target: &Sheet,
    attack_type: AttackType,
    working: &mut impl Working,
) -> Percent {
    let protection = target.modifiers.protection_from(attack_type);
    if protection > 0.0 {
        return Percent(shown!(
            working,
            "hit chance",
            (100.0 - protection).max(0.0),
            "100 - {protection} protection"
        ));
    }
    let own = match attacker.offence {
        Offence::Uniform { hit_chance } => hit_chance,
        _ => Percent::ALL,
    };
    let (Some(a), Some(evasion)) = (attacker.accuracy, target.evasion) else { return own };
    let e = evasion.of(attack_type);
    let rated = stats::hit_chance(a, e).0;
    if a < e {
        shown!(working, "hit chance", rated, "0.5 × {a} accuracy / {e} evasion × 100");
    } else {
        shown!(working, "hit chance", rated, "(1 - 0.5 × {e} evasion / {a} accuracy) × 100");
    }
    if own == Percent::ALL {
        return Percent(rated);
    }
    Percent(shown!(
        working,
        "hit chance",
        own.0 * rated / 100.0,
        "{} of its own × {} / 100",
        own.0,
        tidy(rated)
    ))
}

/// Rolls whether an attack lands.
#[inline]
pub fn roll(
    attacker: &Sheet,
    target: &Sheet,
    attack_type: AttackType,
    cannot_miss: bool,
    dice: &mut impl Dice,
) -> Result<(), Miss> {
    if attacker.barred || target.is_immune_to(attacker, attack_type) {
        return Err(Miss::Immune);
    }
    if dice.chance("dodge", Percent(target.modifiers.dodge_chance)) {
        return Err(Miss::Dodged);
    }
    if cannot_miss || target.disabled {
        return Ok(());
    }
    let chance = chance(attacker, target, attack_type, dice);
    let lands = dice.chance("hit", chance)
        || attacker.modifiers.extra_hit_rolls >= 1.0 && dice.chance("second try", chance)
        || dice.chance("miss to hit", Percent(attacker.modifiers.miss_to_hit));
    if !lands {
        return Err(Miss::Missed);
    }
    match target.guard.and_then(|guard| guard.avoids(dice)) {
        Some(Avoidance::Dodge) => Err(Miss::Dodged),
        Some(Avoidance::Block) => Err(Miss::Blocked),
        None => Ok(()),
    }
}
