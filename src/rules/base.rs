//! What a rule set says of a combatant, in terms that belong to no game.

use bevy_reflect::prelude::*;
use serde::Serialize;

use super::attack_type::AttackType;
use super::units::{COUNT, Hitpoints, Millis, Percent};

/// A combatant's stats as its rules give them, before its file's overrides and its modifiers.
pub struct BaseStats {
    pub hitpoints: f64,
    pub attack_interval: Millis,
    /// Added to the interval after percentages.
    pub interval_change: Millis,
    pub damage: (Hitpoints, Hitpoints),
    pub accuracy: Option<f64>,
    pub evasion: Option<[f64; 3]>,
    pub guard: Option<Guard>,
    /// Its chance to break free of a status, in place of the ruling's.
    pub break_free: Option<Percent>,
    /// Its edge over an enemy of each [`AttackType`].
    pub edges: [Edge; 3],
    pub combat_level: Option<i64>,
}

impl BaseStats {
    pub fn new(attack_interval: Millis, damage: (Hitpoints, Hitpoints)) -> Self {
        Self {
            hitpoints: 1.0,
            attack_interval,
            interval_change: Millis::ZERO,
            damage,
            accuracy: None,
            evasion: None,
            guard: None,
            break_free: None,
            edges: [Edge::EVEN; 3],
            combat_level: None,
        }
    }
}

/// Evasion ratings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize)]
#[reflect(Default)]
pub struct Evasion {
    /// Against melee attacks.
    #[reflect(@COUNT)]
    pub melee: i64,
    /// Against ranged attacks.
    #[reflect(@COUNT)]
    pub ranged: i64,
    /// Against magic attacks.
    #[reflect(@COUNT)]
    pub magic: i64,
}

impl Evasion {
    pub fn of(self, attack: AttackType) -> i64 {
        attack.of(self.melee, self.ranged, self.magic)
    }
}

/// The rolls with which a combatant avoids an attack that would hit. One that it does not make has no chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub dodge: Percent,
    pub block: Percent,
}

/// What a match-up multiplies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub damage: f64,
    pub reduction: f64,
}

impl Edge {
    pub const EVEN: Self = Self { damage: 1.0, reduction: 1.0 };
}
