//! Fightlab.

// The layers are open to the binary, the tests and the benchmarks. Only what this file re-exports is
// kept stable.
#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod arena;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod content;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod overlay;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod window;
#[doc(hidden)]
pub mod workbench;
