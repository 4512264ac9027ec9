//! What each kind of event looks like on the fighter that it happens to.

use super::{AFTERMATH_SECONDS, Director};
use crate::arena::art::props;
use crate::arena::effects::Kind;
use crate::arena::floaters::Message;
use crate::arena::motion;
use crate::arena::palette::Emblem;
use crate::arena::pose::Gesture;
use crate::rules::action::Miss;
use crate::rules::mud;
use crate::rules::units::Hitpoints;
use crate::sim::{Cause, EventKind, Flair, Harm, Healing, Who};

const FLASH_SECONDS: f32 = 0.07;
const FALLING_SECONDS: f32 = 0.8;

impl Director<'_, '_> {
    pub(super) fn show(&mut self, event: &EventKind) {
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
            EventKind::Use { who, name } | EventKind::Perk { who, name, active: true } => {
                self.name(who, "", name, Emblem::SPECIAL)
            }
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
            EventKind::Edit { who, .. } => {
                // Dragging a slider is a flood of edits at any speed.
                self.actor(who).floaters.add(Message::Words("Edited".into()), Emblem::EDIT, true);
            }
            EventKind::Death { who, .. } if self.clock.hurried => {
                self.actor(who).floaters.add(Message::Deaths(1), Emblem::DEATH, true);
            }
            // These show through the snapshot, but a paused arena must run for long enough to see them.
            EventKind::Arrive { .. } | EventKind::Death { .. } if self.stage.playhead.0 > 0 => {
                self.clock.run_on(FALLING_SECONDS)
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
        match harm.shield {
            Some(hit) => self.float(who, message(hit.taken), Emblem::GUARD),
            None => self.float(who, message(harm.damage), emblem),
        }
    }
}
