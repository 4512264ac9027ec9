//! Writing files so that nothing is lost: all at once or not at all, and never over someone else's change.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_reflect::Typed;

use super::encoding;
use super::error::LoadError;
use super::files::{Files, Origin, Source};
use super::limits::{MAX_FILE_BYTES, MAX_NESTING, MIB};
use super::wording::printable;

/// What to do when saving would replace text that was never loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Refuse,
    Force,
}

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("`{}` has changed on the disk since it was loaded", shown(.0))]
    ChangedOnDisk(PathBuf),
    #[error("`{}` already exists", shown(.0))]
    Exists(PathBuf),
    #[error("`{}` is not a file of yours; save it under a new name", printable(.0))]
    NotAFile(String),
    #[error("the file would be larger than the limit of {} MiB", MAX_FILE_BYTES / MIB)]
    TooLarge,
    #[error("{}", .0.summary())]
    Invalid(#[from] LoadError),
    #[error("cannot write `{}`: {cause}", shown(.path))]
    Io { path: PathBuf, cause: io::Error },
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// Saves `edited` over the file that `source` came from, changing only what differs.
///
/// Returns the file as it now is, which is the `source` for the next save.
pub fn save<T: Default + Typed>(
    source: &Arc<Source>,
    edited: &T,
    overwrite: Overwrite,
) -> Result<Arc<Source>, SaveError> {
    save_text(source, Files::disk().splice(source, edited)?, overwrite)
}

/// Saves `text` over the file that `source` came from, in that file's encoding.
pub fn save_text(source: &Source, text: String, overwrite: Overwrite) -> Result<Arc<Source>, SaveError> {
    let Origin::File(path) = &source.origin else { return Err(SaveError::NotAFile(source.name.clone())) };
    let on_disk = match fs::read(path) {
        Ok(bytes) => Some(bytes),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(SaveError::Io { path: path.clone(), cause }),
    };
    let is_as_loaded = |bytes: &Vec<u8>| encoding::decode(bytes).is_some_and(|text| text == source.text);
    if overwrite == Overwrite::Refuse && !on_disk.as_ref().is_none_or(is_as_loaded) {
        return Err(SaveError::ChangedOnDisk(path.clone()));
    }
    write(path, &encoding::encode_like(&text, &on_disk.unwrap_or_default()))?;
    Ok(Arc::new(Source { text, ..source.clone() }))
}

/// Saves `text` as a new file.
pub fn save_as(path: &Path, text: &str, overwrite: Overwrite) -> Result<(), SaveError> {
    if overwrite == Overwrite::Refuse && path.is_file() {
        return Err(SaveError::Exists(path.to_owned()));
    }
    write(path, text.as_bytes())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(SaveError::TooLarge);
    }
    write_atomically(path, bytes).map_err(|cause| SaveError::Io { path: path.to_owned(), cause })
}

/// Replaces a file's contents in one step, so that a full disk or a kill leaves the old ones whole.
///
/// The file keeps its permissions, and a symbolic link stays one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a terminal has no contents to protect, and must not be replaced by a file.
        Some(it) if !it.is_file() => return fs::write(path, bytes),
        Some(it) if it.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let target = through_links(path)?;
    let folder = Path::new(".").join(target.parent().unwrap_or(&target));
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".fightlab-").make_in(folder, create)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// The file that `path` leads to, which need not exist yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_NESTING {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
