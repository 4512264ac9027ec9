//! What a death costs a player: its prayers, and the item in one slot.

use bevy_ecs::prelude::*;

use super::style_of;
use crate::content::model::{Role, Slot};
use crate::rules::dice::Dice;
use crate::sim::engine::{Fights, Mechanic, Pending, SharedPlan, column, column_mut};
use crate::sim::fighter::{Perks, Stats};
use crate::sim::log::{Entry, EventKind};
use crate::sim::plan::{Blueprint, Plan};
use crate::sim::roster::{Death, Deaths};

#[derive(Component, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Losses {
    /// The places among its perks of the items that it has lost.
    items: Vec<usize>,
    prayers: bool,
}

impl Mechanic for Losses {
    const OUTLASTS_DEATH: bool = true;

    fn is_had_by(blueprint: &Blueprint, _: &Plan) -> bool {
        style_of(blueprint).is_some()
    }

    fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        if before.perks.len() != after.perks.len() {
            self.items.clear();
        }
    }
}

/// One equipment slot is drawn, empty or not, and what is in it is lost.
pub fn pay_for_deaths(
    (deaths, plan, mut fights): (Res<Deaths>, Res<SharedPlan>, ResMut<Fights>),
    (mut losses, stats): (Query<&mut Losses>, Query<&Stats>),
) -> Result {
    let stats = column(&stats);
    // Backwards, so that a line put into the log moves none that is still to be looked for.
    for &Death { victim, line, .. } in deaths.0.iter().rev() {
        let (fight, who, stats) = (&mut fights[victim], victim.who, &stats[victim]);
        let blueprint = fight.blueprint(who, &plan);
        if style_of(blueprint).is_none() {
            continue;
        }
        let mut losses = losses.get_mut(fight.entity(who))?;
        losses.prayers = true;
        let mut worn = (blueprint.perks.iter().enumerate())
            .filter(|(place, perk)| perk.role == Role::Item && !stats.inactive.contains(place));
        if stats.modifiers.protect_item >= 1.0 || worn.clone().next().is_none() {
            continue;
        }
        let drawn = fight.quiet_dice(who).roll("slot", 0, Slot::COUNT - 1);
        let decoy = worn.clone().find(|(_, item)| item.perk.decoy);
        let in_slot = || worn.find(|(_, item)| item.perk.slot.is_some_and(|slot| slot as i64 == drawn));
        if let Some((place, item)) = decoy.or_else(in_slot) {
            losses.items.push(place);
            fight.tally_mut(who).enter(Entry::Lost(item.name), 1);
            fight.log_at(line, EventKind::ItemLost { who, item: item.name });
        }
    }
    Ok(())
}

/// Takes what they have lost from those whose stats are about to be derived.
pub fn withhold_losses(
    (fights, pending, plan): (Res<Fights>, Res<Pending>, Res<SharedPlan>),
    (losses, mut perks): (Query<&Losses>, Query<&mut Perks>),
) {
    let perks = column_mut(&mut perks);
    for &fighter in &pending.stale {
        let (fight, lost) = (&fights[fighter], &mut perks[fighter].lost);
        if let Ok(Losses { items, prayers: true }) = losses.get(fight.entity(fighter.who)) {
            let all = fight.blueprint(fighter.who, &plan).perks.iter().enumerate();
            lost.clone_from(items);
            lost.extend(all.filter(|(_, perk)| perk.role == Role::Prayer).map(|(place, _)| place));
        }
    }
}
