//! Finding the files in the folders that a command is given.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use crate::content::walk::ron_files;

/// The folders whose files are parts of fighters and fights, and cannot be loaded alone.
const PART_SHELVES: [&str; 8] =
    ["items", "food", "spells", "curses", "auroras", "prayers", "passives", "areas"];

/// The shelf of parts that a file is on, going by its folder's name.
pub(super) fn part_shelf(path: &Path) -> Option<&'static str> {
    let folder = path.parent()?.file_name()?;
    PART_SHELVES.into_iter().find(|&shelf| folder == shelf)
}

/// Adds `path`, or the RON files below it that are not hidden.
pub(super) fn find_files(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
    if !path.is_dir() {
        found.push(path.to_owned());
        return Ok(());
    }
    for file in ron_files(path, usize::MAX) {
        found.push(
            file.map_err(|error| Failure::input(format!("cannot read `{}`: {error}", path.display())))?,
        );
    }
    Ok(())
}
