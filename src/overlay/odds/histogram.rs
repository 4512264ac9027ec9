//! A histogram, over the outline of what it was before the last change.

use bevy_egui::egui::{Color32, Stroke, Ui};
use egui_plot::{Axis, Bar, BarChart, Line, LineStyle};

use crate::analysis::stats::Bin;
use crate::analysis::text::percent;
use crate::overlay::theme;
use crate::overlay::widgets::plot;

const LEAST_HEIGHT: f32 = 48.0;
/// The part of its place that a bar fills.
const FILL: f64 = 0.88;

/// The distance from one bin to the next. A lone bin gets a small share of its value.
fn pitch(bins: &[Bin]) -> f64 {
    match bins {
        [.., one, next] => next.from - one.from,
        _ => bins.first().map_or(1.0, |only| (only.to / 30.0).max(0.01)),
    }
}

/// Each bin's middle and its density, which lets bins of different widths be compared.
fn columns(bins: &[Bin]) -> impl Iterator<Item = (f64, f64)> {
    // The outer bins reach out to the rarest values, so the bars are placed from an inner one.
    let (pitch, inner) = (pitch(bins), usize::from(bins.len() > 2));
    let first = bins.get(inner).map_or(0.0, |bin| bin.from.midpoint(bin.to) - pitch * inner as f64);
    (0..).zip(bins).map(move |(place, bin)| (first + f64::from(place) * pitch, bin.share / pitch))
}

/// Fills the height that is left. `label` writes a value with its unit.
pub fn show(ui: &mut Ui, id: &str, bins: &[Bin], before: &[Bin], color: Color32, label: fn(f64) -> String) {
    let bar = |((middle, density), bin): ((f64, f64), &Bin)| {
        let span = if bin.from < bin.to {
            format!("{} to {}", label(bin.from), label(bin.to))
        } else {
            label(bin.to)
        };
        let bar = Bar::new(middle, density).width(pitch(bins) * FILL).fill(color.gamma_multiply(0.75));
        bar.stroke(Stroke::NONE).name(format!("{span}: {}", percent(bin.share.min(1.0))))
    };
    let bars = BarChart::new(id, columns(bins).zip(bins).map(bar).collect());
    let half = pitch(before) / 2.0;
    let outline: Vec<_> = columns(before)
        .flat_map(|(middle, density)| [[middle - half, density], [middle + half, density]])
        .collect();
    let axis = plot::axis(Axis::X, label).tick_label_font(theme::small()).tick_label_color(theme::TEXT);
    let plot = plot::fixed(id, ui.available_height().max(LEAST_HEIGHT))
        .include_x(0.0)
        .include_y(0.0)
        .set_margin_fraction([0.02, 0.02].into())
        .show_axes([true, false])
        .x_grid_spacer(plot::round_marks(5))
        .custom_x_axes(vec![axis]);
    let outline = Line::new("before", outline).color(theme::EDIT).style(LineStyle::dashed_dense());
    plot.show(ui, |plot| {
        plot.bar_chart(bars.element_formatter(Box::new(|bar, _| bar.name.clone())));
        plot.line(outline.allow_hover(false));
    });
}
