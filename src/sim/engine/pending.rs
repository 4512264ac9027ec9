//! Consequences that one system leaves for another. They are all worked off before the instant goes on.

use bevy_ecs::prelude::*;

use super::{FightState, FighterRef, Firing, Moment, TraceId};
use crate::rules::action::ResolvedAction;
use crate::rules::units::{Hitpoints, Percent};
use crate::sim::log::Cause;
use crate::sim::plan::{ActionId, NameId, Who};

/// Queues that keep their memory from one run of the schedule to the next.
#[derive(Resource, Default)]
pub struct Pending {
    pub wounds: Vec<Wound>,
    /// Moments at which a fighter has a trigger.
    pub moments: Vec<Moment>,
    /// Triggers whose moment has come.
    pub firings: Vec<Firing>,
    /// Fighters whose stats must be derived again.
    pub stale: Vec<FighterRef>,
    /// The slots of the fights in which someone has come or fallen, or time is up. Only these can have a death, a
    /// new enemy or an end, so the systems for those look at no others.
    pub under_review: Vec<u16>,
}

impl Pending {
    /// Whether every consequence has been worked off.
    pub fn is_empty(&self) -> bool {
        self.wounds.is_empty() && self.moments.is_empty() && self.firings.is_empty() && self.stale.is_empty()
    }

    pub fn review(&mut self, fight: &mut FightState) {
        if !std::mem::replace(&mut fight.is_under_review, true) {
            self.under_review.push(fight.slot());
        }
    }

    pub fn mark_stale(&mut self, fight: &mut FightState, who: Who) {
        if !std::mem::replace(&mut fight.fighter_mut(who).stale, true) {
            self.stale.push(fight.fighter_ref(who));
        }
    }
}

/// Damage that has been through all of its target's defences but a shield.
#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub from: Who,
    pub target: FighterRef,
    pub amount: Hitpoints,
    /// What it takes off a shield instead.
    pub against_shield: Hitpoints,
    pub lifesteal: Percent,
    pub source: WoundSource,
    pub trace: TraceId,
}

#[derive(Clone, Copy, Debug)]
pub enum WoundSource {
    /// The strike at this place.
    Strike(u32),
    Summons(ActionId),
    Other {
        cause: Cause,
        name: NameId,
    },
}

impl Wound {
    #[inline]
    pub fn of_action(
        action: &ResolvedAction,
        from: Who,
        target: FighterRef,
        amount: Hitpoints,
        source: WoundSource,
        trace: TraceId,
    ) -> Self {
        Self {
            from,
            target,
            amount,
            against_shield: action.against_shield(amount),
            lifesteal: action.lifesteal,
            source,
            trace,
        }
    }

    /// A wound that a shield stops for nothing, and that heals nobody.
    pub fn plain(
        from: Who,
        target: FighterRef,
        amount: Hitpoints,
        cause: Cause,
        name: NameId,
        trace: TraceId,
    ) -> Self {
        let source = WoundSource::Other { cause, name };
        Self { from, target, amount, against_shield: 0, lifesteal: Percent(0.0), source, trace }
    }
}

/// Takes the items of a queue to work them off, and leaves it empty for those that this work adds.
///
/// The two lists trade places, so that neither allocates again.
pub fn take<'a, T>(queue: &mut Vec<T>, spare: &'a mut Vec<T>) -> std::vec::Drain<'a, T> {
    std::mem::swap(queue, spare);
    spare.drain(..)
}
