//! Counting values in memory that does not grow with their number.

use std::collections::BTreeMap;

use super::Distribution;

/// The most bins. Fights end on a few attack times, so most never need more and are counted exactly.
const MOST_BINS: usize = 4_096;

/// Counts of whole numbers, in the narrowest bins of which no more than [`MOST_BINS`] are in use.
/// That width depends on the values alone and not on their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// A bin is 2 to this power wide.
    shift: u32,
    bins: BTreeMap<i64, Bucket>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bucket {
    count: u64,
    least: i64,
    most: i64,
}

impl Histogram {
    pub fn add(&mut self, value: i64) {
        self.put(Bucket { count: 1, least: value, most: value });
        self.fit();
    }

    pub fn merge(&mut self, other: &Self) {
        while self.shift < other.shift {
            self.widen();
        }
        other.bins.values().for_each(|&bin| self.put(bin));
        self.fit();
    }

    /// The share of each value. A wide bin stands at values that did occur, so the extremes are exact.
    pub fn distribution(&self) -> Distribution {
        let total = self.bins.values().map(|bin| bin.count).sum::<u64>() as f64;
        let ends = self.bins.values().flat_map(|bin| {
            let upper = bin.count / 2;
            [(bin.least, bin.count - upper), (bin.most, upper)]
        });
        let counts: Distribution = ends.map(|(value, count)| (value, count as f64)).collect();
        counts.iter().map(|(value, count)| (value, count / total)).collect()
    }

    fn put(&mut self, bin: Bucket) {
        self.bins
            .entry(bin.least >> self.shift)
            .and_modify(|known| {
                known.count += bin.count;
                (known.least, known.most) = (known.least.min(bin.least), known.most.max(bin.most));
            })
            .or_insert(bin);
    }

    fn fit(&mut self) {
        while self.bins.len() > MOST_BINS {
            self.widen();
        }
    }

    fn widen(&mut self) {
        self.shift += 1;
        std::mem::take(&mut self.bins).into_values().for_each(|bin| self.put(bin));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl Iterator<Item = i64>) -> Histogram {
        let mut histogram = Histogram::default();
        values.for_each(|value| histogram.add(value));
        histogram
    }

    #[test]
    fn many_distinct_values_take_bounded_memory_and_keep_their_percentiles() {
        let histogram = of(1..=100_000);
        assert!(histogram.bins.len() <= MOST_BINS);
        let spread = histogram.distribution();
        assert_eq!((spread.least(), spread.most()), (Some(1), Some(100_000)));
        assert!((spread.percentile(0.95).unwrap() - 95_000).abs() <= 100_000 / 2_048);
    }

    #[test]
    fn the_order_and_the_grouping_of_values_change_nothing() {
        let mut merged = of((0..100).rev());
        merged.merge(&of((100..20_000).rev()));
        assert_eq!(merged, of(0..20_000));
    }
}
