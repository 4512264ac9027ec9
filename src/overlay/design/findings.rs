//! What a tool has found: its headline, chart, table and notes.

use bevy_egui::egui::{self, Color32, Label, Rect, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::charts;
use crate::analysis::tools::{Findings, TableRow, Tone};
use crate::overlay::{theme, widgets};
use crate::workbench::Workbench;
use crate::workbench::tools::{RunState, ToolKind, ToolRun};

/// How much of its colour a stale finding keeps.
const STALE_OPACITY: f32 = 0.45;
const ROW_HEIGHT: f32 = 19.0;
const COLUMN_GAP: f32 = 12.0;
const WIDEST_COLUMN: f32 = 260.0;
const MOST_NOTES: usize = 12;

/// What the user asked of the findings.
enum Request {
    Play(usize),
    Sort(usize),
    Adopt { assignments: Vec<String>, saves: bool },
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, kind: ToolKind) {
    let Some(run) = bench.tools.run(kind) else { return };
    ui.separator();
    match ui.scope(|ui| show_run(ui, run)).inner {
        Some(Request::Play(part)) => bench.play_finding(kind, part),
        Some(Request::Sort(column)) => {
            bench.tools.run_mut(kind).into_iter().for_each(|run| run.sort_by(column))
        }
        Some(Request::Adopt { assignments, saves }) => match bench.adopt_values(kind, &assignments) {
            Ok(()) if saves => bench.save_subject(),
            adopted => bench.report(adopted),
        },
        None => {}
    }
}

fn color(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => theme::TEXT,
        Tone::Faint => theme::FAINT,
        Tone::Good => theme::GOOD,
        Tone::Bad => theme::ERROR,
    }
}

fn show_run(ui: &mut Ui, run: &ToolRun) -> Option<Request> {
    let findings = run.findings();
    if run.state() == RunState::Cancelled {
        ui.weak("Cancelled before the end.");
    }
    if run.is_stale() {
        widgets::callout(ui, theme::EDIT, "Stale: the design has changed since this was run.");
        ui.multiply_opacity(STALE_OPACITY);
    }
    let ink = if findings.tone == Tone::Plain { theme::BRIGHT } else { color(findings.tone) };
    for line in findings.verdict.iter().chain([&findings.headline]) {
        ui.add(Label::new(RichText::new(line).color(ink)).wrap());
    }
    let mut requests = Vec::new();
    if findings.header.is_empty() {
        findings.rows.iter().for_each(|row| labelled(ui, row));
        requests.push(ui.add_enabled_ui(!run.is_stale(), |ui| offers(ui, findings)).inner);
    }
    requests.push(findings.chart.as_ref().and_then(|chart| charts::show(ui, chart)).map(Request::Play));
    for note in findings.notes.iter().take(MOST_NOTES) {
        ui.add(Label::new(RichText::new(note).small().color(theme::WEAK)).wrap());
    }
    if findings.notes.len() > MOST_NOTES {
        ui.small(format!("And {} more notes.", findings.notes.len() - MOST_NOTES));
    }
    if !findings.header.is_empty() && !findings.rows.is_empty() {
        requests.push(egui::ScrollArea::horizontal().show(ui, |ui| table(ui, findings, run.order())).inner);
    }
    requests.into_iter().flatten().next()
}

/// A row without a header: a label, and words that may take several lines.
fn labelled(ui: &mut Ui, row: &TableRow) {
    let [label, text] = &row.cells[..] else { return };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.colored_label(if row.tone == Tone::Plain { theme::WEAK } else { color(row.tone) }, &label.text);
        ui.label(&text.text);
    });
}

fn offers(ui: &mut Ui, findings: &Findings) -> Option<Request> {
    let mut request = None;
    for offer in &findings.offers {
        let values: Vec<_> = offer.iter().filter_map(|assignment| assignment.rsplit('=').next()).collect();
        let apply = format!("Apply {}", values.join(" and "));
        ui.horizontal(|ui| {
            let applies = widgets::button(ui, icon::CHECK, &apply).clicked();
            let saves = widgets::button(ui, icon::FLOPPY_DISK, "Apply and save");
            let saves = saves.on_hover_text("Saves it in the file, with the comments intact").clicked();
            if applies || saves {
                request = Some(Request::Adopt { assignments: offer.clone(), saves });
            }
        });
    }
    request
}

/// A click on a heading sorts by it, and one on a row plays its fight. Only the rows in view are laid out.
fn table(ui: &mut Ui, findings: &Findings, order: Option<(usize, bool)>) -> Option<Request> {
    let width_of =
        |text: &str| ui.painter().layout_no_wrap(text.to_owned(), theme::small(), theme::TEXT).size().x;
    let column_width = |(column, heading): (usize, &String)| {
        let longest =
            findings.rows.iter().map(|row| row.cells[column].text.as_str()).max_by_key(|it| it.len());
        (width_of(longest.unwrap_or_default()) * 1.08).max(width_of(heading) + 12.0).min(WIDEST_COLUMN)
    };
    let widths: Vec<f32> = findings.header.iter().enumerate().map(column_width).collect();
    let whole = widths.iter().map(|width| width + COLUMN_GAP).sum::<f32>().max(ui.available_width());
    let (area, _) =
        ui.allocate_exact_size(vec2(whole, ROW_HEIGHT * (findings.rows.len() + 1) as f32), Sense::hover());
    let line = |place: usize| {
        Rect::from_min_size(area.min + vec2(0.0, ROW_HEIGHT * place as f32), vec2(whole, ROW_HEIGHT))
    };
    let cell = |place: usize, column: usize| {
        let left = area.left() + 4.0 + widths[..column].iter().map(|width| width + COLUMN_GAP).sum::<f32>();
        line(place).with_min_x(left).with_max_x(left + widths[column])
    };
    let paint = |rect: Rect, text: &str, color| {
        widgets::paint_line(ui, rect.left_center(), rect.width() + 8.0, text, theme::small(), color)
    };

    let mut request = None;
    ui.painter().rect_filled(line(0), theme::RADIUS, theme::CARD);
    for (column, heading) in findings.header.iter().enumerate() {
        let response = ui.interact(cell(0, column), ui.id().with(("heading", column)), Sense::click());
        let arrow = match order {
            Some((sorted, true)) if sorted == column => icon::CARET_DOWN,
            Some((sorted, false)) if sorted == column => icon::CARET_UP,
            _ => "",
        };
        let color = if response.hovered() { theme::BRIGHT } else { theme::WEAK };
        paint(response.rect, &format!("{heading} {arrow}"), color);
        if widgets::named(response, &format!("Sort by {heading}")).clicked() {
            request = Some(Request::Sort(column));
        }
    }
    for (place, row) in (1..).zip(&findings.rows).filter(|(place, _)| ui.is_rect_visible(line(*place))) {
        let sense = if row.part.is_some() { Sense::click() } else { Sense::hover() };
        let response = ui.interact(line(place), ui.id().with(("row", place)), sense);
        if response.hovered() {
            ui.painter().rect_filled(line(place), theme::RADIUS, theme::CONTROL);
        }
        for (column, entry) in row.cells.iter().enumerate() {
            paint(cell(place, column), &entry.text, color(row.tone));
        }
        let texts: Vec<_> = row.cells.iter().map(|entry| entry.text.as_str()).collect();
        // A wide table runs out of a narrow dock, so the tooltip has the whole row.
        let response = widgets::named(response, &texts.join(", ")).on_hover_ui_at_pointer(|ui| {
            let lines =
                findings.header.iter().zip(&texts).map(|(heading, text)| format!("{heading}  {text}"));
            ui.add(Label::new(lines.collect::<Vec<_>>().join("\n")).extend());
        });
        if response.clicked() {
            request = row.part.map(Request::Play);
        }
    }
    request
}
