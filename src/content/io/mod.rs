//! Where text comes from (the disk, memory or the bundle), and the errors that point into it.

pub mod bundle;
pub(super) mod encoding;
mod error;
mod files;
mod source;
pub(crate) mod walk;

pub use error::{LoadError, Place, Warning};
pub use files::Files;
pub use source::{Rewrite, SourceOrigin, SourceText};
