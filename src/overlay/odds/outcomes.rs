//! Who wins and how long it takes, how the last edit moved that, and fights worth watching.

use bevy_egui::egui::{Align, Color32, Layout, RichText, Sense, Stroke, Ui, vec2};

use super::{fighters, histogram, play_button, show_figures};
use crate::analysis::odds::{Chance, Odds};
use crate::analysis::text::time;
use crate::arena::Symbol;
use crate::overlay::{theme, widgets};
use crate::workbench::{Figures, Forecast, Shift, Workbench};

const BAR_HEIGHT: f32 = 10.0;
/// The teams that get a row. The bar has them all.
const MOST_TEAMS: usize = 24;
/// A draw or a timeout that is rarer than this, before and after the edit, gets no row.
const RARE: f64 = 1e-6;

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    show_figures(ui, bench, |ui, bench, figures| {
        let (forecast, odds) = (bench.forecast(), &figures.odds);
        bar(ui, odds, forecast.before());
        rows(ui, odds, forecast);
        fighters::headline(ui, bench, figures);
        let picked = notable_fights(ui, figures);
        lengths(ui, odds, forecast.before());
        picked
    });
}

fn color_of(outcome: usize, odds: &Odds) -> Color32 {
    match outcome.checked_sub(odds.teams.len()) {
        None => Symbol::of_team(outcome).color(),
        Some(0) => theme::WEAK,
        Some(_) => theme::HOVER,
    }
}

/// Each outcome's share, with a mark wherever one ended before the edit.
fn bar(ui: &mut Ui, odds: &Odds, before: Option<&Odds>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT + 4.0), Sense::hover());
    let (bar, painter) = (rect.shrink2(vec2(0.0, 2.0)), ui.painter());
    let edges = |odds: &Odds| {
        let span = |edge: &mut f32, chance: &Chance| {
            let right = *edge + chance.value() as f32 * bar.width();
            Some((std::mem::replace(edge, right), right))
        };
        odds.chances.iter().scan(bar.left(), span).collect::<Vec<_>>()
    };
    for (outcome, (left, right)) in edges(odds).into_iter().enumerate() {
        painter.rect_filled(bar.with_min_x(left).with_max_x(right), 0, color_of(outcome, odds));
    }
    for (_, edge) in before.map(edges).unwrap_or_default() {
        if bar.x_range().shrink(1.0).contains(edge) {
            painter.vline(edge, rect.y_range(), Stroke::new(2.0, theme::BRIGHT));
        }
    }
}

fn rows(ui: &mut Ui, odds: &Odds, forecast: &Forecast) {
    for (outcome, (name, chance)) in odds.outcomes().enumerate() {
        let (shift, is_team) = (forecast.shift(outcome), outcome < odds.teams.len());
        let most = shift.map_or(0.0, |shift| shift.before.value()).max(chance.value());
        let has_row = if is_team { outcome < MOST_TEAMS } else { most >= RARE };
        if !has_row {
            continue;
        }
        let row = vec2(ui.available_width(), 16.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(chance.brief()).color(theme::BRIGHT)).on_hover_text(chance.to_string());
            shift.into_iter().for_each(|shift| show_shift(ui, shift));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if is_team {
                    widgets::team_mark(ui, outcome);
                } else {
                    let (_, mark) = ui.allocate_space(vec2(12.0, 12.0));
                    ui.painter().rect_filled(mark.shrink(2.0), 1, color_of(outcome, odds));
                }
                let name = widgets::truncated(ui, name);
                if let Some(reason) = odds.timeout_reason.as_ref().filter(|_| outcome > odds.teams.len()) {
                    name.on_hover_text(format!("Time ran out because {reason}."));
                }
            });
        });
    }
}

fn show_shift(ui: &mut Ui, shift: Shift) {
    let (points, was) = (shift.by * 100.0, shift.before);
    let (text, color, help) = match shift.is_clear {
        _ if points.abs() < 0.05 => return,
        true => (format!("{points:+.1}"), theme::EDIT, "Points since before the last change"),
        false => (format!("≈ {points:+.1}"), theme::FAINT, "No more than luck could make of the last change"),
    };
    ui.label(RichText::new(text).color(color)).on_hover_text(format!("{help}. It was {was}."));
}

fn notable_fights(ui: &mut Ui, figures: &Figures) -> Option<u64> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, fight) in figures.notable.named() {
            if play_button(ui, name, &format!("Watch fight {}: {}", fight.fight, fight.result())) {
                picked = Some(fight.fight);
            }
        }
    });
    picked
}

fn lengths(ui: &mut Ui, odds: &Odds, before: Option<&Odds>) {
    let (now, before) = (&odds.duration, before.map(|before| &before.duration));
    let was = before.map(|before| time(before.mean)).filter(|was| *was != time(now.mean));
    let was = was.map(|was| format!(" (was {was})")).unwrap_or_default();
    let spread = if now.p5 < now.p95 {
        format!(", mostly {} to {}", time(now.p5), time(now.p95))
    } else {
        String::new()
    };
    widgets::truncated(ui, RichText::new(format!("Lasts {}{was}{spread}", time(now.mean))).small().weak());
    let before = before.map_or(&[][..], |before| &before.histogram);
    histogram::show(ui, "lengths", &now.histogram, before, theme::ACCENT, time);
}
