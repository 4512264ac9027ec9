//! The selected fighter: its stats, every field of its file, and its live state.

mod fields;
mod live;
mod stats;

use bevy_egui::egui::{Align2, Rect, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::library::teams;
use super::{theme, widgets};
use crate::arena::Symbol;
use crate::content::FighterId;
use crate::sim::FighterView;
use crate::workbench::Workbench;
use crate::workbench::catalogue::rules_name;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Fields,
    Live,
    Totals,
}

#[derive(Default)]
pub struct Inspector {
    page: Page,
    fields: fields::FieldsPage,
    live: live::Live,
    /// The last stats that were known, which stand in while the fight is catching up.
    stats: Option<(FighterId, stats::FighterStats)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let Some(view) = bench.selected.and_then(|id| bench.playback.scene().fighter(id)).cloned() else {
            return widgets::placeholder(ui, "Click a fighter to see and change it.");
        };
        if let Some(stats) = stats::FighterStats::of(&bench.playback, view.who) {
            self.stats = Some((view.id, stats));
        }
        let stats = self.stats.as_ref().filter(|(id, _)| *id == view.id).map(|(_, stats)| stats);
        heading(ui, bench, &view);
        if let Some(stats) = stats {
            stats.tiles(ui, &view.combatant);
        }
        ui.add_space(2.0);
        ui.columns_const(|columns: &mut [Ui; 3]| {
            let pages = [(Page::Fields, "Fields"), (Page::Live, "Live state"), (Page::Totals, "Totals")];
            for (ui, (page, name)) in columns.iter_mut().zip(pages) {
                ui.vertical_centered_justified(|ui| ui.selectable_value(&mut self.page, page, name));
            }
        });
        ui.separator();
        ui.push_id((bench.opened(), view.id, self.page as u8), |ui| match self.page {
            Page::Fields => self.fields.show(ui, bench, &view, stats.map(|stats| &stats.sheet)),
            Page::Live => widgets::scrolling(ui, |ui| self.live.show(ui, bench, &view)),
            Page::Totals => {
                _ = widgets::scrolling(ui, |ui| stats.map(|it| it.totals(ui, bench.playback.scene())))
            }
        });
    }
}

fn heading(ui: &mut Ui, bench: &mut Workbench, view: &FighterView) {
    let team = usize::from(view.id.team);
    ui.horizontal_top(|ui| {
        let (_, portrait) = ui.allocate_space(vec2(56.0, 56.0));
        widgets::paint_portrait(ui, portrait.min, portrait.width(), &view.combatant);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let plan = bench.playback.scene().plan.clone();
            let more = |ui: &mut Ui| {
                let button = widgets::icon_button(ui, icon::DOTS_THREE, "Copy, move, save or remove");
                widgets::menu(&button, |ui| teams::fighter_menu(ui, bench, view));
            };
            let name = RichText::new(&*view.name).heading().color(theme::BRIGHT);
            widgets::split(ui, more, |ui| widgets::truncated(ui, name));
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::hover());
            Symbol::of_team(team).paint(ui.painter(), rect.min + vec2(5.0, 9.0), 5.0);
            let (corner, condition) = (rect.right_top() + vec2(0.0, 9.0), teams::condition(view));
            let figure =
                ui.painter().text(corner, Align2::RIGHT_CENTER, condition, theme::body(), theme::TEXT);
            let about = format!("{} · {}", plan.teams[team].name, rules_name(view.combatant.rules.family()));
            let width = figure.left() - rect.left() - 20.0;
            widgets::paint_line(ui, rect.min + vec2(15.0, 9.0), width, &about, theme::small(), theme::WEAK);
            let meter = Rect::from_min_size(rect.min + vec2(0.0, 22.0), vec2(rect.width(), 8.0));
            widgets::paint_health(ui, meter, view);
        });
    });
}
