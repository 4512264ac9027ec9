//! Keeps the actors and their bodies in step with who is present and standing.
//!
//! It follows the snapshot and not the events, so it is right after a seek and at any speed.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::actor::{Actor, Footing};
use super::cast::{CORPSE_SECONDS, CROWD, Cast, Fleeting};
use super::clock::Clock;
use super::effects::{Effect, Effects, Kind};

use super::stage::Stage;
use super::{formation, motion, tumble};
use crate::sim::{FighterView, Presence};

const SMALLEST_FLOOR: f32 = 520.0;
/// Between the furthest entrance and the wall.
const FLOOR_MARGIN: f32 = 110.0;

/// Gives every fighter an actor, and clears away what a seek or another scenario has made stale.
pub fn follow_roster(
    (stage, mut clock): (Res<Stage>, ResMut<Clock>),
    (mut cast, mut effects): (ResMut<Cast>, ResMut<Effects>),
    fleeting: Query<Entity, With<Fleeting>>,
    mut commands: Commands,
) {
    if clock.new_scenario || !cast.actors.iter().map(|it| it.id).eq(stage.fighters.iter().map(|it| it.id)) {
        let mut old: HashMap<_, _> = cast.actors.drain(..).map(|actor| (actor.id, actor)).collect();
        let mut kept = |id| if clock.new_scenario { None } else { old.remove(&id) };
        cast.actors =
            stage.fighters.iter().map(|it| kept(it.id).unwrap_or_else(|| Actor::new(it.id))).collect();
        cast.carried = None;
        // Whatever is in the air names its fighters by places that have now changed.
        clock.jumped = true;
        for actor in old.into_values() {
            for entity in actor.body.into_iter().chain(actor.figure.map(|figure| figure.root)) {
                commands.entity(entity).despawn();
            }
        }
    }
    if clock.new_scenario {
        cast.floor_radius = SMALLEST_FLOOR;
    }
    if clock.jumped {
        *effects = default();
        fleeting.iter().for_each(|entity| commands.entity(entity).despawn());
        for actor in &mut cast.actors {
            actor.forget();
            if clock.restarted {
                set_footing(actor, Footing::Offstage, &mut commands);
            }
        }
    }
}

/// Brings actors on, knocks them down and stands them up again.
pub fn follow_presence(
    (stage, clock): (Res<Stage>, Res<Clock>),
    (mut cast, mut effects): (ResMut<Cast>, ResMut<Effects>),
    mut commands: Commands,
) {
    let crowded = stage.fighters.len() > CROWD;
    let mut entrances = None;
    for (index, view) in stage.fighters.iter().enumerate() {
        let footing = due_footing(&cast.actors[index], view, crowded, &clock);
        if footing == cast.actors[index].footing {
            continue;
        }
        if cast.actors[index].footing == Footing::Offstage {
            let (squads, taken) =
                entrances.get_or_insert_with(|| (cast.squads(&stage), standing_by_team(&cast)));
            let team = usize::from(view.id.team);
            let nth = taken.entry(team).or_default();
            let spot = formation::spot(squads, team, *nth);
            *nth += 1;
            cast.floor_radius = cast.floor_radius.max(spot.length() + squads[team].girth + FLOOR_MARGIN);
            let actor = &mut cast.actors[index];
            (actor.ground, actor.facing, actor.pace) = (spot, -spot.x.signum(), 0.0);
        }
        let actor = &mut cast.actors[index];
        set_footing(actor, footing, &mut commands);
        let (body, kind) = match footing {
            Footing::Offstage => continue,
            Footing::Standing => (commands.spawn(motion::standing_body(actor)), Kind::Arrival),
            Footing::Fallen => (commands.spawn(tumble::fallen_body(actor, clock.jumped)), Kind::Soul),
        };
        actor.body = Some(body.id());
        if !clock.jumped && !clock.hurried {
            let emblem = actor.team();
            effects.play(Effect { kind, from: actor.feet(), to: actor.crown(), emblem, scale: actor.size });
        }
    }
    // Fighters that an edit has made larger need a larger floor.
    let packed = cast.on_stage().map(|(_, actor)| actor.girth().powi(2)).sum::<f32>().sqrt();
    cast.floor_radius = cast.floor_radius.max((packed * 2.0 / FLOOR_MARGIN).ceil() * FLOOR_MARGIN);
}

fn due_footing(actor: &Actor, view: &FighterView, crowded: bool, clock: &Clock) -> Footing {
    let cleared_away = match actor.footing {
        Footing::Offstage => true,
        Footing::Standing => clock.jumped,
        Footing::Fallen => clock.jumped || actor.footing_age > CORPSE_SECONDS,
    };
    match view.presence {
        Presence::Absent | Presence::Waiting => Footing::Offstage,
        Presence::Standing | Presence::Falling => Footing::Standing,
        // At speed it would be up again before it had fallen, over and over.
        Presence::Respawning { .. } if clock.hurried => Footing::Standing,
        // The blow that killed it has yet to be seen.
        _ if actor.footing == Footing::Standing && actor.cues_in_flight > 0 => Footing::Standing,
        Presence::Dead { .. } if crowded && cleared_away => Footing::Offstage,
        Presence::Dead { .. } | Presence::Respawning { .. } => Footing::Fallen,
    }
}

fn standing_by_team(cast: &Cast) -> HashMap<usize, usize> {
    let mut counts = HashMap::new();
    for actor in cast.actors.iter().filter(|actor| actor.footing == Footing::Standing) {
        *counts.entry(actor.id.team.into()).or_default() += 1;
    }
    counts
}

fn set_footing(actor: &mut Actor, footing: Footing, commands: &mut Commands) {
    if let Some(body) = actor.body.take() {
        commands.entity(body).despawn();
    }
    (actor.footing, actor.footing_age) = (footing, 0.0);
}

/// Reads back where Rapier has put each body, and moves each actor's own timers on.
pub fn advance_actors(
    (stage, clock): (Res<Stage>, Res<Clock>),
    mut cast: ResMut<Cast>,
    bodies: Query<(&Transform, &Velocity)>,
) {
    for (actor, view) in cast.actors.iter_mut().zip(&stage.fighters) {
        actor.advance(view, clock.step);
        let Some((transform, velocity)) = actor.body.and_then(|body| bodies.get(body).ok()) else { continue };
        if actor.footing == Footing::Fallen {
            actor.ground.x = transform.translation.x;
            actor.tumble = (transform.translation.y, tumble::angle_of(transform));
        } else {
            actor.ground = transform.translation.truncate();
            motion::keep_step(actor, velocity.linear, clock.step);
        }
    }
}
