//! Familiars. They strike as one on a timer of their own, and are what wears a barrier down.

use bevy_ecs::prelude::*;

use super::agenda::{Alarm, Ringing};
use super::health::Health;
use super::pending::Pending;
use super::perks::Perks;
use super::plan::Blueprint;
use super::state::{Draft, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::targeting::Scout;
use super::wounds::{Source, Wound};
use super::{EventKind, Flair, Origin, Swing, Who};
use crate::content::model::Summon;
use crate::rules::hit;
use crate::rules::melvor::{pct, stats::on_tick};
use crate::rules::mitigation::summon_damage;
use crate::rules::sheet::Sheet;
use crate::rules::units::{Hitpoints, Millis, Percent, Seconds, floor_amount};

const BASE_INTERVAL: Millis = Millis(3_000);

/// When a fighter's summons next strike.
#[derive(Component, Debug, Default)]
pub(super) struct SummonTimer(pub Option<Millis>);

impl SummonTimer {
    /// Starts the timer, unless it runs already or there is nothing to strike with or at.
    pub fn keep_running(
        &mut self,
        blueprint: &Blueprint,
        inactive: &[usize],
        sheet: &Sheet,
        fight: &mut FightState,
        who: Who,
    ) {
        let has_any = blueprint.summons.is_some() && familiars(blueprint, inactive).next().is_some();
        if self.0.is_none() && has_any && fight.seat(who).engaged {
            self.0 = Some(fight.agenda.set(fight.now() + summon_interval(sheet), Alarm::Summon, who));
        }
    }
}

/// The time between the attacks of a fighter's summons.
pub fn summon_interval(sheet: &Sheet) -> Millis {
    let changed = Millis(floor_amount(pct(BASE_INTERVAL.0 as f64, sheet.modifiers.summon_interval)));
    on_tick(changed + Seconds(sheet.modifiers.flat_summon_interval).millis())
}

/// The familiars of the perks that count now.
fn familiars<'a>(blueprint: &'a Blueprint, inactive: &[usize]) -> impl Iterator<Item = &'a Summon> {
    blueprint.active_perks(inactive).flat_map(|perk| &perk.perk.summons)
}

/// The most that a fighter's summons hit for when all of them are there, before the target's defences.
pub fn summon_max_hit(blueprint: &Blueprint, sheet: &Sheet) -> Hitpoints {
    max_hit(familiars(blueprint, &[]), sheet)
}

fn max_hit<'a>(familiars: impl Iterator<Item = &'a Summon>, sheet: &Sheet) -> Hitpoints {
    let sum = familiars.map(|summon| (summon.max_hit * sheet.scale as f64).round()).sum();
    floor_amount(pct(sum, sheet.modifiers.summon_max_hit))
}

pub(super) fn strike_with_summons(
    (ringing, plan): (Res<Ringing>, Res<SharedPlan>),
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    mut timers: Query<(&mut SummonTimer, &Perks)>,
    (stats, healths): (Query<&Stats>, Query<&Health>),
) -> Result {
    let mut scout = Scout::default();
    for &actor in ringing.of(Alarm::Summon) {
        let (fight, who) = (&mut fights[actor], actor.who);
        let (mut timer, Perks { inactive, .. }) = timers.get_mut(actor.entity)?;
        if !fight.is_on_field(who) || timer.0.take_if(|due| *due == fight.now()).is_none() {
            continue;
        }
        let (blueprint, owner) = (fight.blueprint(who, &plan), stats.get(actor.entity)?);
        timer.keep_running(blueprint, inactive, owner, fight, who);
        // A timer that has not started again has no familiar left.
        let Some(name) = blueprint.summons.filter(|_| timer.0.is_some()) else { continue };
        let Some(target) = scout.aim(who, false, fight, &plan, &mut pending, &healths) else { continue };
        let defence = stats.get(fight.seat(target).entity)?;
        let swing = Swing {
            name,
            element: None,
            attack_type: owner.attack_type,
            origin: Origin::Summon,
            hit_number: 1,
        };
        let mut working = Draft::default();
        let dice = &mut fight.dice(who, &mut working);
        if let Err(how) = hit::roll(owner, defence, owner.attack_type, false, dice) {
            fight.log_with(working, || EventKind::Miss { attacker: who, target, swing, how });
            continue;
        }
        let most = max_hit(familiars(blueprint, inactive), owner);
        let amount = summon_damage(most, owner, defence, &plan.rulings, dice);
        pending.wounds.push(Wound {
            from: who,
            target: fight.actor(target),
            amount,
            against_barrier: amount,
            lifesteal: Percent(owner.modifiers.summon_lifesteal),
            source: Source::Attack { swing, flair: Flair::default(), strike: None },
            working,
        });
    }
    Ok(())
}
