//! Saving the user's RON files: as UTF-8, all or none, and never over someone else's change.

use std::path::{Path, PathBuf};

use super::transaction::{Unwritten, write_all};
use crate::content::io::{Files, Rewrite, SourceOrigin};
use crate::content::limits::{MAX_FILE_BYTES, MIB};
use crate::content::wording::printable;

/// What to do when saving would replace text that was never loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Refuse,
    Force,
}

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// It names them all, since forcing replaces them all.
    #[error("{}", changed(.0))]
    ChangedOnDisk(Vec<PathBuf>),
    #[error("`{}` already exists", shown(.0))]
    Exists(PathBuf),
    #[error("`{}` is not a file of yours; save it under a new name", printable(.0))]
    NotAFile(String),
    #[error("the file would be larger than the limit of {} MiB", MAX_FILE_BYTES / MIB)]
    TooLarge,
    #[error(transparent)]
    Unwritten(#[from] Unwritten),
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn changed(paths: &[PathBuf]) -> String {
    let names = paths.iter().map(|path| shown(path)).collect::<Vec<_>>().join("` and `");
    let (has, it_was) = if paths.len() == 1 { ("has", "it was") } else { ("have", "they were") };
    format!("`{names}` {has} changed on the disk since {it_was} loaded")
}

/// Saves each text over the file that its source came from.
pub fn save(rewrites: &[Rewrite], overwrite: Overwrite) -> Result<(), SaveError> {
    let (mut files, mut changed) = (Vec::new(), Vec::new());
    for &(source, text) in rewrites {
        let SourceOrigin::File(path) = &source.origin else {
            return Err(SaveError::NotAFile(source.name.clone()));
        };
        let is_as_loaded =
            || Files::disk().read_text(path, MAX_FILE_BYTES).is_ok_and(|text| text == source.text);
        if overwrite == Overwrite::Refuse && path.exists() && !is_as_loaded() {
            changed.push(path.clone());
        }
        files.push((path.as_path(), text));
    }
    if changed.is_empty() { write(files) } else { Err(SaveError::ChangedOnDisk(changed)) }
}

/// Saves `text` as a new file.
pub fn save_as(path: &Path, text: &str, overwrite: Overwrite) -> Result<(), SaveError> {
    if overwrite == Overwrite::Refuse && path.is_file() {
        return Err(SaveError::Exists(path.to_owned()));
    }
    write(vec![(path, text)])
}

fn write(files: Vec<(&Path, &str)>) -> Result<(), SaveError> {
    if files.iter().any(|(_, text)| text.len() > MAX_FILE_BYTES) {
        return Err(SaveError::TooLarge);
    }
    Ok(write_all(files)?)
}
