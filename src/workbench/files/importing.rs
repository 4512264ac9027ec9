//! Importing Melvor's data files and sheets that are opened or dropped, a little in each frame.
//!
//! The results stay in memory, in the library, until they are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::library::{Library, LibraryEntry, Provenance, ShelfLoader};
use crate::analysis::incomplete_notes;
use crate::content::bundle::{CREATURES, file_stem};
use crate::content::import::{Csv, ImportError, ImportResult, Importer, Input, Melvor};
use crate::content::{Combatant, Files, Scenario};
use crate::workbench::{Budget, Workbench};

const GAME: &str = "melvor";
/// A frame does a piece of work for each such stretch that the last one took, even with no time to spare.
const TIME_FOR_A_PIECE: Duration = Duration::from_millis(8);
const MOST_OWED_PIECES: u128 = 64;

/// The extensions of the files that are imported and not opened.
pub const IMPORTED_EXTENSIONS: [&str; 4] = ["json", "csv", "tsv", "txt"];

/// An import that is in the library.
#[derive(Debug)]
pub struct FinishedImport {
    /// A name for the folder that it is saved as.
    pub name: String,
    pub import: ImportResult,
    pub summary: String,
}

enum ImportStage {
    Translating(Box<dyn Importer>),
    Shelving(ImportResult, Box<ShelfLoader>),
}

#[derive(Default)]
pub(in crate::workbench) struct Imports {
    library: Library,
    /// In step with the library's imported shelves.
    finished: Vec<Arc<FinishedImport>>,
    /// What is under way, each with its name. The first is worked on.
    queue: Vec<(String, ImportStage)>,
    /// The game's files so far, since they may come one by one, and which of them came last.
    game_files: Vec<Input>,
    newest: usize,
    nearby: Option<ShelfLoader>,
    shown: Option<Arc<FinishedImport>>,
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|given| among.iter().any(|known| given.eq_ignore_ascii_case(known)))
}

pub(in crate::workbench) fn is_for_import(path: &Path) -> bool {
    has_extension(path, &IMPORTED_EXTENSIONS)
}

impl Workbench {
    pub fn library(&self) -> &Library {
        &self.imports.library
    }

    pub fn imports(&self) -> &[Arc<FinishedImport>] {
        &self.imports.finished
    }

    /// The name of the import that is under way, and about how much of it is done.
    pub fn import_progress(&self) -> Option<(&str, f64)> {
        self.imports.queue.first().map(|(name, stage)| match stage {
            ImportStage::Translating(importer) => (&**name, importer.progress() * 0.7),
            ImportStage::Shelving(_, loader) => (&**name, 0.7 + loader.progress() * 0.3),
        })
    }

    /// The import whose summary is open.
    pub fn shown_import(&mut self) -> &mut Option<Arc<FinishedImport>> {
        &mut self.imports.shown
    }

    /// Opens one of the library's fights.
    pub fn open_entry(&mut self, fight: &LibraryEntry<Scenario>) {
        let name = [fight.location.to_string_lossy()];
        match fight.provenance {
            Provenance::Bundled => self.open(Files::none().load_fight(&name)),
            Provenance::Nearby => self.open(self.host.files().load_fight(&name)),
            Provenance::Imported => self.open_scenario(fight.value.clone()),
        }
    }

    /// Opens a duel of two of the library's creatures: from their files, unless one has none.
    pub fn open_duel(&mut self, pair: [&LibraryEntry<Combatant>; 2]) {
        let names = pair.map(|entry| entry.location.to_string_lossy());
        match pair.map(|entry| entry.provenance) {
            [Provenance::Bundled, Provenance::Bundled] => self.open(Files::none().load_fight(&names)),
            kinds if kinds.contains(&Provenance::Imported) => {
                self.open_scenario(Scenario::versus(pair.map(|entry| entry.value.clone()).into()))
            }
            _ => self.open(self.host.files().load_fight(&names)),
        }
    }

    /// Starts on JSON files as the game's, together with those before them, and on each other file as a sheet.
    pub(in crate::workbench) fn import(&mut self, paths: &[PathBuf]) {
        let (game, sheets): (Vec<_>, Vec<_>) = paths.iter().partition(|path| has_extension(path, &["json"]));
        let files = self.host.files();
        self.fault = None;
        for path in sheets {
            let name = file_stem(&path.file_stem().unwrap_or_default().to_string_lossy());
            match Input::read(&files, path).and_then(|input| Csv::new(&input, self.with_imports(&[]))) {
                Ok(importer) => self.enqueue(name, importer),
                Err(error) => self.refuse_import(&error),
            }
        }
        match game.into_iter().map(|path| Input::read(&files, path)).collect::<Result<Vec<_>, _>>() {
            Ok(inputs) if inputs.is_empty() => {}
            Ok(inputs) => {
                let known = &mut self.imports.game_files;
                let title = |input: &Input| Path::new(&input.name).file_name().map(ToOwned::to_owned);
                known.retain(|old| inputs.iter().all(|new| title(new) != title(old)));
                self.imports.newest = known.len();
                known.extend(inputs);
                let importer = Melvor::new(known.clone());
                self.enqueue(GAME.to_owned(), importer);
            }
            Err(error) => self.refuse_import(&error),
        }
    }

    /// The host's files, and where those leave room, the imported ones as shelves beside each of `paths`.
    pub(in crate::workbench) fn with_imports(&self, paths: &[PathBuf]) -> Files {
        let mut files = self.host.files();
        for folder in paths.iter().filter_map(|path| path.parent()).chain([Path::new("")]) {
            let imported = self.imports.finished.iter().rev().flat_map(|it| &it.import.files);
            for file in imported.filter(|file| !file.is_starter) {
                let path = folder.join(file.shelf).join(file.path.file_name().unwrap_or_default());
                if !files.has(&path) {
                    files.insert(path, &file.text);
                }
            }
        }
        files
    }

    /// Says if the fight that was just opened is incomplete, and starts to list the shelves beside its files.
    pub(in crate::workbench) fn look_around(&mut self) {
        self.warn_of_first("Incomplete: this fight leaves out ", &incomplete_notes(self.scenario()));
        let opened = self.document.parts.iter().filter_map(|part| part.path());
        self.imports.nearby = Some(ShelfLoader::near(self.host.files(), opened));
    }

    pub(in crate::workbench) fn advance_imports(&mut self, elapsed: Duration, budget: Budget) {
        let owed = (elapsed.as_millis() / TIME_FOR_A_PIECE.as_millis()).clamp(1, MOST_OWED_PIECES);
        let mut pieces = 0;
        while (pieces < owed || budget()) && (self.advance_nearby() || self.advance_import()) {
            pieces += 1;
        }
    }

    fn advance_nearby(&mut self) -> bool {
        if let Some(done) = self.imports.nearby.take_if(|loader| !loader.advance()) {
            self.imports.library.nearby = Arc::new(done.shelves);
        }
        self.imports.nearby.is_some()
    }

    fn advance_import(&mut self) -> bool {
        let Some((name, stage)) = self.imports.queue.first_mut() else { return false };
        match stage {
            ImportStage::Translating(importer) => match importer.advance() {
                Ok(None) => {}
                Ok(Some(import)) => *stage = shelving(import),
                Err(error) => {
                    // Files at fault are forgotten, so that they do not spoil the next try.
                    if name == GAME && !error.lacks_companion {
                        self.imports.game_files.truncate(self.imports.newest);
                    }
                    self.imports.queue.remove(0);
                    self.refuse_import(&error);
                }
            },
            ImportStage::Shelving(_, loader) => {
                if !loader.advance() {
                    self.finish_import();
                }
            }
        }
        true
    }

    fn finish_import(&mut self) {
        let Imports { library, finished, queue, shown, .. } = &mut self.imports;
        let (name, ImportStage::Shelving(import, loader)) = queue.remove(0) else { return };
        if let Some(earlier) = finished.iter().position(|it| it.name == name) {
            _ = (finished.remove(earlier), library.imported.remove(earlier));
        }
        library.imported.push(Arc::new(loader.shelves));
        finished.push(Arc::new(FinishedImport { name, summary: import.summary(), import }));
        *shown = finished.last().cloned();
    }

    fn enqueue(&mut self, name: String, importer: impl Importer + 'static) {
        self.imports.queue.retain(|(queued, _)| *queued != name);
        self.imports.queue.push((name, ImportStage::Translating(Box::new(importer))));
    }

    fn refuse_import(&mut self, error: &ImportError) {
        let hint =
            if error.lacks_companion { "\nOpen or drop that file, and the import goes on." } else { "" };
        self.fault = Some(format!("error: {error}{hint}"));
    }
}

fn shelving(import: ImportResult) -> ImportStage {
    let mut files = Files::none();
    import.insert_into(&mut files, Path::new(""));
    let mut paths: Vec<_> = import.files.iter().map(|file| (file.shelf, file.path.clone())).collect();
    // The starter player is who the rest is for, so it heads the bestiary.
    paths.sort_by_key(|(shelf, path)| *shelf != CREATURES || path.parent() != Some(Path::new("")));
    ImportStage::Shelving(import, Box::new(ShelfLoader::new(files, paths, Provenance::Imported)))
}
