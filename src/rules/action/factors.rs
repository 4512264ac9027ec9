//! What multiplies one fighter's damage to another.

use crate::rules::sheet::Sheet;
use crate::rules::trace::{Trace, shown, tidy};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factors {
    triangle: f64,
    /// In percent: the source's `damage_dealt`, and then the sum of both sides' other modifiers.
    dealt: f64,
    bonuses: f64,
}

impl Factors {
    pub fn between(source: &Sheet, target: &Sheet) -> Self {
        let modifiers = &source.modifiers;
        let against_bosses = if target.marks.boss { modifiers.damage_to_bosses } else { 0.0 };
        let on_task = if target.marks.in_dungeon { 0.0 } else { modifiers.damage_to_tasks };
        let bonuses = target.modifiers.damage_taken + (modifiers.damage_to_all + on_task) + against_bosses;
        Self { dealt: modifiers.damage_dealt, bonuses, ..Self::without_modifiers(source, target) }
    }

    pub fn without_modifiers(source: &Sheet, target: &Sheet) -> Self {
        Self { triangle: source.edge_over(target).damage, dealt: 0.0, bonuses: 0.0 }
    }

    #[inline]
    pub fn apply(&self, mut amount: f64, trace: &mut impl Trace) -> f64 {
        let triangle = self.triangle;
        if triangle != 1.0 {
            amount = shown!(trace, "triangle", amount * triangle, "{} × {triangle}", tidy(amount));
        }
        amount = scale_by("damage dealt", amount, self.dealt, trace);
        scale_by("damage bonuses", amount, self.bonuses, trace)
    }
}

/// `amount` changed by `percent`, not rounded and never below 0.
#[inline]
pub fn scale_by(name: &'static str, amount: f64, percent: f64, trace: &mut impl Trace) -> f64 {
    if percent == 0.0 {
        return amount;
    }
    let scaled = (amount * (1.0 + percent / 100.0)).max(0.0);
    shown!(trace, name, scaled, "{} × (1 + {} / 100)", tidy(amount), tidy(percent))
}
