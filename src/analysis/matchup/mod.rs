//! One fighter against another, outside any running fight: what it may attack with, what each swing can
//! deal, and how its target recovers. Exact odds and proofs of survival both start from here.

mod gambit;
mod pair;
mod swing;
mod vitality;

pub(super) use gambit::{Gambit, tied_hits};
pub use pair::Inexact;
pub(super) use pair::{Pair, Tie, steals_life};
pub(super) use swing::{Faces, Sequel, Spaced, Swing};
pub(super) use vitality::{Larder, Vitality};

use crate::rules::dragon::Lineage;
use crate::rules::modifiers::Modifiers;
use crate::rules::sheet::Sheet;
use crate::sim::plan::Circumstances;
use crate::sim::{Blueprint, NameId, Plan};

/// A fighter with its stats as they are at some moment.
#[derive(Clone)]
pub(super) struct Contender<'p> {
    pub plan: &'p Plan,
    pub blueprint: &'p Blueprint,
    pub lineage: Lineage,
    pub sheet: Sheet,
}

/// The places of the perks that do not count for a fighter who is unhurt.
pub(super) fn inactive_at_start(blueprint: &Blueprint) -> Vec<usize> {
    (0..blueprint.perks.len()).filter(|&place| !blueprint.holds(place, 1, 1)).collect()
}

/// The blueprints that a fighter may arrive with, each as likely as the others.
pub(super) fn guises<'p>(plan: &'p Plan, blueprint: &'p Blueprint) -> Vec<&'p Blueprint> {
    blueprint.forms.map_or(vec![blueprint], |forms| forms.map(|form| &plan.blueprints[form]).into())
}

impl<'p> Contender<'p> {
    pub fn under(plan: &'p Plan, blueprint: &'p Blueprint, now: Circumstances) -> Self {
        Self {
            plan,
            blueprint,
            lineage: now.lineage,
            sheet: blueprint.sheet_under(now, &plan.rulings, &mut ()),
        }
    }

    /// As it starts a fight with `enemy`.
    pub fn facing(plan: &'p Plan, blueprint: &'p Blueprint, enemy: &Blueprint) -> Self {
        Self::worn(plan, blueprint, enemy, &|place| blueprint.gear[place].wear)
    }

    /// The same, with this wear on each of its gear.
    pub fn worn(
        plan: &'p Plan,
        blueprint: &'p Blueprint,
        enemy: &Blueprint,
        wear: &dyn Fn(usize) -> i64,
    ) -> Self {
        let inactive = &inactive_at_start(blueprint);
        let mut imposed = Modifiers::default();
        enemy
            .active_perks(&inactive_at_start(enemy))
            .for_each(|perk| imposed.add(&perk.perk.enemy_modifiers, 1.0));
        let mut modifiers = blueprint.modifiers(inactive);
        modifiers.add(&imposed, 1.0);
        let now = Circumstances { inactive, modifiers, wear, lineage: blueprint.lineage(), disabled: false };
        let mut fighter = Self::under(plan, blueprint, now);
        fighter.sheet.scale_evasion(fighter.sheet.hitpoints, &mut ());
        fighter
    }

    pub fn name(&self) -> String {
        self.blueprint.combatant.name.clone()
    }

    /// In percent: its file's, plus a dragon's own.
    pub fn resistance_to(&self, element: Option<NameId>) -> f64 {
        let Some(element) = element else { return 0.0 };
        let given = self.blueprint.resistances.iter().filter(|&&(own, _)| own == element);
        let native = self.blueprint.dragon().map_or(0.0, |dragon| {
            self.lineage.resistance(dragon, &self.plan.names[element], &self.plan.rulings)
        });
        (given.fold(0.0, |sum, (_, percent)| sum + percent) + native).min(100.0)
    }

    /// What a dragon's damage with an element is multiplied by.
    fn bonus_with(&self, element: Option<NameId>) -> f64 {
        self.blueprint.dragon().zip(element).map_or(1.0, |(dragon, element)| {
            self.lineage.damage_bonus(dragon, &self.plan.names[element], &self.plan.rulings)
        })
    }
}
