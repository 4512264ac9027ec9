//! Jumping time. Each fight keeps a queue of alarms, and a run of the schedule takes it to the next.
//!
//! An alarm is never cancelled. The mechanic that set it keeps the time that counts, and ignores an
//! alarm that rings at another.

use bevy_ecs::prelude::*;

use super::Who;
use super::alarm_queue::AlarmQueue;
use super::state::{Actor, Fights, SharedPlan};
use crate::rules::units::Millis;

/// What an alarm is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alarm {
    Arrival,
    Edit,
    Regeneration,
    Status,
    Attack,
    Summon,
    /// Only brings the fight back to this instant, which has unfinished business.
    Recall,
}

const ALARM_KINDS: usize = Alarm::Recall as usize + 1;

/// A place within an instant. Everything happens on the first beat, all at once, except where a rule
/// set has an order of its own: a Melvor monster after a Melvor player, and dragons by initiative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Beat(pub u16);

/// An alarm's time, beat, kind and fighter, packed so that integer order is the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    const WHO_BITS: u32 = 12;
    const KIND_BITS: u32 = 4;
    const BEAT_BITS: u32 = 12;

    fn new(time: Millis, beat: Beat, alarm: Alarm, who: Who) -> Self {
        let moment = (time.0 as u64) << Self::BEAT_BITS | u64::from(beat.0);
        Self((moment << Self::KIND_BITS | alarm as u64) << Self::WHO_BITS | u64::from(who.0))
    }

    fn moment(self) -> u64 {
        self.0 >> (Self::KIND_BITS + Self::WHO_BITS)
    }

    fn time(self) -> Millis {
        Millis((self.moment() >> Self::BEAT_BITS) as i64)
    }

    fn beat(self) -> Beat {
        Beat((self.moment() % (1 << Self::BEAT_BITS)) as u16)
    }

    fn kind(self) -> usize {
        ((self.0 >> Self::WHO_BITS) % (1 << Self::KIND_BITS)) as usize
    }

    fn who(self) -> Who {
        Who((self.0 % (1 << Self::WHO_BITS)) as u16)
    }
}

/// One fight's clock and alarms.
#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Agenda {
    pub now: Millis,
    pub beat: Beat,
    /// The alarms that have been set in this fight.
    pub count: u64,
    limit: Millis,
    alarms: AlarmQueue,
}

impl Agenda {
    pub fn restart(&mut self, limit: Millis) {
        (self.now, self.beat, self.count, self.limit) = (Millis::ZERO, Beat::default(), 0, limit);
        self.alarms.clear();
    }

    /// Sets an alarm on the first beat of `time`, and returns that time for the mechanic to keep.
    #[inline]
    pub fn set(&mut self, time: Millis, alarm: Alarm, who: Who) -> Millis {
        self.set_on(time, Beat::default(), alarm, who)
    }

    #[inline]
    pub fn set_on(&mut self, time: Millis, beat: Beat, alarm: Alarm, who: Who) -> Millis {
        if time <= self.limit {
            self.count += 1;
            self.alarms.push(Key::new(time, beat, alarm, who).0);
        }
        time
    }

    #[inline]
    fn next(&self) -> Option<Key> {
        self.alarms.first().map(Key)
    }

    /// The time of the next alarm, or else the time limit.
    pub fn next_time(&self) -> Millis {
        self.next().map_or(self.limit, Key::time)
    }

    /// Whether this beat is the last of its instant.
    #[inline]
    pub fn instant_ends(&self) -> bool {
        self.next().is_none_or(|next| next.time() > self.now)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.now >= self.limit && self.next().is_none()
    }
}

/// The alarms that ring in this run of the schedule, by kind and then by fight.
#[derive(Resource, Default)]
pub(super) struct Ringing([Vec<Actor>; ALARM_KINDS]);

impl Ringing {
    pub fn of(&self, alarm: Alarm) -> &[Actor] {
        &self.0[alarm as usize]
    }

    pub fn of_mut(&mut self, alarm: Alarm) -> &mut [Actor] {
        &mut self.0[alarm as usize]
    }
}

/// Takes every running fight to its own next beat.
pub(super) fn advance_clocks(
    mut fights: ResMut<Fights>,
    mut ringing: ResMut<Ringing>,
    plan: Res<SharedPlan>,
) {
    let ringing = &mut ringing.0;
    ringing.iter_mut().for_each(Vec::clear);
    for fight in fights.running() {
        fight.clear_drafts();
        let Some(first) = fight.agenda.next() else {
            fight.agenda.now = plan.time_limit;
            continue;
        };
        (fight.agenda.now, fight.agenda.beat) = (first.time(), first.beat());
        let mut last = None;
        while let Some(key) = fight.agenda.next()
            && key.moment() == first.moment()
        {
            fight.agenda.alarms.remove_first();
            // A timer that was restarted to the same time has two alarms.
            if last.replace(key) != Some(key) {
                ringing[key.kind()].push(fight.actor(key.who()));
            }
        }
    }
}
