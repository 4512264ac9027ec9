//! The bundled content, loaded once, for browsing and picking.

use std::sync::LazyLock;

use bevy_reflect::Typed;

use crate::content::bundle::{self, Bundled, CREATURES, SCENARIOS};
use crate::content::{Area, Combatant, LoadError, Loaded, Perk, Scenario, starter};
use crate::rules::sheet::Family;

/// What plays when no fight is named.
const OPENING_FIGHT: &str = "grand_melee";

/// For each rule set, what it is called and the starter file of a new creature.
pub const TEMPLATES: [(Family, &str, &str); 5] = [
    (Family::Plain, "Plain", "plain"),
    (Family::Mud, "MUD", "mud"),
    (Family::Dragon, "Dragon", "dragon"),
    (Family::MelvorPlayer, "Melvor player", "melvor-player"),
    (Family::MelvorMonster, "Melvor monster", "melvor-monster"),
];

/// A bundled file and what it holds.
pub struct Entry<T> {
    pub file: Bundled,
    pub value: T,
}

impl<T> Entry<T> {
    /// Whether every word of `search` is in its file's name, its summary or `more`.
    pub fn matches(&self, search: &str, more: &[&str]) -> bool {
        let known = [&[self.file.name, self.file.summary()], more].concat().join(" ").to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| known.contains(word))
    }
}

impl Entry<Combatant> {
    /// It as a member of a team, which a saved scenario names with `from`.
    pub fn member(&self) -> Combatant {
        Combatant { from: Some(self.file.name.to_owned()), ..self.value.clone() }
    }
}

fn shelf<T: Default + Typed>(name: &str) -> Vec<Entry<T>> {
    let entry = |file: Bundled| Some(Entry { value: file.load().ok()?.value, file });
    bundle::shelf(name).into_iter().filter_map(entry).collect()
}

pub static BESTIARY: LazyLock<Vec<Entry<Combatant>>> = LazyLock::new(|| shelf(CREATURES));
pub static FIGHTS: LazyLock<Vec<Entry<Scenario>>> = LazyLock::new(|| shelf(SCENARIOS));
pub static AREAS: LazyLock<Vec<Entry<Area>>> = LazyLock::new(|| shelf("areas"));
/// Items, spells, prayers and the like, from all their shelves.
pub static PERKS: LazyLock<Vec<Entry<Perk>>> = LazyLock::new(|| {
    ["items", "spells", "curses", "auroras", "prayers", "passives"].into_iter().flat_map(shelf).collect()
});

pub fn opening_fight() -> Result<Loaded<Scenario>, LoadError> {
    crate::content::Files::none().load_fight(&[OPENING_FIGHT])
}

/// What a rule set is called.
pub fn rules_name(family: Family) -> &'static str {
    TEMPLATES.iter().find(|template| template.0 == family).map_or("", |template| template.1)
}

/// A new creature under these rules, which depends on no file.
pub fn template(family: Family) -> Option<Combatant> {
    let (_, rules, file) = TEMPLATES.into_iter().find(|template| template.0 == family)?;
    let model = starter::combatant(file).ok()?.value;
    Some(Combatant {
        name: format!("New {rules}"),
        hitpoints: model.hitpoints,
        attack_interval: model.attack_interval,
        rules: model.rules,
        ..Combatant::default()
    })
}

/// A bundled creature that makes a fair first opponent.
pub(super) fn sparring_partner(combatant: &Combatant) -> &'static str {
    match combatant.rules.family() {
        Family::Plain | Family::MelvorMonster => "knight",
        Family::Mud => "trooper",
        Family::Dragon => "ember_drake",
        Family::MelvorPlayer => "hill_brute",
    }
}
