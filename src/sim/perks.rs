//! Which of a fighter's perks count right now.

use bevy_ecs::prelude::*;

use super::health::Health;
use super::plan::{Blueprint, PerkPlan, ReactionId};
use super::stocks::Stocks;
use crate::content::model::{Condition, Per, Role};
use crate::rules::units::Hitpoints;

#[derive(Component, Debug, Default)]
pub(super) struct Perks {
    /// The places of those that do not count.
    pub inactive: Vec<usize>,
    /// Its `HealthBelow` triggers that have fired in this life.
    pub spent: Vec<ReactionId>,
    /// The turns that it has finished since it last gained an enemy.
    pub turns: u32,
}

/// What deaths have cost a Melvor player.
#[derive(Component, Debug, Default)]
pub(super) struct Losses {
    /// The places of the items that it has lost.
    pub items: Vec<usize>,
    pub prayers: bool,
}

impl Perks {
    /// The prayer points that it pays for each of its own turns, before modifiers.
    pub fn prayer_cost(&self, blueprint: &Blueprint) -> i64 {
        let prayers = blueprint.active_perks(&self.inactive).filter(|perk| perk.role == Role::Prayer);
        prayers
            .flat_map(|prayer| &prayer.upkeep)
            .filter(|price| price.per == Per::Turn)
            .map(|price| price.amount)
            .sum()
    }
}

/// Fills `inactive` with the perks that are lost, whose condition fails, or that cannot be paid for.
/// `max_without` gives the maximum hitpoints without some perks.
pub(super) fn find_inactive(
    inactive: &mut Vec<usize>,
    blueprint: &Blueprint,
    (health, max_without): (&Health, impl Fn(&[usize]) -> Hitpoints),
    losses: &Losses,
    stocks: &Stocks,
) {
    let perks = || blueprint.perks.iter().enumerate();
    let is_lost =
        |place, perk: &PerkPlan| losses.items.contains(&place) || losses.prayers && perk.role == Role::Prayer;
    let (hitpoints, max) = health.judged_by;
    let holds = |perk: &PerkPlan, max| {
        perk.perk.only_while.is_none_or(|condition| condition.holds(hitpoints, max, blueprint.attack_type))
    };
    inactive.clear();
    inactive.extend(perks().filter_map(|(place, perk)| {
        (is_lost(place, perk) || perk.resizes || !holds(perk, max)).then_some(place)
    }));
    if perks().any(|(_, perk)| perk.resizes) {
        let first_try = inactive.len();
        add_parts(inactive, blueprint);
        // One who has yet to arrive has no hitpoints, and counts as unhurt.
        let max = if max == 0 { 0 } else { max_without(inactive) };
        inactive.truncate(first_try);
        inactive.retain(|&place| {
            let perk = &blueprint.perks[place];
            !perk.resizes || is_lost(place, perk) || !holds(perk, max)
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
pub(super) fn watches_health(blueprint: &Blueprint) -> bool {
    let conditions = blueprint.perks.iter().filter_map(|perk| perk.perk.only_while);
    conditions
        .into_iter()
        .any(|condition| matches!(condition, Condition::HealthBelow(_) | Condition::HealthAtLeast(_)))
}
