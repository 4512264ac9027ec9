//! The working of a formula: its steps, with the real terms in them.

use serde::Serialize;

/// One line of a breakdown, such as `top = 3 base + 26 extra + 100 STR / 12 = 37`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    pub name: &'static str,
    pub formula: String,
    pub value: f64,
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {} = {}", self.name, self.formula, (self.value * 10_000.0).round() / 10_000.0)
    }
}

/// Where a formula shows its working. The step is only built if someone reads it.
pub trait Working {
    fn show(&mut self, step: impl FnOnce() -> Step);
}

/// Shows nothing, at no cost.
impl Working for () {
    fn show(&mut self, _: impl FnOnce() -> Step) {}
}

impl Working for Vec<Step> {
    fn show(&mut self, step: impl FnOnce() -> Step) {
        self.push(step());
    }
}

/// Shows to the record, if there is one.
impl Working for Option<&mut Vec<Step>> {
    #[inline]
    fn show(&mut self, step: impl FnOnce() -> Step) {
        // Out of line, so that formatting code stays out of the way.
        #[cold]
        #[inline(never)]
        fn write(record: &mut Vec<Step>, step: impl FnOnce() -> Step) {
            record.push(step());
        }
        if let Some(record) = self {
            write(record, step);
        }
    }
}

/// Evaluates to `$value`, and shows it under `$name` with the formula that the rest formats.
macro_rules! shown {
    ($working:expr, $name:expr, $value:expr, $($formula:tt)+) => {{
        let value = $value;
        $working.show(|| $crate::rules::working::Step {
            name: $name,
            formula: format!($($formula)+),
            value: $crate::rules::working::Figure::figure(value),
        });
        value
    }};
}
pub(crate) use shown;

/// A term without the noise that f64 leaves in its last digits: 100 × 1.15 is 115, not 114.99999999999999.
pub fn tidy(term: f64) -> f64 {
    format!("{term:.13e}").parse().unwrap_or(term)
}

/// `amount`, held to `most`. It is a step only where that changes it.
#[inline]
pub fn capped<T: Figure + PartialOrd>(
    name: &'static str,
    amount: T,
    most: T,
    working: &mut impl Working,
) -> T {
    if amount <= most {
        return amount;
    }
    shown!(working, name, most, "min({}, {})", tidy(amount.figure()), most.figure())
}

/// A number that a [`Step`] can end in.
pub trait Figure: Copy {
    fn figure(self) -> f64;
}

impl Figure for f64 {
    fn figure(self) -> f64 {
        self
    }
}

impl Figure for i64 {
    fn figure(self) -> f64 {
        self as f64
    }
}
