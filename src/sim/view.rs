//! A snapshot of a fighter, for whoever draws or inspects it.

use std::sync::Arc;

use super::{NameId, Swing, Who};
use crate::content::model::{Combatant, FighterId, StatusKind};
use crate::rules::mud::Stage;
use crate::rules::units::{Hitpoints, Millis};

/// A fighter as it stands. Times are on the fight's clock.
#[derive(Clone, Debug, Default)]
pub struct FighterView {
    pub who: Who,
    pub id: FighterId,
    pub name: Arc<str>,
    /// Its file, with the edits so far. A `Set` edit makes it another `Arc`.
    pub combatant: Arc<Combatant>,
    pub presence: Presence,
    pub hitpoints: Hitpoints,
    pub max_hitpoints: Hitpoints,
    pub barrier: Hitpoints,
    pub max_barrier: Hitpoints,
    pub target: Option<Who>,
    /// When its attack timer started and when it fires, if it is running.
    pub windup: Option<(Millis, Millis)>,
    /// The attack that it is winding up. A dragon picks among its own only as it strikes.
    pub next_swing: Swing,
    pub statuses: Vec<StatusView>,
    /// Its MUD weapon, if it has one, and then its armour.
    pub gear: Vec<GearView>,
    /// Its food, and then the supplies of which its file gives a stock.
    pub stocks: Vec<StockView>,
    /// Perks that do not count now.
    pub inactive_perks: Vec<NameId>,
    /// When it can reflect, if it reflects at all.
    pub reflect_ready: Option<Millis>,
    pub next_regeneration: Option<Millis>,
    pub next_summon: Option<Millis>,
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

/// An active status.
#[derive(Clone, Copy, Debug)]
pub struct StatusView {
    pub name: NameId,
    pub kind: StatusKind,
    pub source: Who,
    pub stacks: u32,
    pub turns_left: Option<u32>,
    pub ends: Option<Millis>,
}

/// A weapon or a piece of armour.
#[derive(Clone, Copy, Debug)]
pub struct GearView {
    pub name: NameId,
    pub wear: i64,
    pub stage: Stage,
}

/// A food or supply.
#[derive(Clone, Copy, Debug)]
pub struct StockView {
    pub name: NameId,
    pub is_food: bool,
    /// `None` is unlimited.
    pub left: Option<i64>,
}
