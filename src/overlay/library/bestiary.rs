//! The library's creatures, to search and put on teams.

use bevy_egui::egui::{self, Response, Ui, vec2};

use crate::content::Combatant;
use crate::overlay::dialogs::imports;
use crate::overlay::widgets;
use crate::workbench::catalogue::rules_name;
use crate::workbench::{Library, LibraryEntry, Provenance, Scope, Workbench};

pub fn show(search: &mut String, ui: &mut Ui, bench: &mut Workbench) {
    widgets::search_box(ui, search, "Search by name or rules");
    imports::buttons(ui, bench);
    let library = bench.library().clone();
    widgets::scrolling(ui, |ui| {
        list(ui, &library, search, |entry, row| _ = widgets::menu(&row, |ui| uses(ui, bench, entry)));
    });
}

/// Shows the creatures that match `search`, and hands each one's row to `each`.
pub fn list(
    ui: &mut Ui,
    library: &Library,
    search: &str,
    mut each: impl FnMut(&LibraryEntry<Combatant>, Response),
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let mut found = library.creatures();
    found.retain(|entry| search.is_empty() || entry.matches(search, &[&entry.value.name, &kind(entry)]));
    if found.is_empty() {
        widgets::placeholder(ui, "No creature matches.");
    }
    for entry in found {
        let Some(row) = widgets::titled_row(ui, &entry.value.name, &kind(entry), 44.0, false) else {
            continue;
        };
        widgets::paint_portrait(ui, row.rect.min + vec2(3.0, 3.0), 34.0, &entry.value);
        each(entry, widgets::with_help(row, &entry.summary));
    }
}

/// Its rules, and what sets it apart from the bundled ones.
fn kind(entry: &LibraryEntry<Combatant>) -> String {
    let mark = match entry.provenance {
        _ if !entry.value.incomplete.is_empty() => ", incomplete",
        Provenance::Imported => ", imported",
        Provenance::Nearby | Provenance::Bundled => "",
    };
    format!("{}{mark}", rules_name(entry.value.rules.family()))
}

fn uses(ui: &mut Ui, bench: &mut Workbench, entry: &LibraryEntry<Combatant>) {
    let teams = bench.scenario().team_names();
    let mut joins = None;
    for (team, name) in teams.iter().enumerate() {
        if widgets::entry(ui, &format!("Add to {name}"), "From the start of the fight") {
            joins = Some((team, Scope::FromStart));
        }
    }
    if widgets::entry(ui, "Add as a new team", "") {
        joins = Some((teams.len(), Scope::FromStart));
    }
    if !bench.playback.is_over() {
        ui.separator();
        for (team, name) in teams.iter().enumerate() {
            if widgets::entry(ui, &format!("Join {name} now"), "At the playhead, as an edit on the timeline")
            {
                joins = Some((team, Scope::FromNow));
            }
        }
    }
    if let Some((team, scope)) = joins {
        let added = bench.add_fighter(team, entry.value.clone(), scope);
        bench.report(added);
    }
    ui.separator();
    // egui's own arrow is in a font that the site leaves out.
    let button = egui::Button::new("New duel against").right_text(egui_phosphor::regular::CARET_RIGHT);
    egui::containers::menu::SubMenuButton::from_button(button).ui(ui, |ui| {
        let library = bench.library().clone();
        widgets::menu_list(ui, |ui| {
            for other in library.creatures() {
                if widgets::entry(ui, &other.value.name, &other.summary) {
                    bench.open_duel([entry, other]);
                }
            }
        });
    });
}
