//! Whether a fighter can die: a proof that it cannot, a sequence of hits by which it can, or neither.

mod cast;
mod proof;
mod remedy;
mod threats;
mod worst;

pub(super) use cast::kinds;
pub use proof::{Bounds, Doubt, Proof, bounds, cannot_die};
pub use remedy::{Remedy, Safeguard};
pub use worst::{Hits, WorstCase, worst_case};
