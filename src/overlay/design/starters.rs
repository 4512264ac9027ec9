//! `new`: the starter files, to read, open or copy.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;

use super::controls;
use crate::content::bundle::{self, STARTERS};
use crate::content::starter::{KINDS, SCENARIO};
use crate::overlay::{theme, widgets};
use crate::workbench::Workbench;
use crate::workbench::catalogue::TEMPLATES;

#[derive(Default)]
pub struct Starters {
    /// Its place among [`KINDS`].
    chosen: usize,
}

fn title(kind: &str) -> String {
    let rules = TEMPLATES.iter().find(|template| template.2 == kind);
    rules.map_or_else(|| widgets::words(SCENARIO), |template| template.1.to_owned())
}

impl Starters {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let kind = KINDS[self.chosen];
        let text = bundle::find(STARTERS, kind).map_or("", |file| file.text);
        ui.horizontal(|ui| {
            let options = || KINDS.into_iter().map(title).enumerate();
            self.chosen = controls::choice(ui, "Starter", &title(kind), options).unwrap_or(self.chosen);
            if widgets::primary_button(ui, "Open it")
                .on_hover_text("Then edit it in the Fighter or Text tab")
                .clicked()
            {
                bench.open_starter(kind);
            }
            if widgets::icon_button(ui, icon::COPY, "Copy the starter").clicked() {
                ui.ctx().copy_text(text.to_owned());
            }
        });
        egui::Frame::new().fill(theme::WELL).corner_radius(theme::RADIUS).inner_margin(6).show(ui, |ui| {
            egui::ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
                ui.add(egui::Label::new(RichText::new(text).monospace()).extend());
            });
        });
    }
}
