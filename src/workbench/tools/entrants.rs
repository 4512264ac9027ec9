//! Gathering many combatants for the matrix: from RON files, a folder, a bestiary sheet or Melvor's data.

use std::path::{Path, PathBuf};

use crate::analysis::lints::lints_alone;
use crate::content::bundle::CREATURES;
use crate::content::import::{self, ImportResult, Input};
use crate::content::{Combatant, Content, Files};
use crate::workbench::Workbench;

/// Where imported files are kept, in memory, while they are loaded.
const IMPORT_FOLDER: &str = "imported";

impl Workbench {
    /// Makes the combatants in these files and folders the entrants of the matrix.
    pub fn load_entrants(&mut self, paths: &[PathBuf]) {
        match entrants(&self.host.files(), paths) {
            Ok(entrants) if entrants.is_empty() => self.warn("There is no combatant there."),
            Ok(entrants) => {
                let mut lints: Vec<_> = entrants.iter().flat_map(lints_alone).collect();
                lints.sort_by_key(|lint| std::cmp::Reverse(lint.severity));
                self.warn_of_first(
                    "Warning: ",
                    &lints.into_iter().map(|lint| lint.message).collect::<Vec<_>>(),
                );
                self.tools.entrants = entrants;
            }
            Err(fault) => self.fault = Some(fault),
        }
    }
}

fn entrants(files: &Files, paths: &[PathBuf]) -> Result<Vec<Combatant>, String> {
    let (mut entrants, mut game_data) = (Vec::new(), Vec::new());
    let read = |path: &Path| Input::read(files, path).map_err(|error| format!("error: {error}"));
    for path in paths {
        match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
            Some("json") => game_data.push(read(path)?),
            Some("csv") => entrants.extend(creatures_of(import::csv(&read(path)?, files))?),
            _ => {
                // An import keeps its monsters on a shelf of their own.
                let inside = [files.listing(path), files.listing(&path.join(CREATURES))].concat();
                let paths = if inside.is_empty() { vec![path.clone()] } else { inside };
                entrants.extend(combatants_in(files, paths)?);
            }
        }
    }
    if !game_data.is_empty() {
        entrants.extend(creatures_of(import::melvor(&game_data))?);
    }
    Ok(entrants)
}

fn creatures_of(import: Result<ImportResult, import::ImportError>) -> Result<Vec<Combatant>, String> {
    let (import, mut files) = (import.map_err(|error| format!("error: {error}"))?, Files::none());
    import.insert_into(&mut files, Path::new(IMPORT_FOLDER));
    combatants_in(&files, import.shelf(CREATURES).map(|file| Path::new(IMPORT_FOLDER).join(&file.path)))
}

/// Scenarios among the files are passed over.
fn combatants_in(files: &Files, paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<Combatant>, String> {
    let mut combatants = Vec::new();
    for path in paths {
        let loaded = files.load(&path.to_string_lossy()).map_err(|error| error.to_string())?;
        if let Content::Combatant(combatant) = loaded.value {
            // Its `from` was relative to its own file.
            combatants.push(Combatant { from: None, ..*combatant });
        }
    }
    Ok(combatants)
}
