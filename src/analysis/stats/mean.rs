//! The mean of whole numbers, and their spread.

/// Sums from which a mean and its spread follow exactly, in whatever order the values came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mean {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Mean {
    pub fn add(&mut self, value: i64) {
        self.merge(&Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// The mean, or 0 of nothing.
    pub fn value(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sample's standard deviation. One value has none.
    pub fn std_dev(&self) -> Option<f64> {
        let count = i128::from(self.count);
        (count > 1).then(|| {
            // Centred in integers first, since f64 would lose a small spread around a large mean.
            let (whole, rest) = (self.sum / count, self.sum % count);
            let centred = self.squares.saturating_sub(whole.saturating_mul(self.sum + rest));
            let deviations = centred as f64 - (rest as f64).powi(2) / count as f64;
            (deviations.max(0.0) / (count - 1) as f64).sqrt()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_spread_survives_around_a_huge_mean() {
        for base in [0, 2_000_000_000_000, -2_000_000_000_000] {
            let mut mean = Mean::default();
            [1, 2, 3, 4].into_iter().for_each(|value| mean.add(base + value));
            assert_eq!(mean.value(), base as f64 + 2.5);
            assert!((mean.std_dev().unwrap() - (5.0_f64 / 3.0).sqrt()).abs() < 1e-12);
        }
    }
}
