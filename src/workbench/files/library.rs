//! Everything that can be picked by name: the shelves beside the open files, what was imported, and the bundle.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bevy_reflect::Typed;

use crate::content::bundle::{self, CREATURES, DUNGEONS, SCENARIOS};
use crate::content::{Area, Combatant, Files, Food, Perk, Scenario, reflected};

const PERK_SHELVES: [&str; 6] = ["items", "spells", "curses", "auroras", "prayers", "passives"];
const OTHER_SHELVES: [&str; 5] = [CREATURES, SCENARIOS, DUNGEONS, "food", "areas"];

static BUNDLED: LazyLock<Shelves> = LazyLock::new(|| {
    let files = shelf_names().flat_map(bundle::shelf).map(|file| (file.shelf, file.name.into()));
    let mut loader = ShelfLoader::new(Files::none(), files.collect(), Provenance::Bundled);
    while loader.advance() {}
    loader.shelves
});

fn shelf_names() -> impl Iterator<Item = &'static str> {
    OTHER_SHELVES.into_iter().chain(PERK_SHELVES)
}

/// Where an entry comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Bundled,
    /// A shelf on which the open files look names up.
    Nearby,
    /// An import, whose files are only in memory.
    Imported,
}

/// A file and what it holds.
pub struct LibraryEntry<T> {
    pub shelf: &'static str,
    /// The file's name, without its folder and extension.
    pub stem: String,
    /// What opens it: a path, or a bundled name.
    pub location: PathBuf,
    pub provenance: Provenance,
    /// The comment on the file's first line.
    pub summary: String,
    /// Its `from` names the file, if a saved fight could find that.
    pub value: T,
}

impl<T> LibraryEntry<T> {
    /// Whether every word of `search` is in its file's name, its summary or `more`.
    pub fn matches(&self, search: &str, more: &[&str]) -> bool {
        let known = [&[&*self.stem, &*self.summary], more].concat().join(" ").to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| known.contains(word))
    }
}

/// The entries of one provenance.
#[derive(Default)]
pub(in crate::workbench) struct Shelves {
    creatures: Vec<LibraryEntry<Combatant>>,
    fights: Vec<LibraryEntry<Scenario>>,
    perks: Vec<LibraryEntry<Perk>>,
    foods: Vec<LibraryEntry<Food>>,
    areas: Vec<LibraryEntry<Area>>,
}

/// A clone shares the entries.
#[derive(Clone, Default)]
pub struct Library {
    pub(in crate::workbench) nearby: Arc<Shelves>,
    pub(in crate::workbench) imported: Vec<Arc<Shelves>>,
}

impl Library {
    pub fn creatures(&self) -> Vec<&LibraryEntry<Combatant>> {
        self.all(|shelves| &shelves.creatures)
    }

    pub fn fights(&self) -> Vec<&LibraryEntry<Scenario>> {
        self.all(|shelves| &shelves.fights)
    }

    /// Items, spells, prayers and the like, from all their shelves.
    pub fn perks(&self) -> Vec<&LibraryEntry<Perk>> {
        self.all(|shelves| &shelves.perks)
    }

    pub fn foods(&self) -> Vec<&LibraryEntry<Food>> {
        self.all(|shelves| &shelves.foods)
    }

    pub fn areas(&self) -> Vec<&LibraryEntry<Area>> {
        self.all(|shelves| &shelves.areas)
    }

    /// The latest import first, and the bundle last. As with `from`, a file nearby hides its namesakes.
    fn all<T>(&self, kind: fn(&Shelves) -> &Vec<LibraryEntry<T>>) -> Vec<&LibraryEntry<T>> {
        let nearby = kind(&self.nearby);
        let names: HashSet<_> = nearby.iter().map(|entry| (entry.shelf, &entry.stem)).collect();
        let is_shown = |entry: &&LibraryEntry<T>| !names.contains(&(entry.shelf, &entry.stem));
        let imported = self.imported.iter().rev().flat_map(|shelves| kind(shelves)).filter(is_shown);
        imported.chain(nearby).chain(kind(&BUNDLED).iter().filter(is_shown)).collect()
    }
}

/// Shelves that are being filled, a file at a time. A file that does not load is passed over.
pub(in crate::workbench) struct ShelfLoader {
    files: Files,
    paths: Vec<(&'static str, PathBuf)>,
    done: usize,
    provenance: Provenance,
    pub shelves: Shelves,
}

impl ShelfLoader {
    pub fn new(files: Files, paths: Vec<(&'static str, PathBuf)>, provenance: Provenance) -> Self {
        Self { files, paths, done: 0, provenance, shelves: Shelves::default() }
    }

    /// The shelves on which a `from` in one of `opened` would look.
    pub fn near<'p>(files: Files, opened: impl Iterator<Item = &'p Path>) -> Self {
        let folders: BTreeSet<_> = opened.filter_map(Path::parent).collect();
        let mut paths = Vec::new();
        for shelf in shelf_names() {
            let mut seen = HashSet::new();
            for folder in folders.iter().flat_map(|it| [it.join(shelf), it.join("..").join(shelf)]) {
                let mut found = files.listing(&folder);
                found.retain(|path| seen.insert(path.file_name().map(ToOwned::to_owned)));
                paths.extend(found.into_iter().map(|path| (shelf, path)));
            }
        }
        Self::new(files, paths, Provenance::Nearby)
    }

    /// Loads one more file. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let Some((shelf, path)) = self.paths.get(self.done) else { return false };
        self.done += 1;
        match *shelf {
            CREATURES => self.shelves.creatures.extend(self.load(shelf, path)),
            SCENARIOS | DUNGEONS => self.shelves.fights.extend(self.load(shelf, path)),
            "food" => self.shelves.foods.extend(self.load(shelf, path)),
            "areas" => self.shelves.areas.extend(self.load(shelf, path)),
            _ => self.shelves.perks.extend(self.load(shelf, path)),
        }
        true
    }

    pub fn progress(&self) -> f64 {
        self.done as f64 / self.paths.len().max(1) as f64
    }

    fn load<T: Default + Typed>(&self, shelf: &'static str, path: &Path) -> Option<LibraryEntry<T>> {
        let loaded = self.files.load_as::<T>(path.to_str()?, shelf).ok()?;
        let (source, mut value) = (loaded.sources.first()?, loaded.value);
        let stem = source.stem()?.to_owned();
        if let Some(from) = reflected::field_mut(&mut value, "from") {
            reflected::assign(from, &(self.provenance != Provenance::Imported).then(|| stem.clone()));
        }
        let summary = bundle::summary(&source.text).to_owned();
        Some(LibraryEntry {
            shelf,
            stem,
            location: path.to_owned(),
            provenance: self.provenance,
            summary,
            value,
        })
    }
}
