//! The MUD's one die.

use crate::rules::dice::Dice;
use crate::rules::rulings::Rulings;

/// The highest result of `roll(n)`.
pub fn highest_roll(n: i64, rulings: &Rulings) -> i64 {
    if rulings.roll_includes_top { n } else { (n - 1).max(0) }
}

/// The MUD's `roll(n)`.
#[inline]
pub fn roll(name: &'static str, n: i64, rulings: &Rulings, dice: &mut impl Dice) -> i64 {
    dice.roll(name, 0, highest_roll(n, rulings))
}
