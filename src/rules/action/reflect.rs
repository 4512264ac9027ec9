//! What a reflect returns.

use super::factors::Factors;
use super::mitigation::Reduction;
use crate::rules::dice::Dice;
use crate::rules::rulings::{Reading, Rulings};
use crate::rules::sheet::Sheet;
use crate::rules::trace::shown;
use crate::rules::units::{Hitpoints, Percent, floor_amount};

/// What `reflector` returns of a hit that took `taken` off it, before the cap that keeps it from killing.
pub fn reflected(
    taken: Hitpoints,
    reflector: &Sheet,
    attacker: &Sheet,
    rulings: &Rulings,
    dice: &mut impl Dice,
) -> Hitpoints {
    let (percent, flat) = (reflector.modifiers.reflect, reflector.scaled(reflector.modifiers.flat_reflect));
    let most = floor_amount(reflector.scaled(reflector.modifiers.random_reflect));
    let random = if most > 0 { dice.roll("random reflect", 0, most) } else { 0 };
    let sum = (Percent(percent).of(taken) + flat + random as f64).max(0.0);
    shown!(dice, "reflect", sum, "{taken} taken × {percent} / 100 + {flat} flat + {random} random");
    let amount = Factors::between(reflector, attacker).apply(sum, dice);
    let reduction = match rulings.reading {
        Reading::Wiki => Reduction::against(attacker, reflector, rulings),
        // It looks like a bug, but the game does use the reflector's own reduction.
        Reading::Game => Reduction::against(reflector, attacker, rulings),
    };
    reduction.apply(amount, dice)
}
