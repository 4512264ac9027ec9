//! Turns the fight's events into what is seen.
//!
//! In the fight an attack lands at once. Here it is swung or launched first, and its result is cued
//! for the moment of contact, together with whatever else it set off.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::actor::{Actor, Footing};
use super::art::props;
use super::art::sketch::{Sketch, vivid};
use super::cast::Cast;
use super::clock::Clock;
use super::effects::{Effect, Effects, Kind};
use super::floaters::Message;
use super::missiles::{self, FLIGHT_SECONDS, MOST_MISSILES, Missile, Shot};
use super::motion;
use super::palette::Emblem;
use super::pose::{Gesture, Style};
use super::stage::Stage;
use super::tumble::{self, Debris, MOST_DEBRIS};
use crate::content::model::HeldWeapon;
use crate::rules::hit::Miss;
use crate::rules::mud::{self, SaberMove};
use crate::rules::units::Hitpoints;
use crate::sim::{Cause, EventKind, Flair, Harm, Healing, NameId, Origin, Swing, Who};

const SWING_SECONDS: f32 = 0.07;
/// Between a blow and what it sets off, so that cause is seen before effect.
const BEAT_SECONDS: f32 = 0.14;
/// How long a paused arena runs on after the last cue, for its number to appear.
const AFTERMATH_SECONDS: f32 = 0.16;
/// In a flood, a fighter shows one effect in this time.
const BUSY_SECONDS: f32 = 0.6;
const MOST_CUES: usize = 512;
const FLASH_SECONDS: f32 = 0.07;
const LONGEST_LUNGE: f32 = 170.0;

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
        let delay = match *event {
            EventKind::Hit { attacker, target, swing, flair, .. } => Some((attacker, target, swing, flair)),
            EventKind::Miss { attacker, target, swing, .. } => Some((attacker, target, swing, default())),
            _ => None,
        }
        .map(|(attacker, target, swing, flair)| {
            let delay = director.attack(attacker, target, &swing, flair);
            (contact[attacker.index()], contact[target.index()]) = (Some(delay), Some(delay));
            delay
        })
        .or(contact[subject.index()].map(|delay| delay + BEAT_SECONDS));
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

impl Director<'_, '_> {
    /// Starts an attack, and returns the seconds until it makes contact.
    fn attack(&mut self, attacker: Who, target: Who, swing: &Swing, flair: Flair) -> f32 {
        if self.clock.hurried && self.actor(attacker).action.is_some() {
            return 0.0;
        }
        let mut emblem = Emblem::of_swing(swing, &self.stage.names);
        let [actor, victim] = [attacker, target].map(|who| &self.cast.actors[who.index()]);
        let (aim, offset, reach) =
            (victim.chest(), victim.ground - actor.ground, actor.girth() + victim.girth());
        if swing.origin == Origin::Summon {
            self.launch(Shot::Orb(Emblem::SUMMON), actor.familiar(), aim);
            return FLIGHT_SECONDS;
        }
        let style = match flair.saber_move {
            Some(SaberMove::Throw) => Style::Throw,
            Some(SaberMove::Kick) => Style::Kick,
            _ => actor.style(swing),
        };
        let blade =
            actor.figure.as_ref().map_or(emblem.color, |it| vivid(it.appearance.costume.colors().accent));
        if actor.weapon == HeldWeapon::Saber && style == Style::Swing {
            emblem.color = blade;
        }
        self.announce(attacker, swing, flair);

        let actor = self.actor(attacker);
        actor.action = Some((Gesture::Strike(style), 0.0));
        actor.facing = offset.x.signum();
        let (chest, muzzle, scale, gap) =
            (actor.chest(), actor.muzzle(), actor.size, offset.length() - reach);
        let in_melee = motion::firing_range(style).is_none();
        if in_melee {
            actor.shove += offset.normalize_or_zero() * motion::dash((gap - 70.0).clamp(0.0, LONGEST_LUNGE));
        }
        let mut play = |kind, from| self.effects.play(Effect { kind, from, to: aim, emblem, scale });
        if in_melee && gap > LONGEST_LUNGE {
            // The rules have no distance, so a blow can cross a crowd. A streak shows whose it is.
            play(Kind::Stab, chest);
        }
        match style {
            Style::Swing => play(Kind::Slash, chest),
            Style::Thrust | Style::Punch | Style::Kick => play(Kind::Stab, chest),
            Style::Bite => play(Kind::Claws, chest),
            Style::Breathe => play(Kind::Breath, muzzle),
            Style::Shoot | Style::Cast => play(Kind::Flash, muzzle),
            Style::Loose | Style::Throw => {}
        }
        match style {
            Style::Shoot => self.launch(Shot::Bolt(emblem), muzzle, aim),
            Style::Cast => self.launch(Shot::Orb(emblem), muzzle, aim),
            Style::Loose => self.launch(Shot::Arrow, muzzle, aim),
            Style::Throw => self.launch(Shot::thrown_saber(blade), muzzle, aim),
            _ => {}
        }
        if in_melee { SWING_SECONDS } else { FLIGHT_SECONDS }
    }

    /// Names a special or a saber move over whoever makes it.
    fn announce(&mut self, attacker: Who, swing: &Swing, flair: Flair) {
        let (words, emblem) = match flair.saber_move {
            _ if swing.hit_number > 1 => return,
            Some(SaberMove::Flurry { .. }) => ("Flurry", Emblem::SPECIAL),
            Some(SaberMove::Throw) => ("Saber throw", Emblem::SPECIAL),
            Some(SaberMove::Kick) => ("Kick", Emblem::SPECIAL),
            Some(SaberMove::Double) => ("Double", Emblem::SPECIAL),
            Some(SaberMove::Block { .. }) => ("Saber block", Emblem::GUARD),
            _ if swing.origin == Origin::Special => (&self.stage.names[swing.name], Emblem::SPECIAL),
            Some(SaberMove::Glancing) | None => return,
        };
        self.say(attacker, words.to_owned(), emblem);
        self.play(if emblem == Emblem::GUARD { Kind::Block } else { Kind::Flourish }, attacker, None, emblem);
    }

    fn show(&mut self, event: &EventKind) {
        self.clock.run_on(AFTERMATH_SECONDS);
        match *event {
            EventKind::Hit { attacker, target, swing, flair, harm } => {
                let emblem = Emblem::of_swing(&swing, &self.stage.names);
                self.hit(attacker, target, emblem, flair, harm);
            }
            EventKind::Miss { attacker, target, how, .. } => self.miss(attacker, target, how),
            EventKind::Damage { source, target, cause, harm, .. } => {
                let emblem = match cause {
                    Cause::Reflect => Emblem::REFLECT,
                    Cause::Tick(kind) => Emblem::of_status(kind),
                    Cause::Effect => Emblem::SPECIAL,
                };
                match cause {
                    Cause::Reflect => self.play(Kind::Reflect, source, Some(target), emblem),
                    Cause::Effect => self.play(Kind::Impact, target, None, emblem),
                    Cause::Tick(_) => {}
                }
                self.count(target, harm, Message::Damage, emblem);
            }
            EventKind::Heal { amount: ..=0, .. } => {}
            EventKind::Heal { who, cause, amount, .. } => {
                let emblem = if cause == Healing::Lifesteal { Emblem::LIFESTEAL } else { Emblem::HEALING };
                match self.stage.fighters[who.index()].target.filter(|it| it.index() < self.cast.actors.len())
                {
                    Some(victim) if cause == Healing::Lifesteal => {
                        self.play(Kind::Siphon, victim, Some(who), emblem)
                    }
                    _ => self.play(Kind::Motes, who, None, emblem),
                }
                self.float(who, Message::Healing(amount), emblem);
            }
            EventKind::Eat { who, amount, .. } => {
                self.react(who, Gesture::Eat);
                self.play(Kind::Meal, who, None, Emblem::FOOD);
                self.float(
                    who,
                    Message::Healing(amount),
                    Emblem { color: Emblem::HEALING.color, ..Emblem::FOOD },
                );
            }
            EventKind::BarrierRestored { who, .. } => self.proclaim(who, "Barrier".into(), Emblem::GUARD),
            EventKind::Status { who, name, kind, .. } => self.name(who, "", name, Emblem::of_status(kind)),
            EventKind::StatusIgnored { who, name, .. } => self.name(who, "Resists ", name, Emblem::GUARD),
            EventKind::StatusEnd { who, broke_free: true, .. } => {
                self.proclaim(who, "Breaks free".into(), Emblem::SPECIAL)
            }
            EventKind::TurnLost { who, .. } => self.say(who, "Turn lost".into(), Emblem::FAILURE),
            EventKind::Perk { who, name, active: true } => self.name(who, "", name, Emblem::SPECIAL),
            EventKind::RanOut { who, name } => self.name(who, "Out of ", name, Emblem::FAILURE),
            EventKind::ItemLost { who, item } => self.name(who, "Lost ", item, Emblem::FAILURE),
            EventKind::Wear { who, item, stage } => {
                let damaged = stage >= mud::Stage::SlightlyWorn;
                self.say(who, format!("{}: {stage}", &self.stage.names[item]), Emblem::WEAR);
                self.scatter(who, &props::SHARD, if damaged { 4 } else { 0 });
            }
            EventKind::Drained { who, victim } => {
                self.play(Kind::Siphon, victim, Some(who), Emblem::TWILIGHT);
                self.proclaim(who, "Flights drained".into(), Emblem::TWILIGHT);
            }
            EventKind::Loot { from, item, count, .. } => {
                self.say(from, format!("{count} {}", &self.stage.names[item]), Emblem::LOOT);
                self.scatter(from, &props::COIN, count.clamp(0, 6) as usize);
            }
            EventKind::Edit { who, .. } => self.say(who, "Edited".into(), Emblem::EDIT),
            // These show through the snapshot, but a paused arena must run for long enough to see them.
            EventKind::Arrive { .. } | EventKind::Death { .. } if self.stage.playhead.0 > 0 => {
                self.clock.run_on(0.8)
            }
            EventKind::Arrive { .. }
            | EventKind::Death { .. }
            | EventKind::Hitpoints { .. }
            | EventKind::StatusEnd { .. }
            | EventKind::Perk { .. }
            | EventKind::End { .. } => {}
        }
    }

    fn hit(&mut self, attacker: Who, target: Who, emblem: Emblem, flair: Flair, harm: Harm) {
        if flair.harmless {
            return self.play(Kind::Motes, target, None, emblem);
        }
        if flair.absorbed {
            self.play(Kind::Glance, target, Some(attacker), Emblem::GUARD);
            return self.say(target, "Absorbed".into(), Emblem::GUARD);
        }
        let away = (self.actor(target).ground - self.actor(attacker).ground).normalize_or_zero();
        let speed = motion::knockback(harm.damage, self.stage.fighters[target.index()].max_hitpoints);
        if harm.damage > 0 && self.is_free(target) {
            // At speed, a flash for every blow would be a strobe.
            let flash_seconds = if self.clock.hurried { 0.0 } else { FLASH_SECONDS };
            self.react(target, Gesture::Flinch);
            let actor = self.actor(target);
            (actor.flash_seconds, actor.shove) = (flash_seconds, actor.shove + away * speed);
        }
        let (kind, message): (_, fn(_) -> _) = match harm.damage {
            0 => (Kind::Glance, Message::Damage),
            _ if flair.critical => (Kind::Critical, Message::Critical),
            _ => (Kind::Impact, Message::Damage),
        };
        self.play(kind, target, Some(attacker), emblem);
        self.count(target, harm, message, emblem);
    }

    fn miss(&mut self, attacker: Who, target: Who, how: Miss) {
        let (words, emblem, answer) = match how {
            Miss::Missed => ("Miss", Emblem::FAILURE, None),
            Miss::Dodged => ("Dodge", Emblem::DODGE, Some((Gesture::Dodge, Kind::Dodge))),
            Miss::Blocked => ("Block", Emblem::GUARD, Some((Gesture::Guard, Kind::Block))),
            Miss::Immune => ("Immune", Emblem::GUARD, Some((Gesture::Guard, Kind::Glance))),
        };
        self.say(target, words.into(), emblem);
        if let Some((gesture, kind)) = answer {
            self.react(target, gesture);
            self.play(kind, target, Some(attacker), emblem);
        }
    }

    fn count(&mut self, who: Who, harm: Harm, message: fn(Hitpoints) -> Message, emblem: Emblem) {
        match harm.barrier {
            Some((taken, _)) => self.float(who, message(taken), Emblem::GUARD),
            None => self.float(who, message(harm.damage), emblem),
        }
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
            self.commands.spawn(tumble::debris(
                &self.cast.actors[who.index()],
                drawing,
                self.cues.pieces_thrown,
            ));
        }
    }
}
