//! The condition of MUD weapons and armour.

use bevy_ecs::prelude::*;

use super::pending::Pending;
use super::plan::{Blueprint, GearPlan, Plan};
use super::state::{FightState, Fights, SharedPlan};
use super::strike::Strikes;
use super::{EventKind, Who};
use crate::rules::mud::{BROKEN, Stage, weapon_ageing};
use crate::rules::units::Hitpoints;

/// The state of each of a blueprint's `gear`.
#[derive(Component, Debug, Default)]
pub(super) struct Condition {
    items: Vec<Item>,
    /// What its last saber block takes off the next hit.
    pub saber_block: Hitpoints,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    wear: i64,
    repairs: i64,
    /// Use towards the next point of wear.
    used: i64,
}

impl From<&GearPlan> for Item {
    fn from(gear: &GearPlan) -> Self {
        Self { wear: gear.wear, repairs: gear.repairs, used: 0 }
    }
}

impl Condition {
    pub fn of(blueprint: &Blueprint) -> Self {
        Self { items: blueprint.gear.iter().map(Item::from).collect(), saber_block: 0 }
    }

    pub fn wear(&self, place: usize) -> i64 {
        self.items[place].wear
    }

    pub fn set_wear(&mut self, place: usize, wear: i64) {
        self.items[place].wear = wear.min(BROKEN);
    }

    /// Keeps the state of each item whose name and wear an edit of the file has left alone.
    pub fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        let mut kept: Vec<_> = before.gear.iter().zip(std::mem::take(&mut self.items)).collect();
        self.items.extend(after.gear.iter().map(|gear| {
            let is_same =
                |old: &GearPlan| (old.name, old.wear, old.repairs) == (gear.name, gear.wear, gear.repairs);
            kept.iter().position(|(old, _)| is_same(old)).map_or(gear.into(), |place| kept.remove(place).1)
        }));
    }

    /// Makes every worn item New. A repaired weapon ages faster.
    pub fn repair(&mut self) {
        for item in self.items.iter_mut().filter(|item| item.wear > 0) {
            *item = Item { wear: 0, repairs: item.repairs + 1, used: 0 };
        }
    }

    /// Wears each item by what `usage` gives for it.
    fn age(
        &mut self,
        usage: impl Fn(&GearPlan, i64) -> i64,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        for (gear, item) in fight.blueprint(who, plan).gear.iter().zip(&mut self.items) {
            item.used += usage(gear, item.repairs);
            if item.used < gear.use_per_wear {
                continue;
            }
            let before = item.wear;
            item.wear = (before + item.used / gear.use_per_wear).min(BROKEN);
            item.used %= gear.use_per_wear;
            fight.tally_mut(who).wear += item.wear - before;
            // Most points of wear change no stat, and deriving a sheet costs more than several swings.
            if gear.loss(item.wear, &plan.rulings) != gear.loss(before, &plan.rulings) {
                pending.mark_stale(fight, who);
            }
            let stage = Stage::of(item.wear, &plan.rulings);
            if stage != Stage::of(before, &plan.rulings) {
                fight.log(|| EventKind::Wear { who, item: gear.name, stage });
            }
        }
    }
}

/// A weapon wears with each hit that it lands, and armour with the damage that its wearer takes from hits.
pub(super) fn wear_gear(
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    mut conditions: Query<&mut Condition>,
) -> Result {
    if !plan.has_gear {
        return Ok(());
    }
    for strike in strikes.landed() {
        let fight = &mut fights[strike.attacker];
        let weapon =
            |gear: &GearPlan, repairs| gear.armor_class.map_or(weapon_ageing(repairs, &plan.rulings), |_| 0);
        conditions.get_mut(strike.attacker.entity)?.age(
            weapon,
            fight,
            strike.attacker.who,
            &plan,
            &mut pending,
        );
        let armor = |gear: &GearPlan, _| gear.armor_class.map_or(0, |_| strike.dealt);
        conditions.get_mut(strike.target.entity)?.age(armor, fight, strike.target.who, &plan, &mut pending);
    }
    Ok(())
}
