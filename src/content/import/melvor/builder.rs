//! Gives each entry a file on its shelf, with the notes on what it leaves out.

use std::collections::{BTreeMap, HashSet};

use bevy_reflect::Typed;

use super::data::{Data, GameEntry, refusal};
use super::places::{MonsterFiles, PLAYER_FILE, starter_player};
use super::record::{Fault, JsonRecord, Read};
use super::translator::Translator;
use crate::content::import::file_names::FileNames;
use crate::content::import::{ImportError, ImportResult, Imported, comment};
use crate::content::io::Files;
use crate::content::io::bundle::{CREATURES, DUNGEONS, file_stem};
use crate::content::model::{Combatant, Food, Perk};
use crate::content::ron::to_ron;
use crate::content::schema::{FieldSlot, reflected};
use crate::content::wording::quoted;

/// What an entry becomes.
#[derive(Clone, Copy)]
pub(super) enum EntryKind {
    Monster,
    Item,
    Food,
    Spell,
    Curse,
    Aurora,
    Prayer,
    Area,
    Dungeon,
}

#[derive(Default)]
pub(super) struct ImportBuilder {
    pub import: ImportResult,
    file_names: BTreeMap<&'static str, FileNames>,
    monster_files: MonsterFiles,
    /// What the starter player can be given.
    gear: Vec<Perk>,
    foods: Vec<Food>,
}

impl ImportBuilder {
    pub fn add(&mut self, kind: EntryKind, data: &Data, entry: &GameEntry) -> Result<(), ImportError> {
        self.translate(kind, data, entry).map_err(|fault| refusal(&entry.file, &quoted(&entry.id), fault))
    }

    /// The import, with a player to start from.
    pub fn close(mut self) -> Result<ImportResult, ImportError> {
        if self.import.files.is_empty() {
            let why = "these files hold no monster, gear, spell, prayer or area";
            return Err(ImportError::new([why.to_owned()]));
        }
        self.import.files.push(Imported {
            path: PLAYER_FILE.into(),
            shelf: CREATURES,
            name: "Player".to_owned(),
            text: starter_player(&self.gear, &self.foods),
            is_starter: true,
            ..Imported::default()
        });
        Ok(self.import)
    }

    fn translate(&mut self, kind: EntryKind, data: &Data, entry: &GameEntry) -> Read<()> {
        let (mut it, record) = (Translator::new(data), entry.record());
        match kind {
            EntryKind::Monster => {
                let monster = Combatant { name: self.own_name(CREATURES, entry), ..it.monster(record)? };
                let monster = self.add_value(CREATURES, entry, monster, it);
                self.monster_files.extend(monster.map(|monster| (entry.id.clone(), monster)));
            }
            EntryKind::Item => {
                let item = self.add_value("items", entry, it.item(&entry.id, record)?, it);
                self.gear.extend(item.filter(|(path, _)| is_obtainable(record, path)).map(|(_, item)| item));
            }
            EntryKind::Food => {
                let food = self.add_value("food", entry, it.food(record)?, it);
                self.foods.extend(food.filter(|(path, _)| is_obtainable(record, path)).map(|(_, food)| food));
            }
            EntryKind::Spell => _ = self.add_value("spells", entry, it.spell(record)?, it),
            EntryKind::Curse => _ = self.add_value("curses", entry, it.curse(record)?, it),
            EntryKind::Aurora => _ = self.add_value("auroras", entry, it.aurora(record)?, it),
            EntryKind::Prayer => _ = self.add_value("prayers", entry, it.prayer(record)?, it),
            EntryKind::Area => _ = self.add_value("areas", entry, it.slayer_area(record)?, it),
            EntryKind::Dungeon => match it.dungeon(record, &self.monster_files) {
                Ok(text) => _ = self.file(DUNGEONS, entry, &text, distinct(it.gaps), it.asides),
                Err(Fault::Unsupported(why)) => self.leave_out(entry, &why),
                Err(fault) => return Err(fault),
            },
        }
        Ok(())
    }

    /// Gives `value` a file, and returns it with that file's path.
    fn add_value<T: Default + Typed>(
        &mut self,
        shelf: &'static str,
        entry: &GameEntry,
        mut value: T,
        mut translator: Translator,
    ) -> Option<(String, T)> {
        translator.keep_in_bounds(&mut value, FieldSlot::of::<T>());
        let gaps = distinct(translator.gaps);
        if let Some(incomplete) = reflected::field_mut(&mut value, "incomplete") {
            reflected::assign(incomplete, &gaps);
        }
        let text = to_ron(&value);
        // Whatever the data holds, no file is written that would not load.
        if let Err(error) = Files::none().with("draft.ron", &text).load_as::<T>("draft.ron", shelf) {
            self.leave_out(entry, &error.summary());
            return None;
        }
        Some((self.file(shelf, entry, &text, gaps, translator.asides), value))
    }

    /// The entry's name. A namesake of an earlier one, such as a stronghold's copy of a boss, is told apart by
    /// the last word of its id, or else by its namespace: `Ahrenia (Stronghold)`.
    fn own_name(&self, shelf: &str, entry: &GameEntry) -> String {
        let name = entry.record().name();
        if !self.file_names.get(shelf).is_some_and(|file_names| file_names.is_taken(&name)) {
            return name;
        }
        let (namespace, id) = entry.id.split_once(':').unwrap_or_default();
        let last_word = &id[id.rfind(char::is_uppercase).unwrap_or(0)..];
        format!("{name} ({})", if name.contains(last_word) { namespace } else { last_word })
    }

    fn leave_out(&mut self, entry: &GameEntry, why: &str) {
        self.import.left_out.push(format!("{}: {why}", quoted(&entry.id)));
    }

    /// Adds a file, and gives its path.
    fn file(
        &mut self,
        shelf: &'static str,
        entry: &GameEntry,
        text: &str,
        incomplete: Vec<String>,
        asides: Vec<String>,
    ) -> String {
        let name = self.own_name(shelf, entry);
        let path = format!("{shelf}/{}.ron", self.file_names.entry(shelf).or_default().claim(&name));
        let asides = distinct(asides);
        let mut header = comment(&format!("{} of Melvor Idle.", entry.id));
        if !asides.is_empty() {
            header += &comment(&format!("Left out, as it decides no fight: {}.", asides.join(", ")));
        }
        let text = header + text;
        self.import.files.push(Imported {
            path: path.clone().into(),
            shelf,
            name,
            text,
            incomplete,
            asides,
            is_starter: false,
        });
        path
    }
}

/// Whether a player can have `item` outside the Golbin Raid, and its name leads to the file at `path`.
fn is_obtainable(item: JsonRecord, path: &str) -> bool {
    let is_special = ["golbinRaidExclusive", "isDebug"].iter().any(|key| item.flag(key).unwrap_or(true));
    let name = item.name();
    !is_special && !name.contains(['/', '\\']) && path.ends_with(&format!("/{}.ron", file_stem(&name)))
}

fn distinct(mut notes: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    notes
}
