//! The chance of each number of hitpoints, and what a swing does to it.

use std::ops::RangeInclusive;

use crate::analysis::stats::Distribution;
use crate::rules::units::Hitpoints;

/// Chances below this are dropped from the ends of a distribution. What is dropped is counted, as a bound on the error.
const NEGLIGIBLE: f64 = 1e-17;

/// A chance above this cannot vanish in the rounding of a running sum.
const LASTING: f64 = 1e-13;

/// The chances of a span of hitpoints. Outside it there are none.
#[derive(Clone, Debug, Default)]
pub(super) struct HitpointDistribution {
    low: Hitpoints,
    chances: Vec<f64>,
}

impl HitpointDistribution {
    pub fn point(hitpoints: Hitpoints, chance: f64) -> Self {
        Self { low: hitpoints, chances: vec![chance] }
    }

    pub fn len(&self) -> usize {
        self.chances.len()
    }

    pub fn is_empty(&self) -> bool {
        self.chances.is_empty()
    }

    pub fn total(&self) -> f64 {
        self.chances.iter().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Hitpoints, f64)> + '_ {
        (self.low..).zip(self.chances.iter().copied())
    }

    /// Whether any chance in it is small enough to get lost.
    pub fn has_traces(&self) -> bool {
        self.chances.iter().any(|&chance| chance > 0.0 && chance < LASTING)
    }

    fn high(&self) -> Hitpoints {
        self.low + self.chances.len() as i64 - 1
    }

    /// The chances of `low..=high`, for which it grows if it must.
    fn span(&mut self, low: Hitpoints, high: Hitpoints) -> &mut [f64] {
        if self.is_empty() {
            self.low = low;
        } else if low < self.low {
            self.chances.splice(..0, std::iter::repeat_n(0.0, (self.low - low) as usize));
            self.low = low;
        }
        let end = (high - self.low) as usize + 1;
        if end > self.chances.len() {
            self.chances.resize(end, 0.0);
        }
        &mut self.chances[(low - self.low) as usize..end]
    }

    pub fn add(&mut self, hitpoints: Hitpoints, chance: f64) {
        self.span(hitpoints, hitpoints)[0] += chance;
    }

    pub fn absorb(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            let sums = self.span(other.low, other.high());
            sums.iter_mut().zip(&other.chances).for_each(|(sum, chance)| *sum += chance);
        }
    }

    /// A copy of the part of it that lies in `range`.
    pub fn within(&self, range: &RangeInclusive<Hitpoints>) -> Self {
        let (low, high) = (self.low.max(*range.start()), self.high().min(*range.end()));
        if low > high {
            return Self::default();
        }
        Self { low, chances: self.chances[(low - self.low) as usize..=(high - self.low) as usize].to_vec() }
    }

    /// Takes out the part up to and including `hitpoints`.
    pub fn take_up_to(&mut self, hitpoints: Hitpoints) -> Self {
        let count = (hitpoints - self.low + 1).clamp(0, self.len() as i64);
        let taken = Self { low: self.low, chances: self.chances.drain(..count as usize).collect() };
        self.low += count;
        taken
    }

    pub fn heal(&mut self, amount: Hitpoints, max: Hitpoints) {
        self.low += amount;
        if self.high() > max {
            let full = self.chances.drain((max - self.low).max(0) as usize..).sum();
            self.add(max, full);
        }
    }

    /// Drops its negligible ends, and returns what they held.
    pub fn trim(&mut self) -> f64 {
        let end = self.chances.iter().rposition(|&chance| chance >= NEGLIGIBLE).map_or(0, |last| last + 1);
        let dropped: f64 = self.chances.drain(end..).sum();
        let start = self.chances.iter().position(|&chance| chance >= NEGLIGIBLE).unwrap_or(0);
        dropped + self.take_up_to(self.low + start as i64 - 1).total()
    }

    /// What is left after a swing, and the chance that the swing killed.
    ///
    /// A run of equally likely amounts costs one subtraction of running sums a hitpoint, however long it is.
    /// The sums run upwards, which keeps the small chances near death precise.
    pub fn struck(&self, damage: &DamageRuns) -> (Self, f64) {
        let (low, high, mut left, mut killed) = (self.low, self.high(), Self::default(), 0.0);
        let Some((least, most)) = damage.range().filter(|_| !self.is_empty()) else { return (left, killed) };
        // `below[at(h)]` is the chance of fewer than `h` hitpoints, padded so that no run reads past an end.
        let padding = damage.longest();
        let at = |hitpoints: Hitpoints| (hitpoints - low + padding) as usize;
        let mut below = vec![0.0; at(high + padding + 1) + 1];
        let mut total = 0.0;
        for (sum, chance) in below[at(low + 1)..].iter_mut().zip(&self.chances) {
            total += chance;
            *sum = total;
        }
        below[at(high + 1)..].fill(total);
        if high > least {
            left.span((low - most).max(1), high - least);
        }
        for run in &damage.0 {
            let partly: f64 = (run.least.max(low)..=run.most.min(high)).map(|hit| below[at(hit + 1)]).sum();
            let wholly = (run.most - high.max(run.least - 1)).max(0) as f64 * total;
            killed += run.chance * (partly + wholly);
            let (first, last) = ((low - run.most).max(1), high - run.least);
            if first > last {
                continue;
            }
            let sums = left.span(first, last);
            let count = sums.len();
            let upper = &below[at(first + run.most + 1)..][..count];
            let lower = &below[at(first + run.least)..][..count];
            for place in 0..count {
                sums[place] += run.chance * (upper[place] - lower[place]);
            }
        }
        (left, killed)
    }
}

/// A swing's damage, as runs of equally likely amounts. A uniform roll is one run.
#[derive(Clone, Debug, Default)]
pub(super) struct DamageRuns(Vec<DamageRun>);

#[derive(Clone, Copy, Debug)]
struct DamageRun {
    least: Hitpoints,
    most: Hitpoints,
    /// Of each amount.
    chance: f64,
}

impl DamageRuns {
    pub fn of(damage: &Distribution) -> Self {
        // The same chance, summed in another order, can differ in its last bits.
        const SAME: f64 = 1e-14;
        let mut runs: Vec<DamageRun> = Vec::new();
        for (amount, chance) in damage.iter() {
            match runs.last_mut() {
                Some(run) if run.most + 1 == amount && (run.chance - chance).abs() <= SAME * chance => {
                    run.most = amount;
                }
                _ => runs.push(DamageRun { least: amount, most: amount, chance }),
            }
        }
        Self(runs)
    }

    /// The additions that striking `chances` takes.
    pub fn cost(&self, chances: &HitpointDistribution) -> u64 {
        const PASSES_BESIDE_THE_RUNS: u64 = 8;
        let spread = self.range().map_or(0, |(least, most)| most.min(chances.high()) - least).max(0);
        let beside = PASSES_BESIDE_THE_RUNS * (chances.len() as i64 + spread + self.longest()) as u64;
        beside + self.0.len() as u64 * (chances.len() as u64 + 16)
    }

    fn range(&self) -> Option<(Hitpoints, Hitpoints)> {
        Some((self.0.first()?.least, self.0.last()?.most))
    }

    fn longest(&self) -> i64 {
        self.0.iter().map(|run| run.most - run.least + 1).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn striking_by_runs_agrees_with_trying_every_pair() {
        let damage: Distribution =
            [(0, 0.3), (2, 0.1), (3, 0.1), (4, 0.1), (5, 0.05), (9, 0.15), (10, 0.15), (40, 0.05)]
                .into_iter()
                .collect();
        for low in [1, 3, 8, 30, 100] {
            let chances = HitpointDistribution { low, chances: vec![0.1, 0.0, 0.4, 0.2, 0.3] };
            let pairs = chances
                .iter()
                .flat_map(|(had, a)| damage.iter().map(move |(hit, b)| ((had - hit).max(0), a * b)));
            let expected: Distribution = pairs.collect();
            let (left, killed) = chances.struck(&DamageRuns::of(&damage));
            let found: Distribution = left.iter().chain([(0, killed)]).collect();
            for hitpoints in 0..110 {
                assert!((found.chance_of(hitpoints) - expected.chance_of(hitpoints)).abs() < 1e-15, "{low}");
            }
        }
    }

    #[test]
    fn healing_piles_up_at_the_maximum() {
        for (amount, expected) in [(1, vec![(9, 0.5), (10, 0.5)]), (7, vec![(10, 1.0)])] {
            let mut chances = HitpointDistribution { low: 8, chances: vec![0.5, 0.25, 0.25] };
            chances.heal(amount, 10);
            assert_eq!(chances.iter().collect::<Vec<_>>(), expected);
        }
    }
}
