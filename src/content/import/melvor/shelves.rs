//! Gives each entry a file on its shelf, with the notes on what it leaves out.

use std::collections::{BTreeMap, HashSet};

use bevy_reflect::Typed;

use super::data::{Data, Entry, refusal};
use super::places::{Bestiary, PLAYER_FILE, starter_player};
use super::record::{Fault, Read, Record};
use super::translator::Translator;
use crate::content::bundle::{CREATURES, DUNGEONS, file_stem};
use crate::content::import::stems::Stems;
use crate::content::import::{Import, ImportError, Imported, comment};
use crate::content::schema::Slot;
use crate::content::wording::quoted;
use crate::content::{Combatant, Files, Food, Perk, reflected, to_ron};

/// What an entry becomes.
#[derive(Clone, Copy)]
pub(super) enum Kind {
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
pub(super) struct Shelves {
    import: Import,
    stems: BTreeMap<&'static str, Stems>,
    bestiary: Bestiary,
    /// What the starter player can be given.
    gear: Vec<Perk>,
    foods: Vec<Food>,
}

impl Shelves {
    pub fn add(&mut self, kind: Kind, data: &Data, entry: &Entry) -> Result<(), ImportError> {
        self.translate(kind, data, entry).map_err(|fault| refusal(&entry.file, &quoted(&entry.id), fault))
    }

    /// The import, with a player to start from.
    pub fn close(mut self) -> Result<Import, ImportError> {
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

    fn translate(&mut self, kind: Kind, data: &Data, entry: &Entry) -> Read<()> {
        let (mut it, record) = (Translator::new(data), entry.record());
        match kind {
            Kind::Monster => {
                let monster = Combatant { name: self.own_name(CREATURES, entry), ..it.monster(record)? };
                let monster = self.shelve(CREATURES, entry, monster, it);
                self.bestiary.extend(monster.map(|monster| (entry.id.clone(), monster)));
            }
            Kind::Item => {
                let item = self.shelve("items", entry, it.item(&entry.id, record)?, it);
                self.gear.extend(item.filter(|(path, _)| is_obtainable(record, path)).map(|(_, item)| item));
            }
            Kind::Food => {
                let food = self.shelve("food", entry, it.food(record)?, it);
                self.foods.extend(food.filter(|(path, _)| is_obtainable(record, path)).map(|(_, food)| food));
            }
            Kind::Spell => _ = self.shelve("spells", entry, it.spell(record)?, it),
            Kind::Curse => _ = self.shelve("curses", entry, it.curse(record)?, it),
            Kind::Aurora => _ = self.shelve("auroras", entry, it.aurora(record)?, it),
            Kind::Prayer => _ = self.shelve("prayers", entry, it.prayer(record)?, it),
            Kind::Area => _ = self.shelve("areas", entry, it.slayer_area(record)?, it),
            Kind::Dungeon => match it.dungeon(record, &self.bestiary) {
                Ok(text) => _ = self.file(DUNGEONS, entry, &text, distinct(it.gaps), it.asides),
                Err(Fault::Unsupported(why)) => self.leave_out(entry, &why),
                Err(fault) => return Err(fault),
            },
        }
        Ok(())
    }

    /// Gives `value` a file, and returns it with that file's path.
    fn shelve<T: Default + Typed>(
        &mut self,
        shelf: &'static str,
        entry: &Entry,
        mut value: T,
        mut translator: Translator,
    ) -> Option<(String, T)> {
        translator.keep_in_bounds(&mut value, Slot::of::<T>());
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
    fn own_name(&self, shelf: &str, entry: &Entry) -> String {
        let name = entry.record().name();
        if !self.stems.get(shelf).is_some_and(|stems| stems.is_taken(&name)) {
            return name;
        }
        let (namespace, id) = entry.id.split_once(':').unwrap_or_default();
        let last_word = &id[id.rfind(char::is_uppercase).unwrap_or(0)..];
        format!("{name} ({})", if name.contains(last_word) { namespace } else { last_word })
    }

    fn leave_out(&mut self, entry: &Entry, why: &str) {
        self.import.left_out.push(format!("{}: {why}", quoted(&entry.id)));
    }

    /// Adds a file, and gives its path.
    fn file(
        &mut self,
        shelf: &'static str,
        entry: &Entry,
        text: &str,
        incomplete: Vec<String>,
        asides: Vec<String>,
    ) -> String {
        let name = self.own_name(shelf, entry);
        let path = format!("{shelf}/{}.ron", self.stems.entry(shelf).or_default().claim(&name));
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
fn is_obtainable(item: Record, path: &str) -> bool {
    let is_special = ["golbinRaidExclusive", "isDebug"].iter().any(|key| item.flag(key).unwrap_or(true));
    let name = item.name();
    !is_special && !name.contains(['/', '\\']) && path.ends_with(&format!("/{}.ron", file_stem(&name)))
}

fn distinct(mut notes: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    notes
}
