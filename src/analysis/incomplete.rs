//! What a scenario's files say that they leave out of their originals.

use crate::content::model::Scenario;

/// Every `incomplete` note of the scenario's fighters, their perks, their food and its area, as `Owner: note`.
/// Results are then about the files and not about the originals, and nobody is said to be safe.
pub fn incomplete_notes(scenario: &Scenario) -> Vec<String> {
    let mut owners: Vec<(&str, &[String])> = Vec::new();
    for member in scenario.roster() {
        let combatant = member.combatant;
        owners.push((&combatant.name, &combatant.incomplete));
        owners.extend(combatant.perks().map(|(_, perk)| (perk.name.as_str(), perk.incomplete.as_slice())));
        owners.extend(combatant.food.iter().map(|food| (food.name.as_str(), food.incomplete.as_slice())));
    }
    if let Some(area) = &scenario.area {
        let notes = [&area.incomplete, &area.visitors.incomplete, &area.residents.incomplete];
        owners.extend(notes.map(|notes| (area.name.as_str(), notes.as_slice())));
    }
    let mut seen = std::collections::HashSet::new();
    let notes = owners.into_iter().flat_map(|(owner, notes)| notes.iter().map(move |note| (owner, note)));
    notes.filter(|&note| seen.insert(note)).map(|(owner, note)| format!("{owner}: {note}")).collect()
}
