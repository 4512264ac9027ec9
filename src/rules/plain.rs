//! Plain rules: numbers taken as written.

use bevy_reflect::prelude::*;

use super::units::{AMOUNT, CHANCE, Millis, Percent, Required};

/// The time between attacks when a file gives none.
pub const DEFAULT_INTERVAL: Millis = Millis(2_000);

/// An attacker whose numbers are given directly.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Default)]
pub struct Plain {
    /// The least and the most damage of a hit. Every value between is as likely.
    #[reflect(@AMOUNT, @Required)]
    pub damage: (i64, i64),
    /// The chance that an attack hits.
    #[reflect(@CHANCE)]
    pub hit_chance: Percent,
    /// The element of its attacks, which the target may resist.
    pub element: Option<String>,
}

impl Default for Plain {
    fn default() -> Self {
        Self { damage: (0, 0), hit_chance: Percent::ALL, element: None }
    }
}
