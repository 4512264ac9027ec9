//! Numbers about a fight: sampled with intervals, or exact where that can be done.
//!
//! Anything long is a [`Job`], which the window slices by frame and a command spreads over threads.

pub mod design;
pub mod exact;
mod hourly;
mod job;
pub mod lints;
mod long_shots;
mod matchup;
pub mod odds;
mod outcomes;
pub mod report;
mod sampler;
pub mod sheet;
pub mod stats;
pub mod survival;
mod terms;
pub mod text;
mod totals;

pub use job::Job;
pub use lints::incomplete_notes;
pub use outcomes::Outcomes;
pub use report::Report;
pub use sampler::{Collector, Enough, PerFight, Sampler};
pub use terms::Terms;
pub use totals::{Notable, Sums, Totals};
