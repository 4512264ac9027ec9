//! Taking damage through armour, DEX and the dodge skill.

use super::roll::roll;
use crate::rules::dice::Dice;
use crate::rules::rulings::Rulings;
use crate::rules::trace::{shown, tidy};
use crate::rules::units::Hitpoints;

const DEX_PER_POINT: i64 = 12;
const DODGE_PER_POINT: i64 = 20;

/// What stands between a hit and a combatant. Outside MUD rules, DEX and dodge are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Protection {
    /// The sum over the worn pieces, each after its wear.
    pub armor_class: i64,
    pub dexterity: i64,
    pub dodge: i64,
}

impl Protection {
    /// What is left of a hit. `saber_block` is what its wearer's last move stops.
    #[inline]
    pub fn lets_through(
        &self,
        amount: f64,
        saber_block: Hitpoints,
        rulings: &Rulings,
        dice: &mut impl Dice,
    ) -> f64 {
        let stops = self.stops(rulings, dice);
        let block = || if saber_block > 0 { format!(" - {saber_block} saber block") } else { String::new() };
        let left = (amount - (stops + saber_block) as f64).max(0.0);
        shown!(dice, "through armour", left, "max({} - {stops}{}, 0)", tidy(amount), block())
    }

    /// What it stops of one hit: `roll(1 + AC) + DEX/12 + roll(dodge/20)`.
    #[inline]
    fn stops(&self, rulings: &Rulings, dice: &mut impl Dice) -> i64 {
        let armor = roll("armour", 1 + self.armor_class, rulings, dice);
        let dodge = roll("dodge skill", self.dodge / DODGE_PER_POINT, rulings, dice);
        let dexterity = self.dexterity;
        shown!(
            dice,
            "stopped",
            armor + dexterity / DEX_PER_POINT + dodge,
            "{armor} armour + floor({dexterity} DEX / {DEX_PER_POINT}) + {dodge} dodge"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::odds_of;

    #[test]
    fn protection_runs_from_dexterity_alone_to_both_rolls_at_their_top() {
        let protection = Protection { armor_class: 6, dexterity: 100, dodge: 100 };
        let span = |rulings: &Rulings| {
            let odds = odds_of(|dice| protection.stops(rulings, dice));
            (*odds.keys().next().unwrap(), *odds.keys().last().unwrap())
        };
        assert_eq!(span(&Rulings::default()), (8, 7 + 8 + 5));
        assert_eq!(span(&Rulings { roll_includes_top: false, ..Rulings::default() }), (8, 6 + 8 + 4));
    }
}
