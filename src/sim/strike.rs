//! The attacks of this beat, as the systems pass them along.

use bevy_ecs::prelude::*;

use super::Swing;
use super::plan::AttackId;
use super::state::{Actor, Draft};
use crate::rules::damage::Roll;
use crate::rules::dragon::AttackKind;
use crate::rules::units::Hitpoints;

/// One swing. Each system fills in its part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    pub attacker: Actor,
    pub target: Actor,
    pub attack: AttackId,
    pub swing: Swing,
    /// The stat that a dragon's damage comes from.
    pub kind: AttackKind,
    pub progress: Progress,
    /// It is the first of its turn to land.
    pub is_first_to_land: bool,
    /// No other hit of its turn is to come.
    pub closes_turn: bool,
    pub target_reflects: bool,
    pub roll: Roll,
    /// What it took off the target.
    pub dealt: Hitpoints,
    pub working: Draft,
}

/// How far a swing has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Swung,
    /// It only gives its user effects, so it is no attack.
    Unaimed,
    Missed,
    Landed,
    /// It landed, but MUD armour stopped all of it, so it has no on-hit effect.
    Absorbed,
}

/// Every swing of this run of the schedule, in a buffer that is used again and again.
#[derive(Resource, Default)]
pub(super) struct Strikes {
    pub all: Vec<Strike>,
    /// The places of those that passed the hit roll. Asking each strike instead is a coin toss for the
    /// branch predictor, in every system.
    pub hits: Vec<usize>,
}

impl Strikes {
    pub fn landed(&self) -> impl Iterator<Item = &Strike> {
        self.hits.iter().map(|&place| &self.all[place]).filter(|strike| strike.progress == Progress::Landed)
    }
}
