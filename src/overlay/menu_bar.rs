//! The bar along the top: files, undo, the fight's name, and which docks are open.

use bevy_egui::egui::{self, Button, RichText, Ui};
use egui_phosphor::regular as icon;

use super::commands::{
    FRAME, HELP, INSPECTOR, LIBRARY, LOG, OPEN, QUIT, REDO, SAVE, SAVE_AS, SAVE_REPLAY, SHARE, Shell, UNDO,
};
use super::library::fights;
use super::{theme, widgets};
use crate::workbench::Workbench;

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon::SWORD).size(17.0).color(theme::ACCENT));
        ui.label(RichText::new("Fightlab").size(15.0).color(theme::BRIGHT));
        ui.add_space(6.0);
        egui::Popup::menu(&widgets::flat_button(ui, "File")).show(|ui| {
            ui.set_min_width(220.0);
            [OPEN, SAVE, SAVE_AS, SAVE_REPLAY]
                .iter()
                .for_each(|command| command.menu_entry(ui, bench, shell));
            if cfg!(not(target_arch = "wasm32")) {
                ui.separator();
                QUIT.menu_entry(ui, bench, shell);
            }
        });
        SAVE.button(ui, theme::TEXT, bench, shell);
        for (command, step) in [(UNDO, bench.history().undoable()), (REDO, bench.history().redoable())]
            .map(|(it, step)| (it, step.map(str::to_owned)))
        {
            let response =
                ui.add_enabled_ui(step.is_some(), |ui| command.button(ui, theme::TEXT, bench, shell)).inner;
            response.on_hover_text(step.unwrap_or_default());
        }
        ui.separator();
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            HELP.button(ui, theme::TEXT, bench, shell);
            ui.separator();
            for (command, open) in
                [(INSPECTOR, shell.right_open), (LOG, shell.bottom_open), (LIBRARY, shell.left_open)]
            {
                let color = if open { theme::ACCENT } else { theme::WEAK };
                command.button(ui, color, bench, shell);
            }
            FRAME.button(ui, theme::TEXT, bench, shell);
            ui.separator();
            SHARE.attach(widgets::button(ui, SHARE.icon, "Share"), bench, shell);
            problems(ui, bench);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| picker(ui, bench));
        });
    });
}

fn picker(ui: &mut Ui, bench: &mut Workbench) {
    let title = Button::new(RichText::new(bench.title()).color(theme::BRIGHT))
        .right_text(icon::CARET_DOWN)
        .truncate();
    widgets::menu(&widgets::named(ui.add(title), "Pick a fight"), |ui| {
        if widgets::searchable(ui, |ui, search| fights::list(ui, bench, search)) {
            ui.close();
        }
    });
    if let Some(why) = bench.backup_failure() {
        let text = RichText::new(format!("{} Unsaved, and {why}", icon::WARNING)).color(theme::WARNING);
        widgets::truncated(ui, text).on_hover_text("Save the fight, or closing this loses the changes.");
    } else if bench.has_unsaved_work() {
        ui.label(RichText::new("• Unsaved").color(theme::EDIT));
    }
    if !bench.files().is_empty() {
        let files: Vec<_> = bench.files().iter().map(|file| file.display().to_string()).collect();
        let label =
            egui::Label::new(RichText::new(format!("{} {}", icon::EYE, files[0])).color(theme::FAINT));
        let help = format!("The fight reloads when you save one of these:\n{}", files.join("\n"));
        ui.add(label.truncate().show_tooltip_when_elided(false)).on_hover_text(help);
    }
}

fn problems(ui: &mut Ui, bench: &Workbench) {
    let count = bench.problems().len();
    if count == 0 {
        return;
    }
    let button = Button::new(RichText::new(format!("{} {count}", icon::WARNING)).color(theme::WARNING));
    widgets::menu(&widgets::named(ui.add(button), "Warnings"), |ui| {
        ui.set_width(380.0);
        widgets::menu_list(ui, |ui| widgets::warnings(ui, bench.problems()));
    });
}
