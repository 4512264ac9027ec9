//! The commented files from which a new combatant or scenario starts: `assets/starters/<kind>.ron`.

use super::io::bundle::STARTERS;
use super::io::{Files, LoadError};
use super::load::Loaded;
use super::model::{Combatant, Scenario};

/// One for each rule set, and one for a scenario.
pub const KINDS: [&str; 6] = ["plain", "mud", "dragon", "melvor-player", "melvor-monster", SCENARIO];
pub const SCENARIO: &str = "scenario";

pub fn combatant(kind: &str) -> Result<Loaded<Combatant>, LoadError> {
    Files::none().load_as(kind, STARTERS)
}

pub fn scenario() -> Result<Loaded<Scenario>, LoadError> {
    Files::none().load_as(SCENARIO, STARTERS)
}

/// The text of a starter, with `name` in place of its own.
pub fn text(kind: &str, name: Option<&str>) -> Result<String, LoadError> {
    if name.is_some_and(|name| name.trim().is_empty()) {
        return Err(LoadError::new("the name is empty"));
    }
    let named = |own: &String| name.map_or_else(|| own.clone(), str::to_owned);
    if kind.eq_ignore_ascii_case(SCENARIO) {
        let Loaded { value, sources, .. } = scenario()?;
        Files::none().updated_text(&sources[0], &Scenario { name: named(&value.name), ..value })
    } else {
        let Loaded { value, sources, .. } = combatant(kind)?;
        Files::none().updated_text(&sources[0], &Combatant { name: named(&value.name), ..value })
    }
}
