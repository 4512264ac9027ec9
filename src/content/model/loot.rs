//! What a kill or a cleared dungeon pays.

use bevy_reflect::prelude::*;
use smart_default::SmartDefault;

use crate::rules::units::*;

/// Gold and loot.
#[derive(Clone, Debug, PartialEq, Reflect, SmartDefault)]
#[reflect(Default)]
pub struct Drops {
    /// The least and the most gold.
    #[reflect(@COUNT)]
    pub gold: (i64, i64),
    /// The chance of one row of `loot`.
    #[reflect(@CHANCE)]
    #[default(Percent::ALL)]
    pub loot_chance: Percent,
    /// The loot table.
    pub loot: Vec<Loot>,
    /// What always drops, such as bones. It has a doubling roll of its own.
    pub always: Vec<Loot>,
}

/// A row of a loot table.
#[derive(Clone, Debug, PartialEq, Reflect, SmartDefault)]
#[reflect(Default)]
pub struct Loot {
    /// What drops.
    #[reflect(@Required)]
    pub name: String,
    /// The least and the most of it.
    #[reflect(@COUNT)]
    #[default((1, 1))]
    pub count: (i64, i64),
    /// How often it is drawn, against the weights of the other rows.
    #[reflect(@COUNT)]
    #[default(1.0)]
    pub weight: f64,
}
