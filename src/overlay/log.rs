//! The combat log, its filters, and the formula behind the line that was clicked.

use bevy_egui::egui::{self, Align2, Color32, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{theme, widgets};
use crate::arena::Symbol;
use crate::content::wording::grouped;
use crate::sim::{self, EventKind, Who};
use crate::workbench::{Filter, LogLine, Playback, Topic, Workbench};

const LINE_HEIGHT: f32 = 18.0;
/// In a narrower dock, a formula takes the place of the lines.
const ROOM_FOR_BOTH: f32 = 680.0;

fn look(topic: Topic) -> (&'static str, &'static str, Color32) {
    match topic {
        Topic::Hits => (icon::SWORD, "Hits", theme::TEXT),
        Topic::Misses => (icon::WIND, "Misses", theme::WEAK),
        Topic::Damage => (icon::FLAME, "Other damage", theme::WARNING),
        Topic::Healing => (icon::HEART, "Healing", theme::GOOD),
        Topic::Statuses => (icon::SPARKLE, "Statuses", theme::ACCENT),
        Topic::Supplies => (icon::BACKPACK, "Wear, supplies and loot", theme::WEAK),
        Topic::Lives => (icon::SKULL, "Arrivals and deaths", theme::ERROR),
        Topic::Edits => (icon::PENCIL_SIMPLE, "Edits", theme::EDIT),
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let whole = ui.available_rect_before_wrap();
    let share = match bench.playback.explanation() {
        None => 1.0,
        Some(_) if whole.width() < ROOM_FOR_BOTH => 0.0,
        Some(_) => 0.5,
    };
    let (left, right) = whole.split_left_right_at_fraction(share);
    if share > 0.0 {
        ui.scope_builder(egui::UiBuilder::new().max_rect(left), |ui| {
            ui.shrink_clip_rect(left.expand2(vec2(0.0, 4.0)));
            filters(ui, bench);
            lines(ui, &mut bench.playback);
        });
    }
    if bench.playback.explanation().is_some() {
        let right = right.with_min_x(right.left() + 16.0 * share);
        ui.painter().rect_filled(right, theme::RADIUS, theme::WELL);
        ui.scope_builder(egui::UiBuilder::new().max_rect(right.shrink(6.0)), |ui| {
            explanation(ui, &mut bench.playback)
        });
    }
}

fn filters(ui: &mut Ui, bench: &mut Workbench) {
    let (mut filter, plan) = (bench.playback.log().filter(), bench.playback.plan().clone());
    ui.horizontal(|ui| {
        let name = filter.fighter.map_or("Everyone", |who| &plan.fighters[who.index()].name);
        let list = egui::ComboBox::from_id_salt("fighter").selected_text(name).width(110.0).truncate();
        let shown = list.show_ui(ui, |ui| {
            ui.selectable_value(&mut filter.fighter, None, "Everyone");
            for (fighter, who) in plan.fighters.iter().zip(0..) {
                ui.selectable_value(&mut filter.fighter, Some(Who(who)), &*fighter.name);
            }
        });
        widgets::named(shown.response, "Whose lines");
        ui.spacing_mut().item_spacing.x = 1.0;
        for topic in Topic::ALL {
            let (symbol, name, color) = look(topic);
            let color = if filter.shows(topic) { color } else { theme::HOVER };
            let button = widgets::tinted_icon_button(ui, symbol, name, color);
            let button = button
                .on_hover_text(format!("{name}: click to show or hide, right-click to show only these"));
            if button.clicked() {
                filter.toggle(topic);
            } else if button.secondary_clicked() {
                filter.show_only(topic);
            }
        }
        if filter != Filter::default()
            && widgets::icon_button(ui, icon::FUNNEL_X, "Show everything").clicked()
        {
            filter = Filter::default();
        }
        if widgets::icon_button(ui, icon::COPY, "Copy the log").clicked() {
            copy(ui, bench);
        }
        let room = ui.available_width();
        if room > 85.0 {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let hint = if room > 230.0 { " · click one for its formula" } else { "" };
                let text = format!("{} lines{hint}", grouped(bench.playback.log().total()));
                ui.label(RichText::new(text).small().color(theme::FAINT));
            });
        }
    });
    bench.playback.set_filter(filter);
}

fn copy(ui: &Ui, bench: &mut Workbench) {
    let log = bench.playback.log();
    ui.ctx().copy_text(bench.playback.transcript());
    let count = grouped(log.lines().len() as f64);
    match log.earlier() {
        0 => bench.tell(format!("Copied {count} lines")),
        _ => bench.warn(format!(
            "Copied the last {count} lines. For all, save a replay and give it to `fightlab run`."
        )),
    }
}

fn lines(ui: &mut Ui, playback: &mut Playback) {
    let log = playback.log();
    let explained = playback.explanation().map(|explanation| explanation.line);
    let heading = usize::from(log.earlier() > 0);
    let (mut clicked, mut go_back) = (None, false);
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    area.show_rows(ui, LINE_HEIGHT, heading + log.lines().len(), |ui, rows| {
        for row in rows {
            match row.checked_sub(heading).and_then(|index| log.lines().get(index)) {
                Some(line) if show_line(ui, playback, line, explained == Some(line.id)) => {
                    clicked = Some(line.id)
                }
                Some(_) => {}
                None => {
                    let earlier = grouped(log.earlier() as f64);
                    go_back = ui.link(format!("Go back to the {earlier} earlier lines")).clicked()
                }
            }
        }
    });
    if let Some(first) = log.lines().front().filter(|_| go_back).map(|line| line.id.time) {
        playback.playing = false;
        playback.seek(first);
    } else if clicked.is_some() {
        playback.playing = false;
        playback.explain(clicked.filter(|_| clicked != explained));
    }
}

/// Returns whether it was clicked.
fn show_line(ui: &mut Ui, playback: &Playback, line: &LogLine, selected: bool) -> bool {
    let (plan, kind) = (playback.plan(), &line.event.kind);
    let text = sim::describe(plan, &line.event);
    let Some(row) = widgets::list_row(ui, LINE_HEIGHT, &text, selected) else { return false };
    let (symbol, _, color) = look(Topic::of(kind));
    let (symbol, color) = match kind {
        EventKind::Arrive { .. } => (icon::SIGN_IN, theme::WEAK),
        EventKind::End { .. } => (icon::FLAG_CHECKERED, theme::BRIGHT),
        _ => (symbol, color),
    };
    let time_width = if playback.playhead().seconds() < 3600.0 { 58.0 } else { 86.0 };
    let at = |x: f32| row.rect.left_center() + vec2(time_width + x, 0.0);
    let time = widgets::clock(line.id.time, 2);
    ui.painter().text(at(0.0), Align2::RIGHT_CENTER, time, theme::mono(), theme::FAINT);
    if let Some(who) = kind.fighters()[0] {
        Symbol::of_team(plan.fighters[who.index()].id.team.into()).paint(ui.painter(), at(12.0), 4.5);
    }
    ui.painter().text(at(28.0), Align2::CENTER_CENTER, symbol, theme::body(), color);
    widgets::paint_line(ui, at(40.0), row.rect.right() - at(44.0).x, &text, theme::body(), color);
    row.clicked()
}

fn explanation(ui: &mut Ui, playback: &mut Playback) {
    let Some(explanation) = playback.explanation() else { return };
    let (mut close, mut go) = (false, false);
    let buttons = |ui: &mut Ui| {
        close = widgets::icon_button(ui, icon::X, "Close the formula").clicked();
        go = widgets::icon_button(ui, icon::CLOCK_COUNTER_CLOCKWISE, "Go to this moment").clicked();
    };
    let time = explanation.line.time;
    widgets::split(ui, buttons, |ui| widgets::caption(ui, &format!("Why, at {}", widgets::clock(time, 2))));
    let area = egui::ScrollArea::vertical().id_salt("trace").auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| {
        let Some(event) = &explanation.event else { return drop(ui.spinner()) };
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(RichText::new(sim::describe(playback.plan(), event)).color(theme::BRIGHT));
        widgets::trace(ui, &event.trace);
        if event.trace.is_empty() {
            ui.weak("No dice or formula are behind this line.");
        }
    });
    if go {
        playback.seek(time);
    } else if close {
        playback.explain(None);
    }
}
