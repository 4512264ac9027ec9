//! Melvor Idle's data files.
//!
//! `data` joins the files into one set of entries. A `Translator` turns an entry into our types, and notes
//! whatever it cannot express. This module writes each result to its shelf.

mod attacks;
mod bounds;
mod data;
mod effects;
mod gear;
mod looks;
mod modifiers;
mod modify;
mod monsters;
mod places;
mod record;
mod translator;

use std::collections::{BTreeMap, HashSet};

use bevy_reflect::Typed;

pub use self::data::MAX_JSON_BYTES;
use self::data::{Data, Entry, GAME_FILES, refusal};
use self::places::{Bestiary, PLAYER_FILE, starter_player};
use self::record::{Fault, Read, Record, local};
use self::translator::Translator;
use super::stems::Stems;
use super::{Import, ImportError, Imported, Input, comment};
use crate::content::bundle::{CREATURES, file_stem};
use crate::content::schema::Slot;
use crate::content::wording::{grouped, quoted};
use crate::content::{Files, reflected, to_ron};

/// The sections that bear on fights and have no shelf, with what to call their entries.
const UNSHELVED: [(&str, &str); 4] = [
    ("strongholds", "strongholds"),
    ("abyssDepths", "depths of the Abyss"),
    ("combatEvents", "events"),
    ("pets", "pets"),
];

/// Imports the game's data files, given in any order.
pub fn melvor(inputs: &[Input]) -> Result<Import, ImportError> {
    let data = Data::read(inputs)?;
    let mut shelver = Shelver { data: &data, import: Import::default(), stems: BTreeMap::new() };
    let items_of = |kinds: &'static [&str]| {
        let is_wanted =
            |item: &&Entry| item.record().text("itemType").is_ok_and(|kind| kinds.contains(&kind));
        data.entries("items").iter().filter(move |item| is_wanted(item))
    };

    let monsters =
        shelver.shelve(CREATURES, data.entries("monsters"), |it, entry| it.monster(entry.record()))?;
    let items = shelver.shelve("items", items_of(&["Weapon", "Equipment"]), |it, entry| {
        it.item(&entry.id, entry.record())
    })?;
    let foods = shelver.shelve("food", items_of(&["Food"]), |it, entry| it.food(entry.record()))?;
    shelver.shelve("spells", data.entries("attackSpells"), |it, entry| it.spell(entry.record()))?;
    shelver.shelve("curses", data.entries("curseSpells"), |it, entry| it.curse(entry.record()))?;
    shelver.shelve("auroras", data.entries("auroraSpells"), |it, entry| it.aurora(entry.record()))?;
    shelver.shelve("prayers", data.entries("prayers"), |it, entry| it.prayer(entry.record()))?;
    shelver.shelve("areas", data.entries("slayerAreas"), |it, entry| it.slayer_area(entry.record()))?;
    let bestiary: Bestiary =
        monsters.into_iter().map(|it| (it.entry.id.as_str(), (it.path, it.value))).collect();
    shelver.shelve_dungeons(&bestiary)?;

    let mut import = shelver.import;
    if import.files.is_empty() {
        return Err(ImportError::new(
            ["these files hold no monster, gear, spell, prayer or area".to_owned()],
        ));
    }
    let text = starter_player(&obtainable(items), &obtainable(foods));
    let (path, name) = (PLAYER_FILE.into(), "Player".to_owned());
    import.files.push(Imported {
        path,
        shelf: CREATURES,
        name,
        text,
        is_starter: true,
        ..Imported::default()
    });

    let unshelved = UNSHELVED.iter().map(|&(section, kind)| (kind, data.entries(section).len()));
    let unshelved =
        unshelved.chain([("potions", items_of(&["Potion"]).count())]).filter(|&(_, count)| count > 0);
    import.left_out.extend(unshelved.map(|(kind, count)| format!("{kind} ({})", grouped(count as f64))));
    import.left_out.extend(data.unapplied.iter().cloned());
    import.left_out.push("skills, the shop, and what it takes to wear, cast or enter anything".to_owned());
    let [(demo, _), (full, full_file), ..] = GAME_FILES;
    if data.namespaces.contains(demo) && !data.namespaces.contains(full) {
        import
            .warnings
            .push(format!("`{full_file}` is missing, so this is only the demo's part of the base game"));
    }
    Ok(import)
}

/// An entry that has a file.
struct Shelved<'a, T> {
    entry: &'a Entry,
    path: String,
    value: T,
}

/// Those items that a player can have outside the Golbin Raid, and that their names lead to.
fn obtainable<T>(items: Vec<Shelved<T>>) -> Vec<T> {
    let is_special =
        |item: Record| ["golbinRaidExclusive", "isDebug"].iter().any(|key| item.flag(key).unwrap_or(true));
    let is_found = |name: String, path: &str| {
        !name.contains(['/', '\\']) && path.ends_with(&format!("/{}.ron", file_stem(&name)))
    };
    items
        .into_iter()
        .filter(|it| !is_special(it.entry.record()) && is_found(it.entry.record().name(), &it.path))
        .map(|it| it.value)
        .collect()
}

struct Shelver<'a> {
    data: &'a Data,
    import: Import,
    stems: BTreeMap<&'static str, Stems>,
}

impl<'a> Shelver<'a> {
    fn shelve<T: Default + Typed>(
        &mut self,
        shelf: &'static str,
        entries: impl IntoIterator<Item = &'a Entry>,
        translate: impl Fn(&mut Translator, &Entry) -> Read<T>,
    ) -> Result<Vec<Shelved<'a, T>>, ImportError> {
        let mut shelved = Vec::new();
        for entry in entries {
            let mut translator = Translator::new(self.data);
            let mut value = translate(&mut translator, entry).map_err(|fault| refused(entry, fault))?;
            translator.keep_in_bounds(&mut value, Slot::of::<T>());
            let gaps = distinct(std::mem::take(&mut translator.gaps));
            if let Some(incomplete) = reflected::field_mut(&mut value, "incomplete") {
                reflected::assign(incomplete, &gaps);
            }
            let text = to_ron(&value);
            // Whatever the data holds, no file is written that would not load.
            match Files::none().with("draft.ron", &text).load_as::<T>("draft.ron", shelf) {
                Ok(_) => {
                    let path = self.add(shelf, entry, &text, gaps, translator.asides);
                    shelved.push(Shelved { entry, path, value });
                }
                Err(error) => {
                    self.import.left_out.push(format!("{}: {}", quoted(&entry.id), error.summary()))
                }
            }
        }
        Ok(shelved)
    }

    fn shelve_dungeons(&mut self, bestiary: &Bestiary) -> Result<(), ImportError> {
        for entry in self.data.entries("dungeons") {
            let mut translator = Translator::new(self.data);
            match translator.dungeon(entry.record(), bestiary) {
                Ok(text) => {
                    _ = self.add("dungeons", entry, &text, distinct(translator.gaps), translator.asides)
                }
                Err(Fault::Unsupported(why)) => {
                    self.import.left_out.push(format!("{}: {why}", quoted(&entry.id)))
                }
                Err(fault) => return Err(refused(entry, fault)),
            }
        }
        Ok(())
    }

    /// Adds a file, and gives its path.
    fn add(
        &mut self,
        shelf: &'static str,
        entry: &Entry,
        text: &str,
        incomplete: Vec<String>,
        asides: Vec<String>,
    ) -> String {
        let (name, stems) = (entry.record().name(), self.stems.entry(shelf).or_default());
        // Namesakes, such as a boss and its stronghold's copy, differ in their ids.
        let stem = stems.claim_exact(&name).unwrap_or_else(|| stems.claim(&words_of(local(&entry.id))));
        let path = format!("{shelf}/{stem}.ron");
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

fn refused(entry: &Entry, fault: Fault) -> ImportError {
    refusal(&entry.file, &quoted(&entry.id), fault)
}

fn distinct(mut notes: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    notes.retain(|note| seen.insert(note.clone()));
    notes
}

/// `AhreniaStronghold` as `Ahrenia Stronghold`.
fn words_of(id: &str) -> String {
    id.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect()
}
