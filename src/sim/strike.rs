//! The attacks of this beat, as the systems pass them along.

use bevy_ecs::prelude::*;

use super::Swing;
use super::plan::AttackId;
use super::state::Actor;
use crate::rules::damage::Roll;
use crate::rules::dragon::AttackKind;
use crate::rules::units::Hitpoints;
use crate::rules::working::Step;

/// One swing. Each system fills in its part.
#[derive(Clone, Debug)]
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
    pub working: Vec<Step>,
}

/// How far a swing has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Swung,
    Missed,
    Landed,
    /// It landed, but MUD armour stopped all of it, so it has no on-hit effect.
    Absorbed,
}

/// Every swing of this run of the schedule, in a buffer that is used again and again.
#[derive(Resource, Default)]
pub(super) struct Strikes(pub Vec<Strike>);

impl Strikes {
    pub fn landed(&self) -> impl Iterator<Item = &Strike> {
        self.0.iter().filter(|strike| strike.progress == Progress::Landed)
    }
}
