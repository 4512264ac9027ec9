//! A text that was read, and where it came from.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::bundle::Bundled;

/// Where a text was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SourceOrigin {
    /// A file on the disk or in memory.
    File(PathBuf),
    Bundled(Bundled),
    /// Text that is no file, such as a link or a value on the command line.
    Typed,
}

/// A text that was read.
#[derive(Clone, PartialEq, Eq)]
pub struct SourceText {
    pub origin: SourceOrigin,
    /// What messages call it.
    pub name: String,
    /// The text, decoded and without a byte order mark.
    pub text: String,
}

impl SourceText {
    pub(crate) fn typed(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { origin: SourceOrigin::Typed, name: name.to_owned(), text: text.to_owned() })
    }

    /// The file's name without its folder and extension.
    pub fn stem(&self) -> Option<&str> {
        match &self.origin {
            SourceOrigin::File(path) => path.file_stem()?.to_str(),
            SourceOrigin::Bundled(bundled) => Some(bundled.name),
            SourceOrigin::Typed => None,
        }
    }
}

impl fmt::Debug for SourceText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A file as it was loaded, and the text that is to take its place.
pub type Rewrite<'a> = (&'a SourceText, &'a str);
