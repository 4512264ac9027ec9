//! The panels around the arena. Each is a function of a `Ui` and the [`Workbench`], and needs no GPU.
//!
//! A new panel gets a line in [`Overlay::default`].

mod commands;
mod design;
mod dialogs;
mod editors;
mod form;
mod inspector;
mod library;
mod log;
mod menu_bar;
mod odds;
pub mod theme;
mod timeline;
mod widgets;

use bevy_egui::egui::{self, Frame, Margin, Rect, Ui};
pub use commands::{Shell, end_hint};

use egui_phosphor::regular as icon;
use widgets::dock::{Dock, Tab};

use crate::workbench::Workbench;

/// The left dock closes when the window gets narrower than this, and opens when it gets wider.
const ROOM_FOR_THREE_DOCKS: f32 = 1200.0;
const SIZE_CLASS: f32 = 250.0;

pub struct Overlay {
    pub shell: Shell,
    left: Dock,
    right: Dock,
    bottom: Dock,
    odds: Dock,
    /// The zoom that was last chosen for the window's size, from the first frame on.
    zoom: Option<f32>,
    is_wide: bool,
}

impl Default for Overlay {
    fn default() -> Self {
        let left = vec![
            Tab::new(icon::USERS_THREE, "Teams", library::teams::show),
            Tab::with_state(icon::PAW_PRINT, "Bestiary", library::bestiary::show),
            Tab::with_state(icon::SWORD, "Fights", library::fights::show),
        ];
        let right = vec![
            Tab::with_state(icon::SLIDERS_HORIZONTAL, "Fighter", inspector::Inspector::show),
            Tab::with_state(icon::SCALES, "Scenario", editors::scenario::ScenarioForm::show),
            Tab::with_state(icon::CODE, "Text", editors::ron_text::TextPane::show),
            Tab::with_state(icon::FLASK, "Design", design::DesignTools::show),
        ];
        let bottom = vec![
            Tab::new(icon::LIST_BULLETS, "Log", log::show),
            Tab::new(icon::PENCIL_SIMPLE, "Edits", timeline::edits::show),
        ];
        let shell = Shell { right_open: true, bottom_open: true, ..Shell::default() };
        Self {
            shell,
            left: Dock::new(left),
            right: Dock::new(right),
            bottom: Dock::new(bottom),
            odds: odds::dock(),
            zoom: None,
            is_wide: false,
        }
    }
}

impl Overlay {
    /// Shows the selected fighter, unless the dock is busy with a tool.
    pub fn reveal_fighter(&mut self) {
        self.shell.right_open = true;
        if ["Scenario", "Text"].contains(&self.right.front()) {
            self.right.bring_forward("Fighter");
        }
    }

    /// Draws everything, and returns the room that is left for the arena.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) -> Rect {
        let (window, selected, opened) = (ui.max_rect().size(), bench.selected, bench.opened());
        if !self.fit(ui) {
            return ui.max_rect();
        }
        if bench.question.is_none() {
            commands::read_keyboard(ui.ctx(), bench, &mut self.shell);
        }

        form::offer(ui.ctx(), bench.library());
        // Docks remember their sizes for each size of window, so that they suit one that is maximised or shrunk.
        let size_class = (window / SIZE_CLASS).floor();
        let id = |dock: &str| egui::Id::new((dock, size_class.x as u32, size_class.y as u32));
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(theme::PADDING, 5));
        let dock = Frame::new().fill(theme::PANEL);
        egui::Panel::top("menu bar").frame(bar).show(ui, |ui| menu_bar::show(ui, bench, &mut self.shell));
        let time =
            egui::Panel::bottom(id("time")).frame(bar).resizable(true).size_range(84.0..=window.y * 0.4);
        time.default_size((window.y * 0.15).max(100.0)).show(ui, |ui| {
            timeline::transport::show(ui, bench, &mut self.shell);
            timeline::show(ui, bench);
        });
        if self.shell.right_open {
            let right = egui::Panel::right(id("right")).frame(dock).size_range(300.0..=window.x * 0.5);
            right
                .default_size((window.x * 0.225).clamp(330.0, 420.0))
                .show(ui, |ui| self.right.show(ui, bench));
        }
        if self.shell.left_open {
            let left = egui::Panel::left(id("left")).frame(dock).size_range(190.0..=window.x * 0.3);
            left.default_size((window.x * 0.15).clamp(210.0, 290.0)).show(ui, |ui| self.left.show(ui, bench));
        }
        if self.shell.bottom_open {
            let bottom = egui::Panel::bottom(id("bottom"))
                .frame(dock)
                .resizable(true)
                .size_range(90.0..=window.y * 0.5);
            bottom.default_size(window.y * 0.26).show(ui, |ui| {
                let room = ui.available_width();
                let odds = egui::Panel::right(id("odds")).frame(dock).size_range(room * 0.3..=room * 0.7);
                odds.default_size((room * 0.42).max(300.0)).show(ui, |ui| self.odds.show(ui, bench));
                self.bottom.show(ui, bench);
            });
        }
        let arena = ui.available_rect_before_wrap();
        dialogs::imports::show(ui.ctx(), arena, bench);
        dialogs::messages::show(ui.ctx(), arena, bench);
        dialogs::help::show(ui.ctx(), &mut self.shell.help_open);

        if bench.selected.is_some() && bench.selected != selected && bench.opened() == opened {
            self.reveal_fighter();
        }
        if let Some(text) = self.shell.to_copy.take() {
            ui.ctx().copy_text(text);
        }
        form::requests::deliver(ui, bench);
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            bench.end_gesture();
        }
        arena
    }

    /// Suits the theme to the window. Returns false until it is in force, which is from the next pass.
    fn fit(&mut self, ui: &Ui) -> bool {
        let window = ui.max_rect().size() * ui.ctx().zoom_factor();
        let zoom = theme::zoom_for(window);
        let before = self.zoom.replace(zoom);
        if before.is_none() {
            theme::install(ui.ctx());
        }
        let is_wide = window.x / zoom >= ROOM_FOR_THREE_DOCKS;
        if std::mem::replace(&mut self.is_wide, is_wide) != is_wide {
            self.shell.left_open = is_wide;
        }
        // Only on a change, so that a zoom chosen with the keyboard stays.
        if before != self.zoom {
            ui.ctx().set_zoom_factor(zoom);
            ui.ctx().request_repaint();
        }
        before.is_some() && window.min_elem() / zoom > 200.0
    }
}
