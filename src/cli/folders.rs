//! Finding the files in the folders that a command is given.

use std::path::{Path, PathBuf};

use super::Failure;

/// The folders whose files are parts of fighters and fights, and cannot be loaded alone.
const PART_SHELVES: [&str; 8] =
    ["items", "food", "spells", "curses", "auroras", "prayers", "passives", "areas"];

/// The shelf of parts that a file is on, going by its folder's name.
pub(super) fn part_shelf(path: &Path) -> Option<&'static str> {
    let folder = path.parent()?.file_name()?;
    PART_SHELVES.into_iter().find(|&shelf| folder == shelf)
}

/// Adds `path`, or the RON files below it in alphabetical order. It follows no link to a folder.
pub(super) fn find_files(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
    if !path.is_dir() {
        found.push(path.to_owned());
        return Ok(());
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut entries: Vec<_> =
        entries.map_err(|error| Failure::input(format!("cannot read `{}`: {error}", path.display())))?;
    entries.sort();
    for entry in entries {
        if entry.is_dir() && !entry.is_symlink()
            || entry.is_file() && entry.extension().is_some_and(|it| it == "ron")
        {
            find_files(&entry, found)?;
        }
    }
    Ok(())
}
