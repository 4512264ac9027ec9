//! Healing at a steady pace, with or without an enemy.

use bevy_ecs::prelude::*;

use super::agenda::{Alarm, Ringing};
use super::column::{column, column_mut};
use super::health::Health;
use super::pending::Pending;
use super::perks::Perks;
use super::plan::Blueprint;
use super::state::{FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::stocks::{Stocks, Upkeep};
use super::{Healing, Who};
use crate::content::model::Per;
use crate::rules::recovery::{regeneration, regeneration_interval};
use crate::rules::sheet::Sheet;
use crate::rules::units::Millis;

/// When a fighter next regenerates.
#[derive(Component, Debug, Default)]
pub(super) struct RegenerationTimer(pub Option<Millis>);

impl RegenerationTimer {
    /// Starts the timer, unless it runs already or there is nothing to regenerate.
    pub fn keep_running(&mut self, blueprint: &Blueprint, sheet: &Sheet, fight: &mut FightState, who: Who) {
        if let Some(own) = blueprint.regeneration.as_ref().filter(|_| self.0.is_none())
            && (own.amount > 0 || own.percent.0 > 0.0 || sheet.modifiers.flat_regeneration > 0.0)
        {
            let due = fight.now() + regeneration_interval(own.every.millis(), &sheet.modifiers);
            self.0 = Some(fight.agenda.set(due, Alarm::Regeneration, who));
        }
    }
}

pub(super) fn regenerate(
    (ringing, plan): (Res<Ringing>, Res<SharedPlan>),
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    (mut timers, mut healths, stats): (Query<&mut RegenerationTimer>, Query<&mut Health>, Query<&Stats>),
    mut payers: Query<(&mut Stocks, &Perks)>,
) -> Result {
    let (timers, healths, stats) = (column_mut(&mut timers), column_mut(&mut healths), column(&stats));
    for &actor in ringing.of(Alarm::Regeneration) {
        let (fight, who) = (&mut fights[actor], actor.who);
        let (timer, health, stats) = (&mut timers[actor], &mut healths[actor], &stats[actor]);
        if !fight.is_standing(who) || timer.0.take_if(|due| *due == fight.now()).is_none() {
            continue;
        }
        let blueprint = fight.blueprint(who, &plan);
        timer.keep_running(blueprint, stats, fight, who);
        let Some(own) = blueprint.regeneration.as_ref().filter(|_| !health.is_full()) else { continue };
        let flat = (own.amount as f64 + stats.modifiers.flat_regeneration) * stats.scale as f64;
        let amount = regeneration(flat, own.percent, health.max, &stats.modifiers);
        health.heal(amount, Healing::Regeneration, fight, who, &mut pending);
        if blueprint.has_upkeep {
            let (mut stocks, perks) = payers.get_mut(actor.entity)?;
            Upkeep { who, stocks: &mut stocks, perks, stats }.pay(
                |per| per == Per::Regeneration,
                fight,
                &plan,
                &mut pending,
            );
        }
    }
    Ok(())
}
