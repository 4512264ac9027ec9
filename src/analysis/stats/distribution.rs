//! A distribution over whole numbers, exact or sampled, and its summary for a report.

use std::collections::BTreeMap;

use serde::Serialize;

/// Rounding can leave a running sum this far short of a share that it reaches in exact arithmetic.
const SLACK: f64 = 1e-12;

/// The chance of each value, in rising order. The chances may add up to less than 1, as the times of a kill
/// do when it may never come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(Vec<(i64, f64)>);

/// Adds up the chances of equal values, and drops values that have none.
impl FromIterator<(i64, f64)> for Distribution {
    fn from_iter<I: IntoIterator<Item = (i64, f64)>>(points: I) -> Self {
        let mut sums = BTreeMap::new();
        for (value, chance) in points.into_iter().filter(|&(_, chance)| chance > 0.0) {
            *sums.entry(value).or_insert(0.0) += chance;
        }
        Self(sums.into_iter().collect())
    }
}

/// An object from each value to its chance.
impl Serialize for Distribution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Distribution {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + '_ {
        self.0.iter().copied()
    }

    /// Its values, with their chances multiplied by `share`: one part of a mix.
    pub fn times(&self, share: f64) -> impl Iterator<Item = (i64, f64)> + '_ {
        self.iter().map(move |(value, chance)| (value, chance * share))
    }

    /// The part of it that lies above `value`.
    pub fn above(&self, value: i64) -> Self {
        Self(self.iter().filter(|&(own, _)| own > value).collect())
    }

    pub fn least(&self) -> Option<i64> {
        self.0.first().map(|&(value, _)| value)
    }

    pub fn most(&self) -> Option<i64> {
        self.0.last().map(|&(value, _)| value)
    }

    pub fn chance_of(&self, value: i64) -> f64 {
        self.0.binary_search_by_key(&value, |&(known, _)| known).map_or(0.0, |place| self.0[place].1)
    }

    /// The sum of the chances.
    pub fn total(&self) -> f64 {
        self.iter().fold(0.0, |sum, (_, chance)| sum + chance)
    }

    /// The mean, given that one of the values comes up.
    pub fn mean(&self) -> Option<f64> {
        self.mean_of(|value| value)
    }

    fn mean_of(&self, measure: impl Fn(f64) -> f64) -> Option<f64> {
        let sum: f64 = self.iter().map(|(value, chance)| measure(value as f64) * chance).sum();
        (!self.0.is_empty()).then(|| sum / self.total())
    }

    /// The least value that is not exceeded in this `share` of the cases.
    pub fn percentile(&self, share: f64) -> Option<i64> {
        let (wanted, mut reached) = (self.total() * (share - SLACK), 0.0);
        let found = self.iter().find(|&(_, chance)| {
            reached += chance;
            reached >= wanted
        });
        found.map(|(value, _)| value).or(self.most())
    }

    /// At most `count` bins. Each holds equally many of the values that can occur, so that fights which end on whole
    /// attack intervals give no false peaks. The outer two also take in the outer 0.05%, and reach as far as that does.
    pub fn bins(&self, count: usize) -> Vec<Bin> {
        const TAIL: f64 = 0.0005;
        let (Some(first), Some(last)) = (self.percentile(TAIL), self.percentile(1.0 - TAIL)) else {
            return Vec::new();
        };
        let inside = self.iter().filter(|&(value, _)| (first..=last).contains(&value));
        let step = inside.fold(0, |step, (value, _)| gcd(step, value - first)).max(1);
        let width = ((last - first) / step / count.max(1) as i64 + 1) * step;
        let mut bins: Vec<_> = (0..=(last - first) / width)
            .map(|place| first + place * width)
            .map(|from| Bin { from: from as f64, to: (from + width - step).min(last) as f64, share: 0.0 })
            .collect();
        for (value, chance) in self.iter() {
            let bin = &mut bins[((value.clamp(first, last) - first) / width) as usize];
            (bin.from, bin.to) = (bin.from.min(value as f64), bin.to.max(value as f64));
            bin.share += chance;
        }
        bins
    }

    /// Its summary as a time in seconds, if it is one in milliseconds.
    pub fn in_seconds(&self) -> Option<Summary> {
        const BINS: usize = 20;
        let mean = self.mean()?;
        let seconds = |millis: i64| millis as f64 / 1000.0;
        let at = |share| self.percentile(share).map(seconds);
        let in_seconds = |bin: Bin| Bin { from: bin.from / 1000.0, to: bin.to / 1000.0, ..bin };
        Some(Summary {
            mean: mean / 1000.0,
            mean_ci: None,
            std_dev: self.mean_of(|value| (value - mean).powi(2))?.sqrt() / 1000.0,
            min: seconds(self.least()?),
            p5: at(0.05)?,
            p25: at(0.25)?,
            median: at(0.5)?,
            p75: at(0.75)?,
            p95: at(0.95)?,
            p99: at(0.99)?,
            max: seconds(self.most()?),
            histogram: self.bins(BINS).into_iter().map(in_seconds).collect(),
        })
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The share of the values from `from` to `to`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    pub from: f64,
    pub to: f64,
    pub share: f64,
}

/// A distribution of times, in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub mean: f64,
    /// The 95% interval of a sampled mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_ci: Option<[f64; 2]>,
    pub std_dev: f64,
    pub min: f64,
    pub p5: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
    pub histogram: Vec<Bin>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_values_that_occur() {
        let die: Distribution = (1..=10).map(|face| (face, 0.1)).collect();
        assert_eq!([0.0, 0.3, 0.31, 0.8, 1.0].map(|share| die.percentile(share).unwrap()), [1, 3, 4, 8, 10]);
        assert_eq!(Distribution::default().percentile(0.5), None);
    }

    #[test]
    fn evenly_spaced_values_give_even_bins() {
        let ends: Distribution = (1..=30).map(|attack| (attack * 2_400, 1.0 / 30.0)).collect();
        let bins = ends.bins(20);
        assert_eq!(bins.len(), 15);
        assert!(bins.iter().all(|bin| (bin.share - 2.0 / 30.0).abs() < 1e-12), "{bins:?}");
        assert_eq!((bins[0].from, bins[0].to), (2_400.0, 4_800.0));
    }
}
