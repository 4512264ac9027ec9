//! The dice that every formula takes. Rolling them plays a fight, enumerating them gives exact odds,
//! and recording them explains a number, so the three cannot disagree.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::trace::{Trace, TraceStep, shown};
use super::units::Percent;

/// A source of chance. Each throw has a name, for the breakdown.
pub trait Dice: Trace {
    /// A uniform whole number in `low..=high`, or `low` if there is no such range.
    fn roll(&mut self, name: &'static str, low: i64, high: i64) -> i64;

    /// Whether something of this chance happens. A sure thing throws no dice.
    fn chance(&mut self, name: &'static str, chance: Percent) -> bool;

    /// The place of one of `weights`, which are shares of `total`, or `None` for what they leave over.
    /// Weights past the total are never picked.
    fn pick(&mut self, name: &'static str, weights: impl Iterator<Item = f64>, total: f64) -> Option<usize>;
}

/// One combatant's dice for one fight.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// Depends on nothing but its arguments, so any fight of a batch can be replayed alone.
    pub fn new(seed: u64, fight: u64, combatant: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(scramble(scramble(scramble(seed) ^ fight) ^ combatant)))
    }

    /// Dice that roll this stream, and show each throw and step to `trace`.
    #[inline]
    pub fn dice<W: Trace>(&mut self, trace: W) -> Rolled<'_, W> {
        Rolled { rng: &mut self.0, trace }
    }
}

/// SplitMix64's finaliser: neighbouring inputs give unrelated outputs.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// Dice that are really thrown.
pub struct Rolled<'a, W = ()> {
    rng: &'a mut Xoshiro256PlusPlus,
    trace: W,
}

impl<W: Trace> Trace for Rolled<'_, W> {
    #[inline]
    fn show(&mut self, step: impl FnOnce() -> TraceStep) {
        self.trace.show(step);
    }
}

impl<W: Trace> Dice for Rolled<'_, W> {
    #[inline]
    fn roll(&mut self, name: &'static str, low: i64, high: i64) -> i64 {
        let rolled = if high > low { self.rng.random_range(low..=high) } else { low };
        shown!(self, name, rolled, "roll {low} to {}", high.max(low))
    }

    #[inline]
    fn chance(&mut self, name: &'static str, chance: Percent) -> bool {
        if chance.0 <= 0.0 || chance.0 >= 100.0 {
            return chance.0 >= 100.0;
        }
        let rolled = self.rng.random::<f64>() * 100.0;
        let happens = rolled < chance.0;
        shown!(self, name, rolled, "{chance} chance, {}: roll 0 to 100", if happens { "yes" } else { "no" });
        happens
    }

    fn pick(
        &mut self,
        name: &'static str,
        mut weights: impl Iterator<Item = f64>,
        total: f64,
    ) -> Option<usize> {
        let rolled = shown!(self, name, self.rng.random::<f64>() * total, "draw 0 to {total}");
        let mut reached = 0.0;
        weights.position(|weight| {
            reached += weight;
            rolled < reached
        })
    }
}

/// The weights of a [`Dice::pick`] that is made again and again, added up so that their number hardly matters.
#[derive(Debug)]
pub struct CumulativeWeights {
    sums: Vec<f64>,
    total: f64,
}

impl CumulativeWeights {
    pub fn new(weights: impl Iterator<Item = f64>, total: f64) -> Self {
        let mut sum = 0.0;
        let sums = weights.map(|weight| {
            sum += weight;
            sum
        });
        Self { sums: sums.collect(), total }
    }

    pub fn pick(&self, dice: &mut Rolled) -> Option<usize> {
        let rolled = dice.rng.random::<f64>() * self.total;
        Some(self.sums.partition_point(|&sum| sum <= rolled)).filter(|&place| place < self.sums.len())
    }
}

/// A formula has more ways to fall than the caller would pay for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyOutcomes;

/// Runs `formula` once for every way that its dice can fall, and gives `visit` each result with its
/// probability. Stops after `budget` runs.
pub fn enumerate<T>(
    budget: u64,
    mut formula: impl FnMut(&mut Enumerated) -> T,
    mut visit: impl FnMut(T, f64),
) -> Result<(), TooManyOutcomes> {
    let mut dice = Enumerated::default();
    for _ in 0..budget {
        (dice.depth, dice.probability) = (0, 1.0);
        let result = formula(&mut dice);
        if dice.probability > 0.0 {
            visit(result, dice.probability);
        }
        if dice.throws.iter().any(|throw| throw.faces > budget) {
            break;
        }
        if !dice.advance() {
            return Ok(());
        }
    }
    Err(TooManyOutcomes)
}

/// Dice that count through all their faces, like an odometer whose wheels are the throws.
#[derive(Default)]
pub struct Enumerated {
    throws: Vec<Throw>,
    depth: usize,
    probability: f64,
}

struct Throw {
    face: u64,
    faces: u64,
}

impl Enumerated {
    fn face(&mut self, faces: u64) -> u64 {
        if self.depth == self.throws.len() {
            self.throws.push(Throw { face: 0, faces });
        }
        self.depth += 1;
        self.throws[self.depth - 1].face
    }

    fn advance(&mut self) -> bool {
        while let Some(last) = self.throws.last_mut() {
            last.face += 1;
            if last.face < last.faces {
                return true;
            }
            self.throws.pop();
        }
        false
    }
}

impl Trace for Enumerated {
    fn show(&mut self, _: impl FnOnce() -> TraceStep) {}
}

impl Dice for Enumerated {
    fn roll(&mut self, _: &'static str, low: i64, high: i64) -> i64 {
        let faces = (high - low).max(0) as u64 + 1;
        self.probability /= faces as f64;
        low + self.face(faces) as i64
    }

    fn chance(&mut self, _: &'static str, chance: Percent) -> bool {
        if chance.0 <= 0.0 || chance.0 >= 100.0 {
            return chance.0 >= 100.0;
        }
        let happens = self.face(2) == 0;
        self.probability *= if happens { chance.0 } else { 100.0 - chance.0 } / 100.0;
        happens
    }

    fn pick(&mut self, _: &'static str, weights: impl Iterator<Item = f64>, total: f64) -> Option<usize> {
        let chances = pick_chances(weights, total);
        let (place, chance) = chances[self.face(chances.len() as u64) as usize];
        self.probability *= chance;
        place
    }
}

/// Each result that [`Dice::pick`] can give, with its probability.
pub fn pick_chances(weights: impl Iterator<Item = f64>, total: f64) -> Vec<(Option<usize>, f64)> {
    let (mut left, mut chances) = (total, Vec::new());
    for (place, weight) in weights.enumerate() {
        chances.push((Some(place), weight.min(left) / total));
        left -= weight.min(left);
    }
    chances.push((None, if total > 0.0 { left / total } else { 1.0 }));
    chances.retain(|&(_, chance)| chance > 0.0);
    chances
}

/// Every result of `formula` with its probability.
#[cfg(test)]
pub fn odds_of<T: Ord>(formula: impl FnMut(&mut Enumerated) -> T) -> std::collections::BTreeMap<T, f64> {
    let mut odds = std::collections::BTreeMap::new();
    enumerate(10_000_000, formula, |result, probability| *odds.entry(result).or_default() += probability)
        .unwrap();
    odds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_dice_enumerate_to_the_familiar_triangle() {
        let odds = odds_of(|dice| dice.roll("a", 1, 6) + dice.roll("b", 1, 6));
        for sum in 2..=12_i64 {
            assert!((odds[&sum] - (6 - (sum - 7).abs()) as f64 / 36.0).abs() < 1e-12);
        }
    }

    #[test]
    fn weights_past_the_total_are_never_picked() {
        let odds = odds_of(|dice| dice.pick("a", [70.0, 50.0, 10.0].into_iter(), 100.0));
        assert_eq!(odds.into_iter().collect::<Vec<_>>(), [(Some(0), 0.7), (Some(1), 0.3)]);
    }

    #[test]
    fn a_huge_roll_is_refused_after_one_run() {
        let mut runs = 0;
        let result = enumerate(1_000, |dice| dice.roll("a", 0, 1_000_000_000), |_, _| runs += 1);
        assert_eq!((result, runs), (Err(TooManyOutcomes), 1));
    }

    /// Stored replays depend on these draws. If an update of `rand` changes them, keep its old sampling here.
    #[test]
    fn a_stream_draws_what_it_always_has() {
        let mut stream = Stream::new(7, 4_812, 1);
        let mut dice = stream.dice(());
        let rolls = [6, 100, 1_000_000_000].map(|high| dice.roll("a", 1, high));
        let picked = dice.pick("b", std::iter::repeat_n(1.0, 1_000), 1_000.0);
        assert_eq!((rolls, picked), ([3, 40, 272_391_592], Some(681)));
    }
}
