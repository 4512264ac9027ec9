//! Estimates with their intervals, and distributions.
//!
//! Whatever is gathered from fights is a sum of integers, so that neither the order of the fights nor the
//! number of threads changes a bit of the result.

mod distribution;
mod estimate;
mod histogram;
mod mean;
mod rate;
mod ratio;

pub use distribution::{Bin, Distribution, Summary};
pub use estimate::Estimate;
pub use histogram::Histogram;
pub use mean::Mean;
pub use rate::Rate;
pub use ratio::{Ratio, Unseen, paired_change};

/// The standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// How far an interval reaches from its value, on its longer side.
pub fn margin(value: f64, [low, high]: [f64; 2]) -> f64 {
    (value - low).max(high - value)
}
