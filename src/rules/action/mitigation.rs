//! Resistance and damage reduction, which take a share off damage of every kind.

use crate::rules::attack_type::DamageType;
use crate::rules::rulings::{Reading, Rulings};
use crate::rules::sheet::Sheet;
use crate::rules::trace::{Trace, shown, tidy};
use crate::rules::units::{Hitpoints, MAX_AMOUNT, floor_amount, floor_exact, left_after};

/// Takes a resistance off an amount, and rounds it down unless that is left for later.
#[inline]
pub fn resist(amount: f64, resistance: f64, rounds_late: bool, trace: &mut impl Trace) -> f64 {
    if resistance == 0.0 {
        return amount;
    }
    let resisted = amount * left_after(resistance) / 100.0;
    if rounds_late {
        return shown!(trace, "resisted", resisted, "{} × (100 - {resistance}) / 100", tidy(amount));
    }
    shown!(
        trace,
        "resisted",
        floor_exact(resisted) as f64,
        "floor({} × (100 - {resistance}) / 100)",
        tidy(amount)
    )
}

/// One fighter's reduction of one type of damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reduction {
    pub percent: f64,
    /// The percent that gets through.
    left: f64,
    points: f64,
    triangle: f64,
    cap: f64,
    is_whole: bool,
    reading: Reading,
}

impl Reduction {
    /// Of Normal damage, outside any match-up.
    pub fn of(sheet: &Sheet, rulings: &Rulings) -> Self {
        Self::new(sheet, DamageType::Normal, 1.0, rulings)
    }

    /// Of the damage that `source` deals.
    pub fn against(target: &Sheet, source: &Sheet, rulings: &Rulings) -> Self {
        Self::new(target, source.damage_type, target.edge_over(source).reduction, rulings)
    }

    pub fn new(sheet: &Sheet, damage_type: DamageType, triangle: f64, rulings: &Rulings) -> Self {
        let modifiers = &sheet.modifiers;
        let given = match damage_type {
            DamageType::Normal => modifiers.damage_reduction,
            DamageType::Pure => 0.0,
            DamageType::Abyssal => modifiers.abyssal_reduction,
            DamageType::Eternal => modifiers.eternal_reduction,
        };
        let given = if sheet.traits.negative_reduction { given } else { given.max(0.0) };
        let halved = if modifiers.halve_reduction >= 1.0 { 0.5 } else { 1.0 };
        // Adding 0 turns -0 into 0, which would otherwise be shown.
        let points = given * (1.0 + modifiers.scale_reduction / 100.0).max(0.0) * halved + 0.0;
        let (is_whole, cap) = (!sheet.traits.fractional_reduction, damage_type.reduction_cap());
        let percent =
            if is_whole { floor_exact(points * triangle) as f64 } else { points * triangle }.min(cap);
        Self { percent, left: left_after(percent), points, triangle, cap, is_whole, reading: rulings.reading }
    }

    /// Shows where its percent comes from.
    pub fn explain(&self, trace: &mut impl Trace) {
        let Self { percent, points, triangle, cap, .. } = *self;
        let terms =
            || if triangle == 1.0 { format!("{points}") } else { format!("{points} × {triangle} triangle") };
        if self.is_whole {
            shown!(trace, "damage reduction", percent, "min(floor({}), {cap})", terms());
        } else {
            shown!(trace, "damage reduction", percent, "min({}, {cap})", terms());
        }
    }

    /// What is left of an amount, rounded down.
    #[inline]
    pub fn apply(&self, amount: f64, trace: &mut impl Trace) -> Hitpoints {
        if self.points != 0.0 {
            self.explain(trace);
        }
        let percent = self.percent;
        if self.reading == Reading::Game {
            // Its terms stay untidy, because their last digits can change the result.
            let damage = floor_amount(amount * (1.0 - percent / 100.0));
            return shown!(
                trace,
                "taken",
                damage,
                "floor({amount} × (1 - {percent} reduction / 100)) in floating point"
            );
        }
        let damage =
            floor_exact(if percent == 0.0 { amount } else { amount * self.left / 100.0 }).min(MAX_AMOUNT);
        shown!(trace, "taken", damage, "floor({} × (100 - {percent} reduction) / 100)", tidy(amount))
    }
}
