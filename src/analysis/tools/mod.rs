//! Tools for designing a monster by saying what it should do.
//!
//! Each is a [`Tool`]: a job that can say at any time what it has found, as a [`Findings`] that the terminal, an
//! SVG file and a panel all draw. Every design that a tool compares is played on the same dice, or solved exactly.

pub mod builds;
pub mod chart;
pub mod check;
pub mod farming;
mod field;
mod findings;
pub mod matrix;
mod measure;
mod measurement;
mod study;
pub mod sweep;
mod terms;
pub mod tune;
pub mod weights;

pub use field::{Field, fighters_of, number_range, stats_of};
pub use findings::{Findings, ShownFight, TableCell, TableRow, Tone, Tool};
pub use measure::FightMeasure;
pub use measurement::Measurement;
pub use study::StudyJob;
pub use terms::FigureTerms;

pub use super::stats::Estimate;
pub use super::task::Task;
use crate::content::PathError;
use crate::sim::PlanError;

/// Why a tool cannot do what it was asked, in a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DesignError(pub String);

impl From<PathError> for DesignError {
    fn from(error: PathError) -> Self {
        Self(error.to_string())
    }
}

impl From<PlanError> for DesignError {
    fn from(error: PlanError) -> Self {
        Self(error.to_string())
    }
}
