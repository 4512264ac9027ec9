//! The help sheet: every shortcut, and what the mouse does.

use bevy_egui::egui::{self, Context, Ui};
use egui_phosphor::regular as icon;

use crate::overlay::commands::GROUPS;
use crate::overlay::{theme, widgets};

const MOUSE: [(&str, &str); 8] = [
    ("Select a fighter", "Click it"),
    ("Move a fighter", "Drag it"),
    ("Pan and zoom", "Drag, wheel"),
    ("Go to any moment", "Drag the timeline"),
    ("Change a number", "Drag or click it"),
    ("See a stat's formula", "Hover"),
    ("See a hit's dice", "Click its line"),
    ("Larger or smaller text", "Ctrl +, Ctrl -"),
];

pub fn show(ctx: &Context, open: &mut bool) {
    if !*open {
        return;
    }
    let shown = widgets::dialog(ctx, "help", |ui| {
        ui.set_width(760.0);
        let close = |ui: &mut Ui| *open = !widgets::icon_button(ui, icon::X, "Close the help").clicked();
        widgets::split(ui, close, |ui| ui.heading("Shortcuts"));
        ui.add_space(6.0);
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 0.0);
        ui.columns_const(|[first, second, third]| {
            for ((title, commands), column) in GROUPS.into_iter().zip([0, 1, 1]) {
                let ui = if column == 0 { &mut *first } else { &mut *second };
                group(ui, title, commands.iter().map(|command| (command.name, command.keys(ctx))));
            }
            group(third, "Mouse", MOUSE.into_iter().map(|(name, how)| (name, how.to_owned())));
        });
        ui.weak("Save writes the changed values into your own files. Save replay writes this very fight, with its edits, for `fightlab run`.");
    });
    *open &= !shown.should_close();
}

fn group(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'static str, String)>) {
    widgets::caption(ui, title);
    ui.add_space(4.0);
    for (name, keys) in rows {
        widgets::split(ui, |ui| _ = ui.colored_label(theme::ACCENT, keys), |ui| ui.label(name));
    }
    ui.add_space(12.0);
}
