//! The whole fight from left to right: everyone's hitpoints, deaths, edits and the playhead, over each
//! team's chance to win. Drag to scrub.

pub mod edits;
pub mod transport;
pub mod win_chances;

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::{theme, widgets};
use crate::arena::Symbol;
use crate::rules::units::{Hitpoints, Millis};
use crate::workbench::{Curve, Playback, Workbench};

const RULER_HEIGHT: f32 = 14.0;
/// How near the pointer must be to an edit's mark, in points.
const REACH: f32 = 6.0;
/// Deaths that are closer than this share a mark.
const DEATH_SPACING: f32 = 12.0;

/// Where times and hitpoints fall on the screen.
#[derive(Clone, Copy)]
pub struct Axes {
    pub plot: Rect,
    pub span: Millis,
}

impl Axes {
    pub fn x(self, time: Millis) -> f32 {
        self.plot.left() + self.plot.width() * (time.0 as f64 / self.span.0 as f64) as f32
    }

    /// The height of a share from 0 to 1.
    pub fn y(self, share: f32) -> f32 {
        self.plot.bottom() - self.plot.height() * share
    }

    fn time(self, x: f32) -> Millis {
        let share = ((x - self.plot.left()) / self.plot.width()).clamp(0.0, 1.0);
        Millis((f64::from(share) * self.span.0 as f64).round() as i64)
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let response = widgets::named(response, "Timeline");
    let playback = &bench.playback;
    let ghost_end = playback.ghost().map_or(Millis::ZERO, |ghost| ghost.until);
    let span = playback.curves().until.max(ghost_end).max(playback.scene().time).max(Millis(1));
    let plot = Rect::from_min_max(rect.min + vec2(10.0, RULER_HEIGHT + 3.0), rect.max - vec2(10.0, 8.0));
    let axes = Axes { plot, span };

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, theme::WELL);
    let playhead = axes.x(playback.playhead().min(span));
    painter.rect_filled(rect.with_max_x(playhead), theme::RADIUS, theme::ACCENT.gamma_multiply(0.06));
    paint_ruler(&painter, rect, axes);
    win_chances::paint_win_chances(&painter, axes, bench);
    paint_curves(&painter, axes, bench);
    for edit in &bench.scenario().edits {
        let x = axes.x(edit.at.millis());
        painter.vline(x, plot.top()..=rect.bottom(), Stroke::new(1.0, theme::EDIT.gamma_multiply(0.6)));
        let mark = pos2(x, rect.top() + 8.0);
        painter.circle_filled(mark, 7.0, theme::EDIT);
        painter.text(mark, Align2::CENTER_CENTER, icon::PENCIL_SIMPLE, theme::small(), theme::WELL);
    }
    painter.vline(playhead, rect.y_range(), Stroke::new(1.5, theme::BRIGHT));
    let handle = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 6.0)].map(|it| pos2(playhead, rect.top()) + it);
    painter.add(Shape::convex_polygon(handle.to_vec(), theme::BRIGHT, Stroke::NONE));

    if let Some(pointer) = response.interact_pointer_pos() {
        bench.playback.seek(axes.time(pointer.x));
        bench.playback.held = true;
    } else if let Some(pointer) = response.hover_pos() {
        painter.vline(pointer.x, rect.y_range(), Stroke::new(1.0, theme::FAINT));
        response.on_hover_ui_at_pointer(|ui| readout(ui, bench, axes, pointer.x));
    }
}

fn paint_ruler(painter: &Painter, rect: Rect, axes: Axes) {
    const SECONDS: [i64; 17] =
        [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200, 86_400, 432_000];
    let mut steps = SECONDS.into_iter().map(|seconds| seconds * 1000);
    let step = steps.find(|&step| axes.x(Millis(step)) - axes.plot.left() >= 70.0).unwrap_or(Millis::MAX.0);
    for time in (0..=axes.span.0 / step).map(|tick| Millis(tick * step)) {
        let x = axes.x(time);
        painter.vline(x, rect.y_range(), Stroke::new(1.0, theme::PANEL));
        let corner = pos2(x + 4.0, rect.top() + 2.0);
        painter.text(corner, Align2::LEFT_TOP, widgets::clock(time, 0), theme::tiny(), theme::FAINT);
    }
}

fn paint_curves(painter: &Painter, axes: Axes, bench: &Workbench) {
    let playback = &bench.playback;
    let selected = bench.selected.and_then(|id| playback.plan().fighters.iter().position(|it| it.id == id));
    let is_selected = |curve: &Curve| curve.who.is_some_and(|who| Some(who.index()) == selected);
    let mut curves: Vec<_> = playback.curves().curves.iter().collect();
    curves.sort_by_key(|curve| is_selected(curve));
    for &curve in &curves {
        let color = Symbol::of_team(curve.team).color();
        let ghost = ghost_of(playback, curve);
        let peak = curve.peak.max(ghost.map_or(0, |(ghost, _)| ghost.peak));
        if let Some((ghost, until)) = ghost.filter(|(ghost, _)| ghost.samples != curve.samples) {
            let stroke = Stroke::new(1.0, color.gamma_multiply(if is_selected(curve) { 0.7 } else { 0.35 }));
            painter.extend(Shape::dashed_line(&steps_of(ghost, until, peak, axes), stroke, 3.0, 3.0));
        }
        let stroke = if is_selected(curve) {
            Stroke::new(2.2, color)
        } else {
            Stroke::new(1.2, color.gamma_multiply(0.7))
        };
        let points = steps_of(curve, playback.curves().until, peak, axes);
        // Segment by segment, since a path's sharp turns grow spikes.
        painter.extend(points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)));
        if let Some(&start) = points.first() {
            Symbol::of_team(curve.team).paint(painter, start, 3.5);
        }
    }
    curves.iter().for_each(|curve| paint_deaths(painter, axes, curve, Symbol::of_team(curve.team).color()));
}

fn ghost_of<'p>(playback: &'p Playback, curve: &Curve) -> Option<(&'p Curve, Millis)> {
    let ghost = playback.ghost()?;
    Some((ghost.curves.iter().find(|it| it.name == curve.name)?, ghost.until))
}

/// A curve as steps. That of someone who stays dead ends there.
fn steps_of(curve: &Curve, until: Millis, peak: Hitpoints, axes: Axes) -> Vec<Pos2> {
    let y = |hitpoints| axes.y(hitpoints as f32 / peak as f32);
    let mut points: Vec<Pos2> = Vec::new();
    for sample in &curve.samples {
        let x = axes.x(sample.time);
        points.extend(points.last().map(|last| pos2(x, last.y)));
        points.extend([pos2(x, y(sample.lowest)), pos2(x, y(sample.last))]);
    }
    points.extend(
        curve.samples.last().filter(|last| last.last > 0).map(|last| pos2(axes.x(until), y(last.last))),
    );
    points.dedup();
    points
}

fn paint_deaths(painter: &Painter, axes: Axes, curve: &Curve, color: Color32) {
    let mut last = f32::MIN;
    for x in curve.samples.iter().filter(|sample| sample.death).map(|sample| axes.x(sample.time)) {
        if x - last >= DEATH_SPACING {
            last = x;
            let centre = pos2(x, axes.plot.bottom());
            painter.circle_filled(centre, 6.5, theme::WELL);
            painter.text(centre, Align2::CENTER_CENTER, icon::SKULL, theme::body(), color);
        }
    }
}

fn readout(ui: &mut Ui, bench: &Workbench, axes: Axes, x: f32) {
    let time = axes.time(x);
    ui.monospace(widgets::clock(time, 1));
    for edit in
        bench.scenario().edits.iter().filter(|edit| (axes.x(edit.at.millis()) - x).abs() < REACH).take(8)
    {
        widgets::truncated(ui, egui::RichText::new(edits::describe(edit)).color(theme::EDIT));
    }
    egui::Grid::new("hitpoints").min_col_width(0.0).min_row_height(0.0).show(ui, |ui| {
        for curve in &bench.playback.curves().curves {
            let Some(hitpoints) = curve.at(time) else { continue };
            widgets::team_mark(ui, curve.team);
            ui.label(&*curve.name);
            ui.monospace(hitpoints.to_string());
            let before = ghost_of(&bench.playback, curve).and_then(|(ghost, _)| ghost.at(time));
            before.filter(|&before| before != hitpoints).map(|before| ui.weak(format!("was {before}")));
            ui.end_row();
        }
    });
    win_chances::show_win_chances(ui, bench, time);
}
