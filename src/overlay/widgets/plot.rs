//! The look that every `egui_plot` chart of ours shares.

use egui_plot::{Axis, AxisHints, GridInput, GridMark, Plot};

use crate::analysis::tools::chart::{round_step, ticks};
use crate::overlay::theme;

/// A bare plot that always shows all of its data, and leaves the wheel to the panel that it scrolls in.
pub fn fixed<'a>(id: &str, height: f32) -> Plot<'a> {
    Plot::new(id)
        .height(height)
        .min_size([0.0, 0.0].into())
        .show_grid(false)
        .show_background(false)
        .show_crosshair(false)
        .label_formatter(|_| None)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
}

/// An axis on which `label` writes each mark.
pub fn axis<'a>(axis: Axis, label: impl Fn(f64) -> String + 'a) -> AxisHints<'a> {
    let hints = AxisHints::new(axis).label_spacing(0.0..=1.0).formatter(move |mark, _| label(mark.value));
    hints.tick_label_font(theme::tiny()).tick_label_color(theme::WEAK)
}

/// Marks at no more than about `most` round numbers.
pub fn round_marks(most: usize) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |GridInput { bounds: (low, high), .. }| {
        let step_size = round_step((high - low) / most as f64);
        ticks([low, high], most).into_iter().map(|value| GridMark { value, step_size }).collect()
    }
}

/// Marks at every `stride`th of `count` rows or columns, which lie at 0, 1, 2 and so on.
pub fn category_marks(count: usize, stride: usize) -> impl Fn(GridInput) -> Vec<GridMark> {
    // The plot hides a label that is larger than its step. Here the stride has made the room.
    let mark = |place| GridMark { value: place as f64, step_size: f64::INFINITY };
    move |_| (0..count).step_by(stride.max(1)).map(mark).collect()
}
