//! A dock: panels that share one side of the window, with a tab each.

use bevy_egui::egui::{self, Sense, Ui, vec2};

use crate::overlay::{theme, widgets};
use crate::workbench::Workbench;

/// Draws a panel, while its tab is in front. It may be called twice in a frame.
type Panel = Box<dyn FnMut(&mut Ui, &mut Workbench) + Send + Sync>;

pub struct Tab {
    icon: &'static str,
    title: &'static str,
    panel: Panel,
}

impl Tab {
    pub fn new(icon: &'static str, title: &'static str, show: fn(&mut Ui, &mut Workbench)) -> Self {
        Self { icon, title, panel: Box::new(show) }
    }

    /// A tab whose panel keeps some state of its own.
    pub fn with_state<S>(
        icon: &'static str,
        title: &'static str,
        show: fn(&mut S, &mut Ui, &mut Workbench),
    ) -> Self
    where
        S: Default + Send + Sync + 'static,
    {
        let mut state = S::default();
        Self { icon, title, panel: Box::new(move |ui, bench| show(&mut state, ui, bench)) }
    }
}

pub struct Dock {
    tabs: Vec<Tab>,
    front: usize,
}

impl Dock {
    pub fn new(tabs: Vec<Tab>) -> Self {
        Self { tabs, front: 0 }
    }

    pub fn front(&self) -> &'static str {
        self.tabs[self.front].title
    }

    pub fn bring_forward(&mut self, title: &str) {
        self.front = self.tabs.iter().position(|tab| tab.title == title).unwrap_or(self.front);
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let whole = ui.available_rect_before_wrap();
        let (strip, body) = whole.split_top_bottom_at_y(whole.top() + 28.0);
        ui.painter().rect_filled(strip, 0, theme::BAR);
        self.strip(ui, strip);
        // In a child of its own, a panel that is too wide is cut off and does not push the arena aside.
        let tab = &mut self.tabs[self.front];
        let inside = body.shrink2(vec2(theme::PADDING.into(), 6.0));
        let mut child = ui.new_child(egui::UiBuilder::new().id_salt(tab.title).max_rect(inside));
        child.shrink_clip_rect(body);
        (tab.panel)(&mut child, bench);
        ui.advance_cursor_after_rect(whole);
    }

    /// Where the tabs do not fit, they drop their icons, and then those behind drop their titles.
    fn strip(&mut self, ui: &mut Ui, strip: egui::Rect) {
        const PADDING: f32 = 18.0;
        let lay_out = |text: &dyn Fn(usize, &Tab) -> String| -> Vec<_> {
            let texts = self.tabs.iter().enumerate().map(|(place, tab)| text(place, tab));
            texts
                .map(|text| ui.painter().layout_no_wrap(text, theme::body(), egui::Color32::PLACEHOLDER))
                .collect()
        };
        let fits = |galleys: &Vec<std::sync::Arc<egui::Galley>>| {
            galleys.iter().map(|galley| galley.size().x + PADDING).sum::<f32>() <= strip.width()
        };
        let galleys = Some(lay_out(&|_, tab| format!("{} {}", tab.icon, tab.title)))
            .filter(fits)
            .or_else(|| Some(lay_out(&|_, tab| tab.title.to_owned())).filter(fits))
            .unwrap_or_else(|| {
                lay_out(&|place, tab| if place == self.front { tab.title } else { tab.icon }.to_owned())
            });
        let mut left = strip.left();
        for (place, galley) in galleys.into_iter().enumerate() {
            let title = self.tabs[place].title;
            let rect = strip.with_min_x(left).with_max_x(left + galley.size().x + PADDING);
            left = rect.right();
            let response = ui.interact(rect, ui.id().with(("tab", place)), Sense::click());
            let response = widgets::named(response, &format!("{title} tab"));
            if response.clicked() {
                self.front = place;
            }
            if place == self.front {
                ui.painter().rect_filled(rect, 0, theme::PANEL);
                ui.painter().rect_filled(rect.with_max_y(rect.top() + 2.0), 0, theme::ACCENT);
            }
            let is_lit = place == self.front || response.hovered() || response.has_focus();
            if !galley.text().contains(title) {
                response.on_hover_text(title);
            }
            let color = if is_lit { theme::BRIGHT } else { theme::WEAK };
            ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
        }
    }
}
