//! A chance that was either worked out or counted.

use std::fmt;

use serde::Serialize;

use crate::analysis::stats::Rate;
use crate::analysis::text::percent;

/// How a figure was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Exact,
    Sampled,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exact => "exact",
            Self::Sampled => "sampled",
        })
    }
}

/// A fraction of 1, with how well it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    /// The solver drops what is negligible, and a 0 or a 1 is certain only if it has dropped nothing.
    Exact {
        value: f64,
        is_certain: bool,
    },
    Sampled(Rate),
}

impl Chance {
    pub fn value(self) -> f64 {
        match self {
            Self::Exact { value, .. } => value,
            Self::Sampled(rate) => rate.value(),
        }
    }

    /// The 95% interval. An exact chance is both of its ends.
    pub fn interval(self) -> [f64; 2] {
        match self {
            Self::Exact { value, .. } => [value; 2],
            Self::Sampled(rate) => rate.interval(),
        }
    }

    /// Without its interval, but never a sampled 0% or 100%.
    pub fn brief(self) -> String {
        let [low, high] = self.interval();
        match self {
            Self::Sampled(Rate { count: 0, .. }) => format!("under {}", percent(high)),
            Self::Sampled(Rate { count, trials }) if count == trials => format!("over {}", percent(low)),
            Self::Sampled(rate) => percent(rate.value()),
            Self::Exact { .. } => self.to_string(),
        }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(self) -> f64 {
        match self {
            Self::Exact { .. } => 0.0,
            Self::Sampled(rate) => rate.margin(),
        }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact { value, is_certain: true } => f.write_str(&percent(value)),
            Self::Exact { value, .. } => f.write_str(&percent(value.clamp(f64::EPSILON, 1.0 - f64::EPSILON))),
            Self::Sampled(rate) => rate.fmt(f),
        }
    }
}
