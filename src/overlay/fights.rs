//! The library's scenarios, to search and open.

use bevy_egui::egui::{self, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Panel, theme, widgets};
use crate::workbench::{Errand, Workbench};

#[derive(Default)]
pub struct Fights {
    search: String,
}

impl Panel for Fights {
    fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        widgets::search_box(ui, &mut self.search, "Search the fights");
        if widgets::button(ui, icon::FOLDER_OPEN, "Open a file…")
            .on_hover_text("Or drop files on the window")
            .clicked()
        {
            bench.browse(Errand::Open);
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list(ui, bench, &self.search));
    }
}

/// Returns whether one was picked.
pub fn list(ui: &mut Ui, bench: &mut Workbench, search: &str) -> bool {
    let mut picked = false;
    ui.spacing_mut().item_spacing.y = 2.0;
    let library = bench.library().clone();
    for entry in library.fights().into_iter().filter(|entry| entry.matches(search, &[&entry.value.name])) {
        let name = if entry.value.name.is_empty() { &entry.stem } else { &entry.value.name };
        let Some(row) = widgets::list_row(ui, 40.0, name, *name == bench.scenario().name) else { continue };
        let leaders = entry.value.teams.iter().filter_map(|team| team.combatants().next());
        for ((_, leader), x) in leaders.zip([3.0, 31.0]) {
            widgets::paint_portrait(
                ui,
                egui::Rect::from_min_size(row.rect.min + vec2(x, 7.0), vec2(26.0, 26.0)),
                leader,
            );
        }
        let teams = entry.value.team_names().join(" vs ");
        let summary = Some(&entry.summary).filter(|summary| !summary.is_empty()).unwrap_or(&teams);
        let width = row.rect.width() - 68.0;
        widgets::paint_line(ui, row.rect.min + vec2(64.0, 13.0), width, name, theme::body(), theme::BRIGHT);
        widgets::paint_line(ui, row.rect.min + vec2(64.0, 28.0), width, summary, theme::small(), theme::WEAK);
        if row.on_hover_text(summary).clicked() {
            bench.open_entry(entry);
            picked = true;
        }
    }
    picked
}
