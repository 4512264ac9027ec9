//! Estimates with their intervals, and distributions.
//!
//! Whatever is gathered from fights is a sum of integers, so that neither the order of the fights nor the
//! number of threads changes a bit of the result.

mod distribution;
mod histogram;
mod mean;
mod rate;

pub use distribution::{Bin, Distribution, Summary};
pub use histogram::Histogram;
pub use mean::Mean;
pub use rate::Rate;

/// The standard errors on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;
