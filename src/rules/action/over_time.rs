//! Damage and healing over time: a total that is fixed when a status lands, and shared out over its ticks.

use super::factors::{Factors, scale_by};
use super::mitigation::{Reduction, resist};
use crate::rules::rulings::Rulings;
use crate::rules::sheet::Sheet;
use crate::rules::trace::{Trace, capped, shown};
use crate::rules::units::Hitpoints;

/// An amount over time, as it stands when it lands.
pub struct Lingering {
    pub base: Hitpoints,
    pub cap: Hitpoints,
    pub ticks: u32,
    /// Melvor's way: every tick is the same, and at least 1, whatever they then add up to.
    pub equal_ticks: bool,
}

impl Lingering {
    /// Its damage, given the victim's modifier for this kind of damage and its resistance to it.
    pub fn damage(
        &self,
        [source, victim]: [&Sheet; 2],
        (vulnerability, resistance): (f64, f64),
        rulings: &Rulings,
        trace: &mut impl Trace,
    ) -> Ticks {
        let amplified = Factors::between(source, victim).apply(self.base as f64, trace);
        let felt = scale_by("vulnerability", amplified, vulnerability, trace);
        let amount = capped("cap", felt, self.cap as f64, trace);
        let amount = resist(amount, resistance, source.rounds_late_against(victim), trace);
        let total = Reduction::against(victim, source, rulings).apply(amount, trace);
        // Melvor has no resistances, so its least of 1 does not get past an immunity.
        if resistance >= 100.0 { Ticks { total: 0, count: self.ticks } } else { self.share_out(total, trace) }
    }

    pub fn healing(&self) -> Ticks {
        self.share_out(self.base.min(self.cap), &mut ())
    }

    fn share_out(&self, total: Hitpoints, trace: &mut impl Trace) -> Ticks {
        let count = i64::from(self.ticks);
        if !self.equal_ticks {
            return Ticks { total, count: self.ticks };
        }
        let each = shown!(trace, "each tick", (total / count).max(1), "max(floor({total} / {count}), 1)");
        Ticks { total: each * count, count: self.ticks }
    }
}

/// A total, spread over some ticks as evenly as whole numbers allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticks {
    total: Hitpoints,
    count: u32,
}

impl Ticks {
    /// What tick `number` comes to, counting from 1.
    pub fn at(self, number: u32) -> Hitpoints {
        let so_far = |ticks: u32| self.total * i64::from(ticks) / i64::from(self.count);
        so_far(number) - so_far(number - 1)
    }

    pub fn largest(self) -> Hitpoints {
        self.at(self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_add_up_to_their_total_and_the_last_is_the_largest() {
        for (total, count) in (0..40).flat_map(|total| (1..12).map(move |count| (total, count))) {
            let ticks = Ticks { total, count };
            let each = (1..=count).map(|number| ticks.at(number));
            assert_eq!((each.clone().sum(), each.max()), (total, Some(ticks.largest())));
        }
    }
}
