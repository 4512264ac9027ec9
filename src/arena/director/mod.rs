//! Turns the fight's events into what is seen.
//!
//! In the fight an attack lands at once. Here it is swung or launched first, and its result is cued
//! for the moment of contact, together with whatever else it set off.

mod attacks;
mod results;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::actor::{Actor, Footing};
use super::art::sketch::Sketch;
use super::cast::Cast;
use super::clock::Clock;
use super::effects::{Effect, Effects, Kind};
use super::floaters::Message;
use super::missiles::{self, MOST_MISSILES, Missile, Shot};
use super::palette::Emblem;
use super::pose::Gesture;
use super::stage::Stage;
use super::tumble::{self, Debris, MOST_DEBRIS};
use crate::rules::units::Hitpoints;
use crate::sim::{EventKind, NameId, Who};

/// Between a blow and what it sets off, so that cause is seen before effect.
const BEAT_SECONDS: f32 = 0.14;
/// How long a paused arena runs on after the last cue, for its number to appear.
const AFTERMATH_SECONDS: f32 = 0.16;
/// In a flood, a fighter shows one effect in this time.
const BUSY_SECONDS: f32 = 0.6;
const MOST_CUES: usize = 512;

/// Events that have happened and are waiting to be seen.
#[derive(Resource, Default)]
pub struct Cues {
    waiting: Vec<(f32, EventKind)>,
    /// Varies the way that debris flies.
    pieces_thrown: u32,
}

#[derive(SystemParam)]
pub struct Director<'w, 's> {
    stage: Res<'w, Stage>,
    clock: ResMut<'w, Clock>,
    cast: ResMut<'w, Cast>,
    cues: ResMut<'w, Cues>,
    effects: ResMut<'w, Effects>,
    missiles: Query<'w, 's, (), With<Missile>>,
    debris: Query<'w, 's, (), With<Debris>>,
    /// Missiles and debris that this run has spawned, which the queries cannot see yet.
    spawned: Local<'s, usize>,
    commands: Commands<'w, 's>,
}

pub fn cue_events(stage: Res<Stage>, mut director: Director) {
    *director.spawned = 0;
    if director.clock.jumped {
        director.cues.waiting.clear();
    }
    // When the last attack on or by each fighter makes contact.
    let mut contact = vec![None; stage.fighters.len()];
    for event in stage.events.iter().filter(|event| is_cast(event, &stage)) {
        let Some((subject, damage)) = subject_of(event) else { continue };
        let mut attack = |attacker: Who, swing, flair| {
            let delay = Some(director.attack(attacker, subject, swing, flair));
            (contact[attacker.index()], contact[subject.index()]) = (delay, delay);
            delay
        };
        let delay = match event {
            EventKind::Hit { attacker, swing, flair, .. } => attack(*attacker, swing, *flair),
            EventKind::Miss { attacker, swing, .. } => attack(*attacker, swing, default()),
            _ => contact[subject.index()].map(|delay| delay + BEAT_SECONDS),
        };
        match delay.filter(|_| !director.clock.hurried && director.cues.waiting.len() < MOST_CUES) {
            Some(delay) => {
                let actor = director.actor(subject);
                actor.cues_in_flight += 1;
                actor.damage_in_flight += damage;
                director.cues.waiting.push((delay, *event));
            }
            None => director.show(event),
        }
    }
}

pub fn land_cues(mut director: Director) {
    *director.spawned = 0;
    let step = director.clock.step;
    if !director.cues.waiting.is_empty() {
        director.clock.run_on(AFTERMATH_SECONDS);
    }
    let is_due = |(delay, _): &mut (f32, EventKind)| {
        *delay -= step;
        *delay <= 0.0
    };
    let due: Vec<_> = director.cues.waiting.extract_if(.., is_due).collect();
    for (_, event) in due {
        if let Some((subject, damage)) = subject_of(&event).filter(|_| is_cast(&event, &director.stage)) {
            let actor = director.actor(subject);
            actor.cues_in_flight = actor.cues_in_flight.saturating_sub(1);
            actor.damage_in_flight -= damage;
            director.show(&event);
        }
    }
}

fn is_cast(event: &EventKind, stage: &Stage) -> bool {
    event.fighters().iter().flatten().all(|who| who.index() < stage.fighters.len())
}

/// Whom an event is shown on, and the hitpoints that it takes from them.
fn subject_of(event: &EventKind) -> Option<(Who, Hitpoints)> {
    match *event {
        EventKind::Hit { target, harm, .. } | EventKind::Damage { target, harm, .. } => {
            Some((target, harm.damage))
        }
        EventKind::Miss { target, .. } => Some((target, 0)),
        EventKind::Heal { who, amount, .. } | EventKind::Eat { who, amount, .. } => Some((who, -amount)),
        EventKind::Loot { from, .. } => Some((from, 0)),
        _ => event.fighters()[0].map(|who| (who, 0)),
    }
}

/// The means of showing something, each of which holds back in a flood.
impl Director<'_, '_> {
    fn actor(&mut self, who: Who) -> &mut Actor {
        &mut self.cast.actors[who.index()]
    }

    fn is_free(&mut self, who: Who) -> bool {
        self.actor(who).footing != Footing::Offstage
            && !(self.clock.hurried && self.actor(who).busy_seconds > 0.0)
    }

    fn react(&mut self, who: Who, gesture: Gesture) {
        if self.is_free(who) && self.actor(who).footing == Footing::Standing {
            self.actor(who).reaction = Some((gesture, 0.0));
        }
    }

    /// Plays an effect on a fighter, aimed at another or else straight ahead.
    fn play(&mut self, kind: Kind, who: Who, towards: Option<Who>, emblem: Emblem) {
        if !self.is_free(who) {
            return;
        }
        let aim = towards.map(|other| self.actor(other).chest());
        let actor = self.actor(who);
        actor.busy_seconds = BUSY_SECONDS;
        let from = match kind {
            Kind::Flourish => actor.feet(),
            Kind::Meal => actor.point(actor.frame.mouth),
            _ => actor.chest(),
        };
        let (to, scale) = (aim.unwrap_or(from + Vec2::X * actor.facing), actor.girth().sqrt() / 7.5);
        self.effects.play(Effect { kind, from, to, emblem, scale });
    }

    fn float(&mut self, who: Who, message: Message, emblem: Emblem) {
        let flooded = self.clock.hurried;
        self.actor(who).floaters.add(message, emblem, flooded);
    }

    fn say(&mut self, who: Who, words: String, emblem: Emblem) {
        if !self.clock.hurried {
            self.float(who, Message::Words(words), emblem);
        }
    }

    fn name(&mut self, who: Who, prefix: &str, name: NameId, emblem: Emblem) {
        self.say(who, format!("{prefix}{}", &self.stage.names[name]), emblem);
    }

    fn proclaim(&mut self, who: Who, words: String, emblem: Emblem) {
        self.say(who, words, emblem);
        self.play(Kind::Flourish, who, None, emblem);
    }

    fn launch(&mut self, shot: Shot, from: Vec2, to: Vec2) {
        if self.missiles.iter().len() + *self.spawned < MOST_MISSILES {
            *self.spawned += 1;
            self.commands.spawn(missiles::launch(shot, from, to));
        }
    }

    fn scatter(&mut self, who: Who, drawing: &'static Sketch, pieces: usize) {
        for _ in 0..pieces.min(MOST_DEBRIS.saturating_sub(self.debris.iter().len() + *self.spawned)) {
            *self.spawned += 1;
            self.cues.pieces_thrown = self.cues.pieces_thrown.wrapping_add(1);
            let actor = &self.cast.actors[who.index()];
            self.commands.spawn(tumble::debris(actor, drawing, self.cues.pieces_thrown));
        }
    }
}
