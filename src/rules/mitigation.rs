//! What a target's defences take off: resistance, then MUD armour, then damage reduction. Also the
//! damage that meets only the last of them: reflects and summons.

use super::damage::{Roll, amplify};
use super::dice::Dice;
use super::melvor::{DamageType, Reading};
use super::rulings::Rulings;
use super::sheet::Sheet;
use super::units::{Hitpoints, MAX_AMOUNT, Percent, floor_amount, floor_exact, left_after};
use super::working::{Working, shown, tidy};

/// A hit after the target's defences.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mitigated {
    /// What it takes off the target, overkill included.
    pub damage: Hitpoints,
    /// MUD armour stopped all of it, so it has no on-hit effect.
    pub absorbed: bool,
    pub stopped: Stopped,
}

/// The damage that each defence stopped. A weakness makes `resistance` negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stopped {
    pub resistance: Hitpoints,
    pub armor: Hitpoints,
    pub reduction: Hitpoints,
    /// The hits of which a fraction was left, and rounded down to 0.
    pub by_rounding: i64,
}

impl std::ops::AddAssign for Stopped {
    fn add_assign(&mut self, other: Self) {
        self.resistance = self.resistance.saturating_add(other.resistance);
        self.armor = self.armor.saturating_add(other.armor);
        self.reduction = self.reduction.saturating_add(other.reduction);
        self.by_rounding += other.by_rounding;
    }
}

/// Takes a rolled hit through the target's defences. `saber_block` is what the target's last move stops.
#[inline]
pub fn mitigate(
    roll: &Roll,
    attacker: &Sheet,
    target: &Sheet,
    saber_block: Hitpoints,
    rulings: &Rulings,
    dice: &mut impl Dice,
) -> Mitigated {
    let rolled = floor_exact(roll.amplified);
    let mut amount = resist(roll.amplified, roll.resistance_left, attacker.rounds_late_against(target), dice);
    let after_resistance = floor_exact(amount);
    let mut after_armor = after_resistance;
    if let Some(protection) = &target.protection {
        let stops = protection.stops(rulings, dice);
        let block = || if saber_block > 0 { format!(" - {saber_block} saber block") } else { String::new() };
        amount = shown!(
            dice,
            "through armour",
            (amount - (stops + saber_block) as f64).max(0.0),
            "max({} - {stops}{}, 0)",
            tidy(amount),
            block()
        );
        after_armor = floor_exact(amount);
    }
    let reduction = target.reduction_against(attacker, attacker.damage_type, rulings, dice);
    let damage = reduce(amount, reduction, rulings, dice);
    let stopped = Stopped {
        resistance: rolled - after_resistance,
        armor: after_resistance - after_armor,
        reduction: after_armor - damage,
        by_rounding: i64::from(
            damage == 0 && roll.has_force && roll.resistance_left < 100.0 && after_resistance == after_armor,
        ),
    };
    Mitigated { damage, absorbed: target.protection.is_some() && after_armor == 0, stopped }
}

/// Takes a resistance off an amount, and rounds it down unless that is left for later.
#[inline]
pub fn resist(amount: f64, resistance: f64, rounds_late: bool, working: &mut impl Working) -> f64 {
    if resistance == 0.0 {
        return amount;
    }
    let resisted = amount * left_after(resistance) / 100.0;
    if rounds_late {
        return shown!(working, "resisted", resisted, "{} × (100 - {resistance}) / 100", tidy(amount));
    }
    shown!(
        working,
        "resisted",
        floor_exact(resisted) as f64,
        "floor({} × (100 - {resistance}) / 100)",
        tidy(amount)
    )
}

/// Takes `reduction` off an amount, and rounds it down.
#[inline]
pub fn reduce(amount: f64, reduction: Percent, rulings: &Rulings, working: &mut impl Working) -> Hitpoints {
    let percent = reduction.0;
    let damage = match rulings.reading {
        Reading::Wiki if percent == 0.0 => floor_exact(amount).min(MAX_AMOUNT),
        Reading::Wiki => floor_exact(amount * left_after(percent) / 100.0).min(MAX_AMOUNT),
        Reading::Game => {
            // Its terms stay untidy, because their last digits can change the result.
            let damage = floor_amount(amount * (1.0 - percent / 100.0));
            return shown!(
                working,
                "taken",
                damage,
                "floor({amount} × (1 - {percent} reduction / 100)) in floating point"
            );
        }
    };
    shown!(working, "taken", damage, "floor({} × (100 - {percent} reduction) / 100)", tidy(amount))
}

/// What `reflector` returns of a hit that took `taken` off it, before the cap that keeps it from killing.
pub fn reflected(
    taken: Hitpoints,
    reflector: &Sheet,
    attacker: &Sheet,
    rulings: &Rulings,
    dice: &mut impl Dice,
) -> Hitpoints {
    let (modifiers, scale) = (&reflector.modifiers, reflector.scale as f64);
    let (percent, flat) = (modifiers.reflect, modifiers.flat_reflect * scale);
    let most = floor_amount(modifiers.random_reflect * scale);
    let random = if most > 0 { dice.roll("random reflect", 0, most) } else { 0 };
    let sum = (Percent(percent).of(taken) + flat + random as f64).max(0.0);
    shown!(dice, "reflect", sum, "{taken} taken × {percent} / 100 + {flat} flat + {random} random");
    let amount = amplify(sum, reflector, attacker, false, rulings, dice);
    let reduction = match rulings.reading {
        Reading::Wiki => attacker.reduction_against(reflector, reflector.damage_type, rulings, dice),
        // It looks like a bug, but the game does use the reflector's own reduction.
        Reading::Game => reflector.reduction_against(attacker, attacker.damage_type, rulings, dice),
    };
    reduce(amount, reduction, rulings, dice)
}

/// What a summon's hit takes off. Only the triangle and Normal damage reduction count.
pub fn summon_damage(
    max_hit: Hitpoints,
    owner: &Sheet,
    target: &Sheet,
    rulings: &Rulings,
    dice: &mut impl Dice,
) -> Hitpoints {
    let rolled = dice.roll("damage", 1, max_hit) as f64;
    let amount = amplify(rolled, owner, target, true, rulings, dice);
    reduce(amount, target.reduction_against(owner, DamageType::Normal, rulings, dice), rulings, dice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hit_of_100_at_34_percent_is_66_on_the_wiki_and_65_in_the_game() {
        let game = Rulings { reading: Reading::Game, ..Rulings::default() };
        assert_eq!(reduce(100.0, Percent(34.0), &Rulings::default(), &mut ()), 66);
        assert_eq!(reduce(100.0, Percent(34.0), &game, &mut ()), 65);
    }
}
