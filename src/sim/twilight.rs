//! A dragon's elements, which a Twilight dragon gains by draining others.

use bevy_ecs::prelude::*;

use super::pending::Pending;
use super::plan::{Blueprint, Plan};
use super::state::FightState;
use super::{EventKind, NameId, Who};
use crate::rules::dragon::Lineage;

#[derive(Component, Debug, Default)]
pub(super) struct Bloodline {
    pub lineage: Lineage,
    /// What its damage is multiplied by, for each element that it attacks with.
    bonuses: Vec<(NameId, f64)>,
}

impl Bloodline {
    pub fn of(blueprint: &Blueprint) -> Self {
        Self { lineage: blueprint.lineage(), bonuses: Vec::new() }
    }

    pub fn derive_bonuses(&mut self, blueprint: &Blueprint, plan: &Plan) {
        self.bonuses.clear();
        let Some(dragon) = blueprint.dragon() else { return };
        let specials = blueprint.specials.iter().map(|(special, _)| special);
        for &attack in specials.chain(&blueprint.dragon_attacks).chain([&blueprint.basic]) {
            if let Some(element) = plan.attacks[attack].swing.element {
                self.bonuses
                    .push((element, self.lineage.damage_bonus(dragon, &plan.names[element], &plan.rulings)));
            }
        }
    }

    pub fn bonus(&self, element: Option<NameId>) -> f64 {
        self.bonuses.iter().find(|&&(own, _)| Some(own) == element).map_or(1.0, |&(_, bonus)| bonus)
    }

    /// If `who` is a Twilight dragon and its victim a dragon, it gains the victim's flights.
    pub fn drain(
        &mut self,
        victim: Who,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        if let Some(dragon) =
            fight.blueprint(victim, plan).dragon().filter(|_| victim != who && is_twilight(who, fight, plan))
        {
            self.lineage.drain(&dragon.flights);
            pending.mark_stale(fight, who);
            fight.log(|| EventKind::Drained { who, victim });
        }
    }

    /// Drained resistances fade with each encounter.
    pub fn count_encounter(&mut self, fight: &mut FightState, who: Who, plan: &Plan, pending: &mut Pending) {
        if is_twilight(who, fight, plan) {
            self.lineage.role_plays += plan.rulings.role_plays_per_encounter;
            pending.mark_stale(fight, who);
        }
    }
}

fn is_twilight(who: Who, fight: &FightState, plan: &Plan) -> bool {
    fight.blueprint(who, plan).dragon().is_some_and(|dragon| dragon.is_twilight())
}
