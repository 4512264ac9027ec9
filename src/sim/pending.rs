//! Consequences that one system leaves for another. They are all worked off before the instant goes on.

use bevy_ecs::prelude::*;

use super::Who;
use super::state::{Actor, FightState};
use super::triggers::{Cue, Firing};
use super::wounds::Wound;

/// Queues that keep their memory from one run of the schedule to the next.
#[derive(Resource, Default)]
pub(super) struct Pending {
    pub wounds: Vec<Wound>,
    /// Moments at which a fighter has a trigger.
    pub cues: Vec<Cue>,
    /// Triggers whose moment has come.
    pub firings: Vec<Firing>,
    /// Fighters whose stats must be derived again.
    pub stale: Vec<Actor>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.wounds.is_empty() && self.cues.is_empty() && self.firings.is_empty() && self.stale.is_empty()
    }

    pub fn mark_stale(&mut self, fight: &mut FightState, who: Who) {
        if !std::mem::replace(&mut fight.seat_mut(who).stale, true) {
            self.stale.push(fight.actor(who));
        }
    }
}

/// Takes the items of a queue for working off, and leaves it empty for those that this work adds.
///
/// The two lists trade places, so that neither allocates again.
pub(super) fn take<'a, T>(queue: &mut Vec<T>, spare: &'a mut Vec<T>) -> std::vec::Drain<'a, T> {
    std::mem::swap(queue, spare);
    spare.drain(..)
}
