//! A figure with its interval.

use serde::Serialize;

use super::Rate;
use crate::analysis::text::{amount, percent_within};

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

    /// A chance that was worked out but for `error`. Only without an error is a 0 or a 1 certain.
    pub fn worked_out(chance: f64, error: f64) -> Self {
        let (value, slack) =
            (chance.clamp(0.0, 1.0), if error > 0.0 { error.max(f64::EPSILON) } else { 0.0 });
        let ci = match value {
            0.0 => [0.0, slack],
            1.0 => [1.0 - slack, 1.0],
            _ => [value; 2],
        };
        Self { value, ci, fights: 0 }
    }

    pub fn is_exact(self) -> bool {
        self.fights == 0
    }

    pub fn margin(self) -> f64 {
        super::margin(self.value, self.ci)
    }

    /// Whether a share is worth a mention beside another figure. Exact odds leave traces of a chance that are not.
    pub fn is_notable(self) -> bool {
        self.value > if self.is_exact() { 1e-6 } else { 0.0 }
    }

    /// A fraction of 1 as a percentage, which is 0% or 100% only if that is certain.
    pub fn percent(self) -> String {
        percent_within(self.value, self.ci)
    }

    /// An amount with its interval: `209 ± 12`, or `3 (1.2 to 9)` where that is lopsided.
    pub fn amount(self) -> String {
        const LOPSIDED: f64 = 1.25;
        let Self { value, ci: [low, high], .. } = self;
        match self.margin() {
            0.0 => amount(value),
            margin if margin > LOPSIDED * (value - low).min(high - value) => {
                format!("{} ({} to {})", amount(value), amount(low), amount(high))
            }
            margin => format!("{} ± {}", amount(value), amount(margin)),
        }
    }

    /// An interval that is wide enough to stop sampling on.
    pub fn sure_range(self) -> [f64; 2] {
        self.ci.map(|end| self.value + (end - self.value) * Self::CAUTION)
    }

    pub fn times(self, factor: f64) -> Self {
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
