//! Turns other people's data into RON files: Melvor Idle's game files, and bestiary spreadsheets.
//!
//! Both importers take bytes and give named texts, a small piece at a time, so they run in a browser too. The
//! caller decides where the texts go: into a `folder`, or into an `archive`.

mod archive;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod melvor;
mod sheet;
mod stems;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderError;
pub use melvor::{MAX_JSON_BYTES, Melvor};
pub use sheet::{Csv, to_csv};

use super::bundle::CREATURES;
use super::limits::MIB;
use super::wording::{grouped, printable};
use super::{Files, encoding};

/// Imports Melvor's data files, given in any order.
pub fn melvor(inputs: &[Input]) -> Result<Import, ImportError> {
    Melvor::new(inputs.to_vec()).finish()
}

/// Imports a bestiary sheet. Names in its cells, such as those of items, are looked up in `files`.
pub fn csv(input: &Input, files: &Files) -> Result<Import, ImportError> {
    Csv::new(input, files.clone())?.finish()
}

/// An import that is under way.
pub trait Importer: Send + Sync {
    /// Reads one file, entry or row. The last call gives the result, and none may follow it.
    fn advance(&mut self) -> Result<Option<Import>, ImportError>;

    /// About how much of it is done, from 0 to 1.
    fn progress(&self) -> f64;

    /// Does all that is left.
    fn finish(&mut self) -> Result<Import, ImportError> {
        loop {
            if let Some(import) = self.advance()? {
                return Ok(import);
            }
        }
    }
}

/// A file to import.
#[derive(Clone)]
pub struct Input {
    /// What messages call it.
    pub name: String,
    bytes: Arc<[u8]>,
}

impl Input {
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self { name: name.into(), bytes: bytes.as_ref().into() }
    }

    /// A file, or enough of it for an importer to tell that it is past its limit.
    pub fn read(files: &Files, path: &Path) -> Result<Self, ImportError> {
        let bytes = files.read_bytes(path, MAX_JSON_BYTES + 1);
        Ok(Self::new(path.display().to_string(), bytes.map_err(|error| ImportError::new([error.summary()]))?))
    }

    /// Its text, in whichever encoding it was saved.
    fn text(&self, limit: usize) -> Result<String, ImportError> {
        if self.bytes.len() > limit {
            return Err(self.refused(format!("it is larger than the limit of {} MiB", limit / MIB)));
        }
        encoding::decode(&self.bytes).ok_or_else(|| self.refused("it is not text; save it in UTF-8"))
    }

    /// A warning that its encoding had to be guessed, since a few letters may not be enough to go by.
    fn encoding_doubt(&self) -> Option<String> {
        let guessed = encoding::guess(&self.bytes)?.name();
        Some(format!(
            "`{}` was read as {guessed}; if a name looks wrong, save it as \"CSV UTF-8\"",
            self.name
        ))
    }

    fn refused(&self, why: impl std::fmt::Display) -> ImportError {
        ImportError::new([format!("cannot import `{}`: {why}", self.name)])
    }
}

/// Why nothing was imported: one line for each fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .faults.join("\n"))]
pub struct ImportError {
    faults: Vec<String>,
    /// The files are sound, but need another beside them.
    pub lacks_companion: bool,
}

impl ImportError {
    fn new(faults: impl IntoIterator<Item = String>) -> Self {
        Self { faults: faults.into_iter().map(|fault| printable(&fault)).collect(), lacks_companion: false }
    }
}

/// One file that an import made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// Where it goes, below the folder of the import. Never an absolute path, and never with a `..`.
    pub path: PathBuf,
    /// The kind of thing that it holds, as the shelf that such things are looked up on.
    pub shelf: &'static str,
    /// What that thing is called.
    pub name: String,
    pub text: String,
    /// What it leaves out that could change a fight.
    pub incomplete: Vec<String>,
    /// What it leaves out that could not.
    pub asides: Vec<String>,
    /// It is a starting point for the user to edit, so a later import leaves it alone.
    pub is_starter: bool,
}

/// The result of an import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub files: Vec<Imported>,
    /// What the input has that no file stands for.
    pub left_out: Vec<String>,
    /// What the user should act on.
    pub warnings: Vec<String>,
}

impl Import {
    /// The files of one shelf.
    pub fn shelf(&self, shelf: &str) -> impl Iterator<Item = &Imported> {
        self.files.iter().filter(move |file| file.shelf == shelf && !file.is_starter)
    }

    /// Holds every file in `files`, as if it had been written to `folder`.
    pub fn insert_into(&self, files: &mut Files, folder: &Path) {
        for file in &self.files {
            files.insert(folder.join(&file.path), &file.text);
        }
    }

    /// How many of each kind there are, such as `172 creatures (169 complete)`.
    pub fn counts(&self) -> Vec<String> {
        let mut shelves: Vec<_> = self.files.iter().filter(|it| !it.is_starter).map(|it| it.shelf).collect();
        shelves.dedup();
        let count = |shelf: &str| {
            let all = self.shelf(shelf).count();
            let complete = self.shelf(shelf).filter(|file| file.incomplete.is_empty()).count();
            let kind = match (shelf, all) {
                ("food", 1) => "food",
                ("food", _) => "foods",
                (_, 1) => shelf.trim_end_matches('s'),
                _ => shelf,
            };
            let share = if complete < all {
                format!(" ({} complete)", grouped(complete as f64))
            } else {
                String::new()
            };
            format!("{} {kind}{share}", grouped(all as f64))
        };
        shelves.into_iter().map(count).collect()
    }

    /// What came through, and everything that did not.
    pub fn summary(&self) -> String {
        let mut summary = format!("Imported {}.\n", self.counts().join(", "));
        let mut section = |title: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                _ = writeln!(summary, "\n{title}");
                lines.iter().for_each(|line| _ = writeln!(summary, "  {}", printable(line)));
            }
        };
        let gaps = |creatures: bool| {
            let files = self
                .files
                .iter()
                .filter(|it| (it.shelf == CREATURES) == creatures && !it.incomplete.is_empty());
            files
                .map(|it| format!("{} ({}): {}", it.name, it.path.display(), it.incomplete.join("; ")))
                .collect()
        };
        section("Incomplete creatures:", gaps(true));
        section("Other incomplete files:", gaps(false));
        let mut asides = BTreeMap::<&str, usize>::new();
        for aside in self.files.iter().flat_map(|file| &file.asides) {
            *asides.entry(aside).or_default() += 1;
        }
        let asides: Vec<_> = asides.into_iter().map(|(aside, files)| format!("{aside} ({files})")).collect();
        section(
            "Kept only as comments, since they decide no fight (with the number of files):",
            asides.chunks(3).map(|line| line.join(", ")).collect(),
        );
        section("Not imported:", self.left_out.clone());
        summary
    }
}

/// `text` as a comment line of a RON file, from which nothing in it can escape.
fn comment(text: &str) -> String {
    format!("// {}\n", printable(text))
}
