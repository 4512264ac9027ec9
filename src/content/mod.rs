//! The file format: its types, and loading, changing, writing and sharing them.
//!
//! Text goes in through `files` (bytes to text), `scan` and `parse` (text to a `syntax` tree), `read` and
//! `bases` (a tree onto a value) and `load` (the checks). It comes out through `write` (a new file) or `splice`
//! (the user's own), and goes to the disk through `preview`, `save` and `transaction`.
//! None of these knows a field by heart: they all follow `schema`, which reflects on `model`.

mod address;
mod bases;
pub mod bundle;
mod encoding;
mod error;
mod files;
mod home;
pub mod import;
mod layout;
pub(crate) mod limits;
pub mod link;
mod load;
pub mod model;
mod number;
mod parse;
pub mod path;
mod pictures;
mod preview;
mod read;
pub mod reflected;
mod route;
mod rows;
#[cfg(not(target_arch = "wasm32"))]
pub mod save;
mod scan;
pub mod schema;
mod splice;
pub mod starter;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub mod transaction;
pub(crate) mod walk;
pub(crate) mod wording;
mod write;

pub use error::{LoadError, Place, Warning};
pub use files::{Files, Origin, Source};
pub use home::Home;
pub use load::{Content, Loaded, load, load_combatant, load_fight, load_text};
pub use model::*;
pub use path::PathError;
pub use preview::Rewrite;
pub use write::{to_compact_ron, to_ron};
