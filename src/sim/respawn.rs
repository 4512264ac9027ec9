//! Coming back after a death, and a dungeon's next wave.

use bevy_ecs::prelude::*;

use super::agenda::Alarm;
use super::death::Deaths;
use super::plan::Plan;
use super::state::{FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::{Presence, Who};
use crate::rules::melvor::{GameMode, rewards};
use crate::rules::sheet::Family;
use crate::rules::units::{Millis, Seconds};

/// The time that a fighter takes to come back, if it does. A Hardcore player has one life.
pub(super) fn respawn_time(who: Who, fight: &FightState, plan: &Plan) -> Option<Millis> {
    let blueprint = fight.blueprint(who, plan);
    let has_one_life =
        blueprint.family == Family::MelvorPlayer && plan.rulings.game_mode == GameMode::Hardcore;
    blueprint.combatant.respawn.filter(|_| !has_one_life).map(Seconds::millis)
}

/// Has a dead fighter come back `after` some time.
pub(super) fn bring_back(who: Who, after: Millis, fight: &mut FightState) {
    if let Presence::Dead { since } | Presence::Respawning { since, .. } = fight.presence(who) {
        let at = fight.agenda.set(fight.now() + after, Alarm::Arrival, who);
        fight.seat_mut(who).presence = Presence::Respawning { since, at };
    }
}

/// The number of a team's next wave, if it has one.
pub(super) fn next_wave(team: u16, fight: &FightState, plan: &Plan) -> Option<u16> {
    let waiting =
        fight.seats().filter(|(_, seat)| seat.id.team == team && seat.presence == Presence::Waiting);
    waiting.map(|(who, _)| plan.fighters[who.index()].wave).min()
}

/// Has a team's next wave come `after` some time.
pub(super) fn call_next_wave(team: u16, after: Millis, fight: &mut FightState, plan: &Plan) {
    let Some(wave) = next_wave(team, fight, plan) else { return };
    for (who, fighter) in plan.roster().zip(&plan.fighters) {
        if (fighter.id.team, fighter.wave) == (team, wave) {
            fight.agenda.set(fight.now() + after, Alarm::Arrival, who);
        }
    }
}

pub(super) fn start_respawn_timers(
    mut fights: ResMut<Fights>,
    (deaths, plan): (Res<Deaths>, Res<SharedPlan>),
    stats: Query<&Stats>,
) -> Result {
    for death in &deaths.0 {
        let (fight, who) = (&mut fights[death.victim], death.victim.who);
        let change = match death.killer {
            Some(killer) => Seconds(stats.get(killer.entity)?.modifiers.respawn_time).millis(),
            None => Millis::ZERO,
        };
        if let Some(base) = respawn_time(who, fight, &plan) {
            bring_back(who, rewards::respawn_time(base, change), fight);
        } else if death.clears_wave {
            let team = fight.seat(who).id.team;
            call_next_wave(
                team,
                rewards::respawn_time(plan.teams[usize::from(team)].wave_gap, change),
                fight,
                &plan,
            );
        }
    }
    Ok(())
}
