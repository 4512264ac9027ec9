//! What a session starts from: the opening fight, a template for each rule set, and sparring partners.

use crate::content::{Combatant, LoadError, Loaded, Scenario, starter};
use crate::rules::rule_set::Family;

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
pub(in crate::workbench) fn sparring_partner(combatant: &Combatant) -> &'static str {
    match combatant.rules.family() {
        Family::Plain | Family::MelvorMonster => "knight",
        Family::Mud => "trooper",
        Family::Dragon => "ember_drake",
        Family::MelvorPlayer => "hill_brute",
    }
}
