//! Playing many fights, and the statistics that are gathered from them.

mod hourly;
mod outcomes;
mod rare_chances;
mod report;
mod sampler;
mod totals;

pub use hourly::Hourly;
pub(super) use hourly::{LargestDrops, MILLIS_IN_AN_HOUR};
pub use outcomes::OutcomeCounts;
pub use report::{ByName, FighterReport, NotableFights, Report};
pub use sampler::{Collector, Enough, Sampler};
pub use totals::{Notable, Totals};
pub(super) use totals::{is_farming, time_counted};
