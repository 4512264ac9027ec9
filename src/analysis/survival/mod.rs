//! Whether a fighter can die: a proof that it cannot, a sequence of hits by which it can, or neither.

mod cast;
mod death;
mod proof;
mod quick_death;
mod remedy;
mod threats;

pub(super) use cast::kinds;
pub(super) use death::Replay;
pub use death::{Death, Hits};
pub use proof::{Bounds, Doubt, Proof, bounds, cannot_die};
pub use quick_death::quick_death;
pub use remedy::{Remedy, Safeguard, Threshold};
