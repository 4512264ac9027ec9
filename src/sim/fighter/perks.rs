//! Which of a fighter's perks count right now.

use bevy_ecs::prelude::*;

use super::{Health, Stocks};
use crate::content::model::{Condition, Role};
use crate::rules::units::Hitpoints;
use crate::sim::engine::Mechanic;
use crate::sim::plan::{Blueprint, PerkPlan, TriggerId};

#[derive(Component, Debug, Default)]
pub struct Perks {
    /// The places of those that do not count, and of those among them that it no longer has.
    pub inactive: Vec<usize>,
    pub lost: Vec<usize>,
    /// Its `HealthBelow` triggers that have fired in this life.
    pub spent: Vec<TriggerId>,
    /// The turns that it has finished since it last gained an enemy.
    pub turns: u32,
}

impl Mechanic for Perks {
    fn reset(&mut self, _: &Blueprint) {
        self.inactive.clear();
        self.lost.clear();
        self.spent.clear();
        self.turns = 0;
    }

    fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        if before.perks.len() != after.perks.len() {
            self.inactive.clear();
        }
        // A trigger that has fired stays spent, if it is still where it was.
        let [old, new] =
            [before, after].map(|blueprint| blueprint.perks.iter().flat_map(|perk| &perk.triggers));
        for (old, &new) in old.zip(new) {
            if self.spent.contains(old) {
                self.spent.push(new);
            }
        }
    }
}

/// Fills `inactive` with the perks that are lost, whose condition fails, or that cannot be paid for.
/// `max_without` gives the maximum hitpoints without some perks.
pub fn find_inactive(
    inactive: &mut Vec<usize>,
    blueprint: &Blueprint,
    (health, max_without): (&Health, impl FnOnce(&[usize]) -> Hitpoints),
    lost: &[usize],
    stocks: &Stocks,
) {
    let perks = || blueprint.perks.iter().enumerate();
    let (hitpoints, max) = health.judged_by;
    let holds = |perk: &PerkPlan, max| {
        perk.perk.only_while.is_none_or(|condition| condition.holds(hitpoints, max, blueprint.attack_type))
    };
    inactive.clear();
    inactive.extend(perks().filter_map(|(place, perk)| {
        (lost.contains(&place) || perk.resizes || !holds(perk, max)).then_some(place)
    }));
    if perks().any(|(_, perk)| perk.resizes) {
        let first_try = inactive.len();
        add_parts(inactive, blueprint);
        // One who has yet to arrive has no hitpoints, and counts as unhurt.
        let max = if max == 0 { 0 } else { max_without(inactive) };
        inactive.truncate(first_try);
        inactive.retain(|&place| {
            let perk = &blueprint.perks[place];
            !perk.resizes || lost.contains(&place) || !holds(perk, max)
        });
    }
    if blueprint.has_upkeep {
        add_unpaid(inactive, blueprint, stocks);
    }
    add_parts(inactive, blueprint);
}

/// Adds the parts of the inactive perks. Parts come after all whole perks.
fn add_parts(inactive: &mut Vec<usize>, blueprint: &Blueprint) {
    for (place, perk) in
        blueprint.perks.iter().enumerate().rev().take_while(|(_, perk)| perk.part_of.is_some())
    {
        if !inactive.contains(&place) && perk.part_of.is_some_and(|whole| inactive.contains(&whole)) {
            inactive.push(place);
        }
    }
}

fn add_unpaid(inactive: &mut Vec<usize>, blueprint: &Blueprint, stocks: &Stocks) {
    let perks = || blueprint.perks.iter().enumerate();
    let modifiers = blueprint.modifiers(inactive);
    let is_unpaid = |perk: &PerkPlan| stocks.lacks(&perk.upkeep, blueprint, &modifiers).is_some();
    // One prayer that cannot be paid for ends them all.
    let prayers_end =
        blueprint.active_perks(inactive).any(|perk| perk.role == Role::Prayer && is_unpaid(perk));
    inactive.extend(perks().filter_map(|(place, perk)| {
        (if perk.role == Role::Prayer { prayers_end } else { is_unpaid(perk) }).then_some(place)
    }));
    inactive.sort_unstable();
    inactive.dedup();
}

/// Whether any perk comes and goes with its owner's hitpoints.
pub fn watches_health(blueprint: &Blueprint) -> bool {
    let conditions = blueprint.perks.iter().filter_map(|perk| perk.perk.only_while);
    conditions
        .into_iter()
        .any(|condition| matches!(condition, Condition::HealthBelow(_) | Condition::HealthAtLeast(_)))
}
