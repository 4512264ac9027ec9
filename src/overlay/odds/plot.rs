//! A histogram, over the outline of what it was before the last change.

use bevy_egui::egui::{Color32, Stroke, TextStyle, Ui};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Line, LineStyle, Plot};

use crate::analysis::stats::Bin;
use crate::analysis::text::percent;
use crate::overlay::theme;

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

/// Up to five round values from 0 up, which is what a narrow panel has room to label.
fn marks(GridInput { bounds: (_, end), .. }: GridInput) -> Vec<GridMark> {
    const MOST: u32 = 5;
    let decade = 10.0_f64.powf((end / f64::from(MOST)).log10().floor());
    let step_size =
        [2.0, 5.0].map(|times| times * decade).into_iter().find(|step| step * f64::from(MOST) > end);
    let step_size = step_size.unwrap_or(10.0 * decade);
    let values = (0..MOST).map(|place| f64::from(place) * step_size).filter(|&value| value <= end);
    values.map(|value| GridMark { value, step_size }).collect()
}

/// Fills the height that is left. `label` writes a value with its unit.
pub fn histogram(
    ui: &mut Ui,
    id: &str,
    bins: &[Bin],
    before: &[Bin],
    color: Color32,
    label: fn(f64) -> String,
) {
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
    let plot = Plot::new(id)
        .height(ui.available_height().max(LEAST_HEIGHT))
        .min_size([0.0, 0.0].into())
        .include_x(0.0)
        .include_y(0.0)
        .set_margin_fraction([0.02, 0.02].into())
        .show_axes([true, false])
        .show_grid(false)
        .show_background(false)
        .show_crosshair(false)
        .label_formatter(|_| None)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .x_grid_spacer(marks)
        .custom_x_axes(vec![
            AxisHints::new_x().label_spacing(0.0..=1.0).formatter(move |mark, _| label(mark.value)),
        ]);
    ui.scope(|ui| {
        ui.style_mut().text_styles.insert(TextStyle::Body, theme::small());
        plot.show(ui, |plot| {
            plot.bar_chart(bars.element_formatter(Box::new(|bar, _| bar.name.clone())));
            plot.line(
                Line::new("before", outline)
                    .color(theme::EDIT)
                    .style(LineStyle::dashed_dense())
                    .allow_hover(false),
            );
        });
    });
}
