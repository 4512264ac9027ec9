//! KobraMUD's weapons and armour. All arithmetic is on integers, and every division rounds down.

mod attack;
mod build;
mod condition;
mod defence;

pub use attack::{Offence, SABER_WC, SaberMove};
pub use build::{ArmorPiece, ArmorSlot, Mud, Skill, Skills, Weapon};
pub use condition::{BROKEN, Stage, WEAR_PER_HIT, armor_class, weapon_ageing};
pub use defence::Protection;

use super::dice::Dice;
use super::rulings::Rulings;

/// The highest result of `roll(n)`.
pub fn highest_roll(n: i64, rulings: &Rulings) -> i64 {
    if rulings.roll_includes_top { n } else { (n - 1).max(0) }
}

/// The MUD's `roll(n)`.
pub fn roll(name: &'static str, n: i64, rulings: &Rulings, dice: &mut impl Dice) -> i64 {
    dice.roll(name, 0, highest_roll(n, rulings))
}
