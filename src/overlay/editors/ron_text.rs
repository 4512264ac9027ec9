//! The fight's RON, to read and type into. What loads is played at once, and an error is marked in place.

use std::ops::Range;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, Stroke, TextFormat, Ui, pos2};
use egui_phosphor::regular as icon;

use crate::overlay::{theme, widgets};
use crate::workbench::{Text, Workbench};

/// The pause in typing after which the text is loaded, in seconds.
const TYPING_PAUSE: f64 = 0.35;
/// A longer text would make every frame slow.
const MOST_BYTES: usize = 200_000;
const GUTTER: f32 = 28.0;

#[derive(Default)]
pub struct TextPane {
    texts: Vec<Text>,
    front: usize,
    /// The change of the workbench that `texts` are from.
    read_at: Option<u64>,
    /// When the front text was last typed into, until it has been handed over.
    typed_at: Option<f64>,
}

impl TextPane {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let now = ui.input(|input| input.time);
        let is_leaving = ui.input(|input| input.pointer.any_down() || input.modifiers.command);
        if self.typed_at.take_if(|typed_at| is_leaving || now - *typed_at >= TYPING_PAUSE).is_some() {
            bench.type_text(self.front, &self.texts[self.front].text);
        }
        if self.typed_at.is_none() && self.read_at.replace(bench.changes()) != Some(bench.changes()) {
            self.texts = bench.texts();
            self.front = self.front.min(self.texts.len() - 1);
        }
        ui.horizontal_wrapped(|ui| {
            for (place, text) in self.texts.iter().enumerate() {
                // Broken text is mended or reverted before another is typed into.
                ui.add_enabled_ui(self.texts[self.front].error.is_none() || place == self.front, |ui| {
                    ui.selectable_value(&mut self.front, place, &text.title);
                });
            }
            if widgets::icon_button(ui, icon::COPY, "Copy the text").clicked() {
                ui.ctx().copy_text(self.texts[self.front].text.clone());
            }
        });
        let text = &mut self.texts[self.front];
        // Below the text, so that its coming and going does not move what is being typed.
        let status = egui::Panel::bottom("status").frame(egui::Frame::NONE).show_separator_line(false);
        status.show(ui, |ui| show_status(ui, bench, text));
        if text.text.len() > MOST_BYTES {
            widgets::placeholder(
                ui,
                "This text is too long to show here. Save it in an editor, and the fight reloads.",
            );
        } else if editor(ui, text) {
            self.typed_at = Some(now);
            ui.ctx().request_repaint();
        }
    }
}

/// Where the error is, if it is in this text as it now stands.
fn fault(text: &Text) -> Option<Range<usize>> {
    let place = text.error.as_ref()?.place().filter(|place| place.source.text == text.text)?;
    let start =
        text.text.floor_char_boundary(place.span.start.min(text.text.trim_end().len().saturating_sub(1)));
    Some(start..place.span.end.max(start + 1))
}

fn show_status(ui: &mut Ui, bench: &mut Workbench, text: &Text) {
    ui.add_space(4.0);
    let Some(error) = &text.error else {
        return drop(ui.weak(format!("{} This is the fight that is playing.", icon::CHECK)));
    };
    let place = match error.place() {
        Some(place) if place.source.name.ends_with(&text.title) => format!("Line {}: ", place.line()),
        Some(place) => format!("{place}: "),
        None => String::new(),
    };
    widgets::callout(ui, theme::ERROR, &format!("{place}{}", error.summary()));
    if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Revert to the last good text").clicked() {
        bench.revert_text();
    }
}

/// Returns whether the text was changed.
fn editor(ui: &mut Ui, text: &mut Text) -> bool {
    let fault = fault(text);
    let faulty_line = fault.as_ref().map(|fault| text.text[..fault.start].matches('\n').count() + 1);
    let room = ui.available_rect_before_wrap();
    ui.painter().rect_filled(room, theme::RADIUS, theme::WELL);
    let mut layouter = |ui: &Ui, buffer: &dyn egui::TextBuffer, width: f32| {
        let mut job = highlighted(buffer.as_str(), fault.clone());
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let shown = egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let margin = egui::Margin { left: GUTTER as i8 + 6, ..egui::Margin::same(6) };
        let edit = egui::TextEdit::multiline(&mut text.text)
            .code_editor()
            .frame(egui::Frame::new().inner_margin(margin));
        let output = edit.desired_width(f32::INFINITY).min_size(room.size()).layouter(&mut layouter).show(ui);
        let mut line = 1;
        let mut starts_line = true;
        for row in &output.galley.rows {
            let corner = pos2(room.left() + GUTTER - 4.0, output.galley_pos.y + row.pos.y);
            if starts_line && room.y_range().expand(theme::ROW).contains(corner.y) {
                let color = if faulty_line == Some(line) { theme::ERROR } else { theme::HOVER };
                ui.painter().text(corner, Align2::RIGHT_TOP, line, theme::mono(), color);
            }
            starts_line = row.ends_with_newline;
            line += usize::from(starts_line);
        }
        output
            .response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "RON text"));
        output.response.changed()
    });
    shown.inner
}

fn highlighted(text: &str, fault: Option<Range<usize>>) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut start = 0;
    while start < text.len() {
        let (length, color) = token(&text[start..]);
        let mut format = TextFormat::simple(theme::mono(), color);
        if fault.as_ref().is_some_and(|fault| fault.start < start + length && start < fault.end) {
            format.underline = Stroke::new(1.5, theme::ERROR);
            format.background = theme::ERROR.gamma_multiply(0.2);
        }
        job.append(&text[start..start + length], 0.0, format);
        start += length;
    }
    job
}

/// The length and the colour of what `rest` starts with. It only has to look right, so it is no parser.
fn token(rest: &str) -> (usize, Color32) {
    let is_word = |letter: char| letter.is_alphanumeric() || "_.-".contains(letter);
    let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
    let line = || rest.find('\n').unwrap_or(rest.len());
    match rest.chars().next().unwrap_or_default() {
        '/' if rest.starts_with("//") => (line(), theme::FAINT),
        '/' if rest.starts_with("/*") => (rest.find("*/").map_or(rest.len(), |end| end + 2), theme::FAINT),
        '"' => {
            let closing =
                rest[..line()].match_indices('"').skip(1).find(|(at, _)| !rest[..*at].ends_with('\\'));
            (closing.map_or_else(line, |(at, _)| at + 1), theme::GOOD)
        }
        '0'..='9' | '-' => (word, theme::EDIT),
        letter if letter.is_uppercase() && word > 0 => (word, theme::ACCENT),
        _ if word > 0 => (word, theme::TEXT),
        other => (other.len_utf8(), theme::WEAK),
    }
}
