//! What a kill or a cleared dungeon pays.

use bevy_reflect::prelude::*;

use crate::rules::units::*;

/// Gold and loot.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Drops {
    /// The least and the most gold.
    #[reflect(@COUNT)]
    pub gold: (i64, i64),
    /// The chance of one row of `loot`.
    #[reflect(@CHANCE)]
    pub loot_chance: Percent,
    /// The loot table.
    pub loot: Vec<Loot>,
    /// What always drops, such as bones. It has a doubling roll of its own.
    pub always: Vec<Loot>,
}

impl Default for Drops {
    fn default() -> Self {
        Self { gold: (0, 0), loot_chance: Percent::ALL, loot: Vec::new(), always: Vec::new() }
    }
}

/// A row of a loot table.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Loot {
    /// What drops.
    #[reflect(@Required)]
    pub name: String,
    /// The least and the most of it.
    #[reflect(@COUNT)]
    pub count: (i64, i64),
    /// How often it is drawn, against the weights of the other rows.
    #[reflect(@COUNT)]
    pub weight: f64,
}

impl Default for Loot {
    fn default() -> Self {
        Self { name: String::new(), count: (1, 1), weight: 1.0 }
    }
}
