//! A fighter, as its fight sees it.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{Moments, Substep};
use crate::content::model::FighterId;
use crate::rules::dice::Stream;
use crate::rules::modifiers::Modifiers;
use crate::rules::units::Millis;
use crate::sim::log::Tally;
use crate::sim::plan::{BlueprintId, Plan, Who};

/// A fighter in one of the World's fights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FighterRef {
    /// Its row in the table of components.
    pub row: u32,
    pub slot: u16,
    pub who: Who,
}

/// Where a fighter is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    /// Not part of the fight: an edit has yet to bring it in, or has taken it out.
    #[default]
    Absent,
    /// In a wave that has not come.
    Waiting,
    Standing,
    /// At 0 hitpoints, until the instant ends. It is never seen between instants.
    Falling,
    /// Dead `since` one time, and back `at` another.
    Respawning {
        since: Millis,
        at: Millis,
    },
    Dead {
        since: Millis,
    },
}

/// A fighter's `enemy_modifiers`, under a number that no others in its World have.
#[derive(Debug)]
pub struct Imposed {
    pub id: u64,
    pub modifiers: Modifiers,
}

/// What a fight knows of a fighter: what every system needs without looking up its entity.
#[derive(Debug)]
// Declared order: most attacks touch only the first two cache lines, which end within the totals.
#[repr(C, align(64))]
pub struct FighterState {
    /// Whether its presence is `Standing`, which is asked far more often than the rest of it.
    is_standing: bool,
    /// It has an enemy, so its timers run.
    pub engaged: bool,
    /// It has landed a hit in this turn.
    pub has_landed: bool,
    /// It is in the queue to have its stats derived again.
    pub stale: bool,
    pub id: FighterId,
    pub blueprint: BlueprintId,
    pub target: Option<Who>,
    /// The moments at which it has a trigger.
    pub listens_for: Moments,
    /// The substep on which it attacks.
    pub substep: Substep,
    pub stream: Stream,
    pub tally: Tally,
    pub entity: Entity,
    presence: Presence,
    /// What it does to its target's stats.
    pub imposes: Option<Arc<Imposed>>,
    /// The times at which it left the field, less those at which it came.
    pub stood: Millis,
}

impl FighterState {
    pub fn new(entity: Entity, who: Who, plan: &Plan, (seed, number): (u64, u64), tally: Tally) -> Self {
        let fighter = &plan.fighters[who.index()];
        let id = fighter.id;
        Self {
            entity,
            id,
            blueprint: fighter.blueprint,
            presence: if fighter.wave().is_some() { Presence::Waiting } else { Presence::Absent },
            stream: stream(seed, number, id),
            target: None,
            substep: Substep::default(),
            is_standing: false,
            engaged: false,
            has_landed: false,
            stale: false,
            listens_for: Moments::default(),
            imposes: None,
            stood: Millis::ZERO,
            tally,
        }
    }

    #[inline]
    pub fn presence(&self) -> Presence {
        self.presence
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        self.is_standing
    }

    pub fn set_presence(&mut self, presence: Presence) {
        (self.presence, self.is_standing) = (presence, presence == Presence::Standing);
    }
}

pub fn stream(seed: u64, number: u64, id: FighterId) -> Stream {
    Stream::new(seed, number, u64::from(id.team) << u16::BITS | u64::from(id.place))
}
