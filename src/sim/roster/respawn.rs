//! Coming back after a death, and a dungeon's next wave.

use bevy_ecs::prelude::*;

use super::{Deaths, time_to_respawn};
use crate::rules::recovery::respawn_time;
use crate::rules::units::{Millis, Seconds};
use crate::sim::engine::{FightState, Fights, Presence, SharedPlan, Timer, column};
use crate::sim::fighter::Stats;
use crate::sim::plan::{Entrance, Plan, Who};

/// Has a dead fighter come back `after` some time.
pub fn bring_back(who: Who, after: Millis, fight: &mut FightState) {
    if let Presence::Dead { since } | Presence::Respawning { since, .. } = fight.presence(who) {
        let at = fight.queue.set(fight.now() + after, Timer::Arrival, who);
        fight.fighter_mut(who).set_presence(Presence::Respawning { since, at });
    }
}

/// The number of a team's next wave, if it has one.
pub fn next_wave(team: u16, fight: &FightState, plan: &Plan) -> Option<u16> {
    let waiting =
        fight.fighters().filter(|(_, state)| state.id.team == team && state.presence() == Presence::Waiting);
    waiting.filter_map(|(who, _)| plan.fighters[who.index()].wave()).min()
}

/// Has a team's next wave come `after` some time.
pub fn call_next_wave(team: u16, after: Millis, fight: &mut FightState, plan: &Plan) {
    let Some(wave) = next_wave(team, fight, plan) else { return };
    for (who, fighter) in plan.roster().zip(&plan.fighters) {
        if (fighter.id.team, fighter.entrance) == (team, Entrance::Wave(wave)) {
            fight.queue.set(fight.now() + after, Timer::Arrival, who);
        }
    }
}

pub fn anyone_comes_back(plan: &Plan) -> bool {
    plan.teams.iter().any(|team| team.is_dungeon)
        || plan.blueprints.iter().any(|it| it.combatant.respawn.is_some())
}

pub fn start_respawn_timers(
    mut fights: ResMut<Fights>,
    (deaths, plan): (Res<Deaths>, Res<SharedPlan>),
    stats: Query<&Stats>,
) {
    let stats = column(&stats);
    for death in &deaths.0 {
        let (fight, who) = (&mut fights[death.victim], death.victim.who);
        let change = death
            .killer
            .map_or(Millis::ZERO, |killer| Seconds(stats[killer].modifiers.respawn_time).millis());
        if let Some(base) = time_to_respawn(who, fight, &plan) {
            bring_back(who, respawn_time(base, change), fight);
        } else if death.clears_wave {
            let team = fight.fighter(who).id.team;
            call_next_wave(team, respawn_time(plan.teams[usize::from(team)].wave_gap, change), fight, &plan);
        }
    }
}
