//! How a rule set bends the mechanics that everyone shares. The engine reads these, and never asks whose they are.

use super::trace::{Trace, shown};
use super::units::{Hitpoints, Millis, floor_amount, floor_exact, left_after, pct};

/// The defaults are those of Plain rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub rounding: Rounding,
    /// What the flat figures of its file are multiplied by.
    pub scale: i64,
    /// The least to which modifiers can bring its hitpoints, and its max hit.
    pub least_hitpoints: f64,
    pub least_hit: Hitpoints,
    /// Its times are rounded down to this.
    pub tick: Millis,
    pub shortest_interval: Millis,
    /// Each of its attacks deals one amount, so modifiers to the max hit move the min hit too.
    pub fixed_damage: bool,
    /// Its rules read `all_stats` themselves. Otherwise it is a share of damage and ratings.
    pub reads_all_stats: bool,
    /// Its damage reduction may be below 0, and may have a fraction.
    pub negative_reduction: bool,
    pub fractional_reduction: bool,
    /// An enemy's [`Edge`] counts against it.
    pub meets_edges: bool,
    /// Chances of specials past 100 are scaled down. Otherwise its last specials lose out.
    pub scales_specials: bool,
    /// It rolls to hit even for a special that only helps itself.
    pub always_swings: bool,
    /// The ticks of all its statuses are the same, and at least 1.
    pub equal_ticks: bool,
    /// It makes an attack that is due in the instant in which it falls.
    pub acts_when_fallen: bool,
    pub precedence: Precedence,
    /// What a leader's stun takes off the timer that it restarts.
    pub stun_head_start: Millis,
    /// Swapping an item or its spell restarts its timers.
    pub swaps_interrupt: bool,
    /// After a death it gets up with what it still owns, and its hitpoints divided by this. Otherwise
    /// a new one takes its place.
    pub gets_up: Option<i64>,
    /// `respawn` does not bring it back.
    pub has_one_life: bool,
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            rounding: Rounding::Exact,
            scale: 1,
            least_hitpoints: 1.0,
            least_hit: 0,
            tick: Millis(1),
            shortest_interval: Millis::TICK,
            fixed_damage: false,
            reads_all_stats: false,
            negative_reduction: true,
            fractional_reduction: true,
            meets_edges: false,
            scales_specials: true,
            always_swings: false,
            equal_ticks: false,
            acts_when_fallen: true,
            precedence: Precedence::Together,
            stun_head_start: Millis::ZERO,
            swaps_interrupt: false,
            gets_up: None,
            has_one_life: false,
        }
    }
}

impl Traits {
    /// An attack interval as its rules count it.
    pub fn interval(&self, time: Millis) -> Millis {
        self.on_tick(time).clamp(self.shortest_interval, Millis::MAX)
    }

    pub fn on_tick(&self, time: Millis) -> Millis {
        Millis(time.0 / self.tick.0 * self.tick.0)
    }
}

/// How figures are rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// At each step, as exact arithmetic would.
    Exact,
    /// As f64 does. Between two who round this way, only the final figure of a hit is rounded.
    Float,
}

impl Rounding {
    /// A stat changed by a percentage.
    pub fn changed(self, stat: f64, percent: f64) -> f64 {
        match self {
            Self::Exact => floor_exact(stat * left_after(-percent) / 100.0) as f64,
            Self::Float => pct(stat, percent),
        }
    }
}

/// A place among the attacks of one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    Together,
    Leads,
    /// After any leader in the fight, whose stun therefore cancels its attack.
    Follows,
}

/// What modifiers do to a max hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaxHitChange {
    pub percent: f64,
    pub flat: f64,
    pub rounding: Rounding,
}

impl MaxHitChange {
    #[inline]
    pub fn of(&self, base: Hitpoints, trace: &mut impl Trace) -> Hitpoints {
        let Self { percent, flat, rounding } = *self;
        if percent == 0.0 && flat == 0.0 {
            return base;
        }
        let max_hit = floor_amount(rounding.changed(base as f64, percent) + flat);
        shown!(trace, "max hit", max_hit, "floor({base} × (1 + {percent} / 100)) + {flat}")
    }
}
