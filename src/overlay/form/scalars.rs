//! The controls for single values: numbers, ranges, text, colours, switches and variants.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, Response, Ui, vec2};
use bevy_reflect::PartialReflect;

use super::requests;
use crate::content::reflected;
use crate::content::schema::{FieldSlot, Number, Shape, peel_mut};
use crate::content::wording::{grouped, quoted};
use crate::overlay::{theme, widgets};
use crate::rules::units::Bounds;

/// The control for a value that fits on a row, and whether it changed the value.
pub(super) fn leaf(ui: &mut Ui, value: &mut dyn PartialReflect, slot: FieldSlot) -> (Response, bool) {
    let width = ui.available_width();
    match slot.shape() {
        Shape::Number { .. } => reflected_number(ui, value, slot, width),
        Shape::Range(end) => range(ui, value, end, width),
        _ => {
            let value = peel_mut(value);
            if let Some(flag) = value.try_downcast_mut::<bool>() {
                let response = ui.add(egui::Checkbox::without_text(flag));
                let changed = response.changed();
                return (response, changed);
            }
            match value.try_downcast_mut::<String>() {
                Some(held) if ["color", "accent"].contains(&slot.name) => color(ui, held),
                Some(held) => text(ui, held),
                None => (ui.weak("cannot be edited"), false),
            }
        }
    }
}

/// A number to drag or type. A drag stops at `bounds`, and what is typed beyond them is refused.
pub fn number(ui: &mut Ui, value: &mut f64, bounds: Bounds, whole: bool, width: f32) -> (Response, bool) {
    let (before, broken_rule) = (*value, Cell::new(None));
    let parse = |typed: &str| {
        // Entering a field and leaving it is no edit, even if its value is one that could not be typed.
        let typed = Some(typed.trim()).filter(|typed| *typed != before.to_string())?;
        let refuse = |rule| broken_rule.set(Some(format!("must be {rule}, not {}", quoted(typed))));
        typed_number(typed, bounds, whole).map_err(refuse).ok()
    };
    // A drag is fine near zero and coarse far from it. An arrow key moves by one such step.
    let is_coarse = whole || bounds.unit == "%";
    let finest = match (is_coarse, ui.input(|input| input.pointer.any_down())) {
        (true, true) => 0.2,
        (true, false) => 1.0,
        (false, _) => 0.02,
    };
    let field = egui::DragValue::new(value)
        .range(RangeInclusive::new(bounds.min, bounds.max))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed((before.abs() / 150.0).max(finest))
        .max_decimals(if is_coarse { 0 } else { 2 })
        .custom_formatter(|number, _| number.to_string())
        .custom_parser(parse)
        .suffix(suffix(bounds));
    ui.spacing_mut().interact_size.x = width;
    let response = ui.add_sized(vec2(width, theme::ROW), field);
    if response.dragged() || response.has_focus() || response.is_pointer_button_down_on() {
        requests::hold_fight(ui);
    }
    if let Some(rule) = broken_rule.take() {
        requests::refuse(ui, rule);
    }
    if *value != before {
        *value = value.max(bounds.min).min(bounds.max);
    }
    (response, *value != before)
}

fn suffix(bounds: Bounds) -> String {
    let gap = if ["", "%", "×"].contains(&bounds.unit) { "" } else { " " };
    format!("{gap}{}", bounds.unit)
}

/// The number that was typed, with or without its unit, or else the rule that it breaks.
fn typed_number(typed: &str, bounds: Bounds, whole: bool) -> Result<f64, String> {
    let digits = typed.strip_suffix(bounds.unit).unwrap_or(typed).replace([' ', '_'], "");
    let limit = |side, limit| Err(format!("at {side} {}{}", grouped(limit), suffix(bounds)));
    match digits.parse::<f64>().ok().filter(|number| number.is_finite()) {
        None => Err("a number".to_owned()),
        Some(number) if number < bounds.min => limit("least", bounds.min),
        Some(number) if number > bounds.max => limit("most", bounds.max),
        Some(number) if whole && number.fract() != 0.0 => Err("a whole number".to_owned()),
        Some(number) => Ok(number),
    }
}

fn read(value: &dyn PartialReflect) -> f64 {
    Number::read(value).map_or(0.0, Number::as_f64)
}

fn reflected_number(
    ui: &mut Ui,
    value: &mut dyn PartialReflect,
    slot: FieldSlot,
    width: f32,
) -> (Response, bool) {
    let bounds = slot.bounds.copied().unwrap_or(Bounds::new(-1e15, 1e15, ""));
    let mut edited = read(value);
    let (response, changed) =
        number(ui, &mut edited, bounds, matches!(slot.shape(), Shape::Number { whole: true }), width);
    if changed && Number::Real(edited).store(value, slot).is_err() {
        requests::refuse(ui, format!("cannot be {edited}"));
        return (response, false);
    }
    (response, changed)
}

/// Two ends. One that is dragged past the other takes it along.
fn range(ui: &mut Ui, value: &mut dyn PartialReflect, end: FieldSlot, width: f32) -> (Response, bool) {
    let mut response = ui.response();
    let mut changed = false;
    for index in [0, 1] {
        let Some(held) = reflected::item_mut(value, index) else { continue };
        let (shown, edited) = reflected_number(ui, held, end, (width - ui.spacing().item_spacing.x) / 2.0);
        let moved = read(held);
        if let Some(other) = reflected::item_mut(value, 1 - index).filter(|_| edited) {
            let pushed = if index == 0 { read(other).max(moved) } else { read(other).min(moved) };
            // Both ends have the same bounds, so it is not refused.
            _ = Number::Real(pushed).store(other, end);
        }
        (response, changed) = (shown, changed | edited);
    }
    (response, changed)
}

/// Text, which changes only once it is finished.
pub(super) fn text(ui: &mut Ui, value: &mut String) -> (Response, bool) {
    let id = ui.id().with("text");
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.clone());
    let edit = egui::TextEdit::singleline(&mut typed).id(id).margin(vec2(6.0, 3.0));
    let response = ui.add(edit.desired_width(ui.available_width()));
    let changed =
        response.lost_focus() && typed != *value && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    if changed {
        *value = typed;
    } else if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    (response, changed)
}

fn color(ui: &mut Ui, value: &mut String) -> (Response, bool) {
    let [red, green, blue, _] = Color32::from_hex(value).unwrap_or(Color32::GRAY).to_array();
    let mut channels = [red, green, blue];
    let picked = ui.color_edit_button_srgb(&mut channels).changed() && channels != [red, green, blue];
    if picked {
        *value = format!("#{:02x}{:02x}{:02x}", channels[0], channels[1], channels[2]);
    }
    let (response, typed) = text(ui, value);
    (response, picked || typed)
}

pub(super) fn variant_list(
    ui: &mut Ui,
    value: &mut dyn PartialReflect,
    slot: FieldSlot,
    width: f32,
) -> (Response, bool) {
    let present = slot.variant_of(value).map_or("", |variant| variant.name);
    let mut changed = false;
    let list = egui::ComboBox::from_id_salt("variant")
        .selected_text(widgets::words(present))
        .width(width)
        .truncate();
    let shown = ui.allocate_ui(vec2(width, theme::ROW), |ui| {
        list.show_ui(ui, |ui| {
            for variant in slot.variants() {
                let option = ui.selectable_label(variant.name == present, widgets::words(variant.name));
                if widgets::with_help(option, &variant.docs()).clicked() {
                    changed |= reflected::switch_variant(value, slot, variant.name);
                }
            }
        })
    });
    (shown.inner.response, changed)
}
