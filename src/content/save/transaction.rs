//! Writing any number of files, all or none. Everything that Fightlab puts on a disk goes through here.
//!
//! Each file is first written whole in a hidden folder beside its place, so that a full disk or a kill changes
//! nothing. Then each is renamed into place, and a new folder is one rename with all that it holds. No system makes
//! several renames one step, so a mark lies in their folders meanwhile, and nothing there loads while it does.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::content::io::walk::UNFINISHED;
use crate::content::limits::MAX_NESTING;
use crate::content::wording::printable;

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write `{}`: {cause}; nothing was changed", printable(&.path.display().to_string()))]
pub struct Unwritten {
    path: PathBuf,
    cause: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Unwritten {
    move |cause| Unwritten { path: path.to_owned(), cause }
}

/// Gives each file its text, and makes the folders that are missing.
///
/// A file keeps its permissions, and a symbolic link stays one.
pub fn write_all<'t>(files: impl IntoIterator<Item = (impl AsRef<Path>, &'t str)>) -> Result<(), Unwritten> {
    let mut transaction = Transaction::default();
    for (path, text) in files {
        transaction.stage(path.as_ref(), text).map_err(at(path.as_ref()))?;
    }
    transaction.commit()
}

#[derive(Default)]
struct Transaction {
    /// The hidden folder within each folder that is written to. It goes when this is dropped.
    stages: BTreeMap<PathBuf, TempDir>,
    /// By the file or the new folder that each puts in place.
    moves: BTreeMap<PathBuf, Move>,
}

struct Move {
    draft: PathBuf,
    /// A second name for the file that it replaces.
    backup: Option<PathBuf>,
}

impl Transaction {
    fn stage(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        // A pipe or a terminal has no contents to protect, and must not be replaced by a file.
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, text);
        }
        let (folder, rest) = split_at_last_folder(&through_links(path)?)?;
        let has_text = |path: &Path| fs::read(path).is_ok_and(|held| held == text.as_bytes());
        if has_text(path) {
            return Ok(());
        }
        if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let stage = match self.stages.entry(folder.clone()) {
            Entry::Occupied(stage) => stage.into_mut(),
            Entry::Vacant(room) => {
                room.insert(tempfile::Builder::new().prefix(".fightlab-").tempdir_in(&folder)?)
            }
        };
        let [new, old] = ["new", "old"].map(|side| stage.path().join(side));
        let draft = new.join(&rest);
        // One file may be named twice.
        if has_text(&draft) {
            return Ok(());
        }
        fs::create_dir_all(draft.parent().unwrap_or(&new))?;
        let mut file = fs::File::create_new(&draft)?;
        existing.iter().try_for_each(|existing| file.set_permissions(existing.permissions()))?;
        file.write_all(text.as_bytes())?;
        let backup = existing.map(|_| old.join(&rest));
        if let Some(backup) = &backup {
            // Only old contents are worth waiting for the disk. Some disks have no hard links.
            file.sync_all()?;
            fs::create_dir_all(&old)?;
            let original = folder.join(&rest);
            fs::hard_link(&original, backup).or_else(|_| fs::copy(&original, backup).map(drop))?;
        }
        let top = rest.iter().next().unwrap_or_default();
        self.moves.insert(folder.join(top), Move { draft: new.join(top), backup });
        Ok(())
    }

    fn commit(self) -> Result<(), Unwritten> {
        let marks = self.stages.keys().map(|folder| folder.join(UNFINISHED));
        let marks: Vec<_> = marks.filter(|mark| self.moves.len() > 1 && !mark.exists()).collect();
        let names_beside = |mark: &PathBuf| -> String {
            let places = self.moves.keys().filter(|place| place.parent() == mark.parent());
            places.map(|place| format!("{}\n", place.file_name().unwrap_or_default().display())).collect()
        };
        let marked = marks.iter().try_for_each(|mark| fs::write(mark, names_beside(mark)).map_err(at(mark)));
        let moved = marked.and_then(|()| self.move_all());
        marks.iter().for_each(|mark| _ = fs::remove_file(mark));
        moved
    }

    /// Makes every move, or takes back those before the one that fails.
    fn move_all(&self) -> Result<(), Unwritten> {
        for (done, (place, Move { draft, .. })) in self.moves.iter().enumerate() {
            if let Err(cause) = fs::rename(draft, place) {
                for (place, Move { draft, backup }) in self.moves.iter().take(done) {
                    _ = backup
                        .as_ref()
                        .map_or_else(|| fs::rename(place, draft), |old| fs::rename(old, place));
                }
                return Err(at(place)(cause));
            }
        }
        Ok(())
    }
}

/// The file that `path` leads to, which need not exist yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_NESTING {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(&path).join(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The last folder on the way to `file` that exists, and the rest of the way.
fn split_at_last_folder(file: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let folder = file.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok()).unwrap_or(file);
    let is_downward = |rest: &&Path| rest.components().all(|step| matches!(step, Component::Normal(_)));
    let rest = file.strip_prefix(folder).ok().filter(is_downward).ok_or(io::ErrorKind::NotFound)?;
    Ok((folder.canonicalize()?, rest.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["a.ron", "b/b.ron", "c.ron"].map(|name| folder.path().join(name));
        fs::write(&old, "mine").unwrap();
        let mut transaction = Transaction::default();
        [&old, &new, &blocked].iter().for_each(|path| transaction.stage(path, "theirs").unwrap());
        fs::create_dir(&blocked).unwrap();
        assert!(transaction.commit().unwrap_err().to_string().contains("c.ron"));
        assert_eq!(fs::read_to_string(old).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
