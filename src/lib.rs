//! Fightlab.

// The layers are open to the binary, the tests and the benchmarks. Only what this file re-exports is
// kept stable.
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod arena;
#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod sim;
