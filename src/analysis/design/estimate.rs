//! A figure with its interval, and the sums from which a ratio of two totals gets one.

use serde::Serialize;

use crate::analysis::stats::{Rate, Z_95};

/// A figure, and the 95% interval of a sampled one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub ci: [f64; 2],
    /// The fights behind it. An exact figure has none.
    pub fights: u64,
}

impl Estimate {
    /// Looking again as a sample grows gives chance many tries, so a verdict takes 3.3 standard errors.
    const CAUTION: f64 = 1.7;

    pub fn exact(value: f64) -> Self {
        Self { value, ci: [value; 2], fights: 0 }
    }

    pub(super) fn around(value: f64, margin: f64, fights: u64) -> Self {
        Self { value, ci: [value - margin, value + margin], fights }
    }

    pub fn is_exact(self) -> bool {
        self.fights == 0
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(self) -> f64 {
        (self.value - self.ci[0]).max(self.ci[1] - self.value)
    }

    /// An interval that is wide enough to stop sampling on.
    pub(super) fn sure_range(self) -> [f64; 2] {
        self.ci.map(|end| self.value + (end - self.value) * Self::CAUTION)
    }

    pub(super) fn times(self, factor: f64) -> Self {
        // Adding zero turns -0 into 0.
        let [a, b] = self.ci.map(|end| end * factor + 0.0);
        Self { value: self.value * factor + 0.0, ci: [a.min(b), a.max(b)], ..self }
    }
}

impl From<Rate> for Estimate {
    fn from(rate: Rate) -> Self {
        Self { value: rate.value(), ci: rate.interval(), fights: rate.trials }
    }
}

/// One total over another, such as food over kills. The sums are whole, so the fights' order changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ratio {
    fights: u64,
    /// Of x, y, x², xy and y².
    sums: [i128; 5],
}

impl Ratio {
    pub fn add(&mut self, [x, y]: [i64; 2]) {
        let (x, y) = (i128::from(x), i128::from(y));
        self.merge(&Self { fights: 1, sums: [x, y, x * x, x * y, y * y] });
    }

    pub fn merge(&mut self, other: &Self) {
        self.fights += other.fights;
        self.sums.iter_mut().zip(other.sums).for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }

    /// The ratio, with its interval by the delta method. There is none while the divisor is 0.
    /// Where the dividend `is_count` of events, none in the sample still leaves room for a few.
    pub fn estimate(&self, is_count: bool) -> Option<Estimate> {
        let ([x, y, xx, xy, yy], fights) = (self.sums.map(|sum| sum as f64), self.fights as f64);
        let ratio = (y > 0.0).then(|| x / y)?;
        let residuals = (xx - 2.0 * ratio * xy + ratio * ratio * yy).max(0.0);
        let spread = (residuals * fights / (fights - 1.0).max(1.0)).sqrt();
        let margin = if is_count && x == 0.0 { Z_95 * Z_95 } else { Z_95 * spread } / y;
        Some(Estimate { value: ratio, ci: [(ratio - margin).max(0.0), ratio + margin], fights: self.fights })
    }
}

/// How far a ratio moves between two samples on the same dice, each a list of the terms of its fights.
/// Luck that both share cancels, so the interval is tighter than either's own.
pub(super) fn paired_change(before: &[[i64; 2]], after: &[[i64; 2]]) -> Option<Estimate> {
    /// The ratio, and how far each fight pulls it.
    fn pulls(terms: &[[i64; 2]]) -> Option<(f64, impl Iterator<Item = f64>)> {
        let [x, y] = [0, 1].map(|side| terms.iter().map(|terms| terms[side] as f64).sum::<f64>());
        let ratio = (y > 0.0).then(|| x / y)?;
        Some((ratio, terms.iter().map(move |terms| (terms[0] as f64 - ratio * terms[1] as f64) / y)))
    }
    let fights = before.len().min(after.len());
    let ((old, old_pulls), (new, new_pulls)) = (pulls(&before[..fights])?, pulls(&after[..fights])?);
    let squares: f64 = old_pulls.zip(new_pulls).map(|(old, new)| (new - old) * (new - old)).sum();
    let variance = squares * fights as f64 / (fights - 1).max(1) as f64;
    Some(Estimate::around(new - old, Z_95 * variance.sqrt(), fights as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_over_ones_has_the_interval_of_a_mean() {
        let mut ratio = Ratio::default();
        [12, 14, 14, 14, 15, 15, 17, 19].into_iter().for_each(|value| ratio.add([value, 1]));
        let estimate = ratio.estimate(false).unwrap();
        assert_eq!(estimate.value, 15.0);
        assert!((estimate.margin() - Z_95 * (32.0_f64 / 7.0 / 8.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn luck_that_both_samples_share_leaves_no_doubt() {
        let change = paired_change(&[[10, 1], [90, 1]], &[[13, 1], [93, 1]]).unwrap();
        assert_eq!((change.value, change.ci), (3.0, [3.0, 3.0]));
    }
}
