//! Writes an import's files below a folder.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Import;
use crate::content::save::{Overwrite, write_atomically};
use crate::content::wording::{grouped, printable};

/// Why an import was not written.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("`{}` {}", shown(.first), exist(*.others))]
    InTheWay { first: PathBuf, others: usize },
    #[error("cannot write `{}`: {cause}", shown(.path))]
    Io { path: PathBuf, cause: io::Error },
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn exist(others: usize) -> String {
    match others {
        0 => "already exists".to_owned(),
        _ => format!("and {} more already exist", grouped(others as f64)),
    }
}

impl Import {
    /// Writes the files, and gives their number. If one is in the way it writes none, and if a new one fails it
    /// takes the others away, so that the same import can be tried again.
    pub fn write_to(&self, folder: &Path, overwrite: Overwrite) -> Result<usize, FolderError> {
        let placed = self.files.iter().map(|file| (folder.join(&file.path), file));
        let (mut existing, new): (Vec<_>, Vec<_>) =
            placed.partition(|(path, _)| path.symlink_metadata().is_ok());
        existing.retain(|(_, file)| !file.is_starter);
        if let ([(first, _), others @ ..], Overwrite::Refuse) = (&existing[..], overwrite) {
            return Err(FolderError::InTheWay { first: first.clone(), others: others.len() });
        }
        for (made, (path, file)) in new.iter().enumerate() {
            if let Err(cause) = create(path, &file.text) {
                new[..made].iter().for_each(|(path, _)| _ = fs::remove_file(path));
                return Err(FolderError::Io { path: path.clone(), cause });
            }
        }
        for (path, file) in &existing {
            if !fs::read(path).is_ok_and(|old| old == file.text.as_bytes()) {
                write_atomically(path, file.text.as_bytes())
                    .map_err(|cause| FolderError::Io { path: path.clone(), cause })?;
            }
        }
        Ok(new.len() + existing.len())
    }
}

/// Makes a new file, or leaves none. With no old contents to protect, it need not wait for the disk.
fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}
