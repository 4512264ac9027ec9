//! What a fight leaves behind: its events, in words and as JSON, and each fighter's totals.

pub mod describe;
pub mod event;
pub mod json;
pub mod tally;
