//! An editor for any type of the file format, made from its reflection.
//!
//! A field's label, help text, range and unit all come from its `FieldSlot`, so a new field needs no work here.
//! Drawing changes nothing: each function returns whether the user did.

mod collections;
mod library_menu;
pub mod requests;
mod rows;
mod scalars;

use bevy_egui::egui::{self, Ui};
use bevy_reflect::PartialReflect;
use egui_phosphor::regular as icon;
pub use library_menu::offer;
pub use rows::row;
use rows::{Label, section};
pub use scalars::number;

use super::{theme, widgets};
use crate::content::path::name_of;
use crate::content::reflected::{self, default_for, equal};
use crate::content::schema::{FieldSlot, Shape};
use crate::workbench::Refusal;

/// A struct with more fields than this shows only those that are set, and offers the rest in a menu.
const MOST_SHOWN_UNSET: usize = 16;

/// How the top level of a struct is laid out.
#[derive(Clone, Copy, Default)]
pub struct Form {
    /// Fields that are shown even when they are not set.
    pub always: &'static [&'static str],
    /// Fields that start folded.
    pub folded: &'static [&'static str],
}

impl Form {
    pub fn show(self, ui: &mut Ui, value: &mut dyn PartialReflect) -> bool {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        let slot = FieldSlot::holding(value);
        match slot.shape() {
            Shape::Struct(_) => self.fields(ui, value, slot),
            _ => part(ui, &mut Label::of(slot), value, slot),
        }
    }

    fn fields(self, ui: &mut Ui, value: &mut dyn PartialReflect, slot: FieldSlot) -> bool {
        let default = default_for(slot);
        let is_narrow = slot.fields().count() <= MOST_SHOWN_UNSET;
        // A field stays once it has been shown, so that it does not vanish as it is dragged past its default.
        let memory = ui.id().with(("shown", slot.info.type_id()));
        let mut kept: Vec<&'static str> = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
        let (mut changed, mut hidden) = (false, Vec::new());
        for field in slot.fields().filter(|field| !field.is_bookkeeping()) {
            let (Some(held), Some(unset)) =
                (reflected::field_mut(value, field.name), reflected::field(&*default, field.name))
            else {
                continue;
            };
            let is_set = !equal(held, unset);
            let is_fixed =
                field.required || self.always.contains(&field.name) || is_narrow && is_plain(field);
            if !(is_set || is_fixed || kept.contains(&field.name)) {
                hidden.push(field);
                continue;
            } else if !kept.contains(&field.name) {
                kept.push(field.name);
            }
            let removable = !field.required && field.name != "name" && (is_set || !is_fixed);
            let mut label =
                Label { removable, folded: self.folded.contains(&field.name), ..Label::of(field) };
            let edited = ui.push_id(field.name, |ui| part(ui, &mut label, held, field)).inner;
            if label.removed {
                reflected::assign(held, unset);
                kept.retain(|name| *name != field.name);
            } else if edited {
                reflected::reset_fields(value, field.clears);
            }
            changed |= edited || label.removed && is_set;
        }
        if let Some(field) = add_menu(ui, slot, &hidden) {
            kept.push(field.name);
            changed |= reflected::field_mut(value, field.name).is_some_and(|held| start(held, field));
        }
        ui.data_mut(|data| data.insert_temp(memory, kept));
        changed
    }
}

/// Says why a draft was not taken. Returns whether the user gave it up.
pub fn refusal(ui: &mut Ui, refusal: &Refusal) -> bool {
    widgets::callout(ui, theme::ERROR, &format!("Not applied yet: {refusal}"));
    widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Give up this change").clicked()
}

/// Whether a field always has a value that fits on its row.
fn is_plain(slot: FieldSlot) -> bool {
    matches!(
        slot.shape(),
        Shape::Bool | Shape::Text | Shape::Number { .. } | Shape::Range(_) | Shape::Enum(_)
    )
}

/// Gives a field that was just added something to edit. What comes from a shelf waits to be picked.
fn start(value: &mut dyn PartialReflect, slot: FieldSlot) -> bool {
    match slot.shape() {
        Shape::Optional(inner) if !library_menu::exist_for(inner) => {
            reflected::set_present(value, slot, true)
        }
        Shape::List(item) if !library_menu::exist_for(item) => collections::push(value, item),
        Shape::Bool => value.try_downcast_mut::<bool>().map(|flag| *flag ^= true).is_some(),
        _ => false,
    }
}

fn add_menu(ui: &mut Ui, slot: FieldSlot, hidden: &[FieldSlot]) -> Option<FieldSlot> {
    if hidden.is_empty() {
        return None;
    }
    let text = egui::RichText::new(format!("{} Add…", icon::PLUS)).color(theme::ACCENT);
    let button = ui.push_id("add", |ui| widgets::flat_button(ui, text)).inner;
    let button = widgets::named(button, &format!("Add to {}", widgets::words(slot.name)));
    let pick = |ui: &mut Ui, search: &str| {
        let matches = |field: &&FieldSlot| {
            format!("{} {}", widgets::words(field.name), field.docs()).to_lowercase().contains(search)
        };
        let found: Vec<_> = hidden.iter().filter(matches).collect();
        found.into_iter().fold(None, |picked, it| {
            picked.or(widgets::entry(ui, &widgets::words(it.name), &it.docs()).then_some(*it))
        })
    };
    widgets::menu(&button, |ui| if hidden.len() > 8 { widgets::searchable(ui, pick) } else { pick(ui, "") })?
}

/// Shows any value, under `label`.
fn part(ui: &mut Ui, label: &mut Label, value: &mut dyn PartialReflect, slot: FieldSlot) -> bool {
    match slot.shape() {
        Shape::Optional(inner) => match reflected::payload_mut(value) {
            Some(held) => part(ui, label, held, inner),
            None => label.row(ui, |ui| absent(ui, value, slot, inner)),
        },
        Shape::Struct(_) => {
            // What came from a shelf is known by its name, and is seldom changed.
            if let Some(name) = name_of(value).filter(|_| slot.shelf().is_some()) {
                label.folded = true;
                label.note.push_str(if name == label.text { "" } else { name });
            }
            section(ui, label, |_| false, value, |ui, value| Form::default().fields(ui, value, slot))
        }
        Shape::Enum(_) => variant(ui, label, value, slot),
        Shape::List(item) => collections::list(ui, label, value, item),
        Shape::Map(entry) => collections::map(ui, label, value, entry),
        _ => label.row(ui, |ui| scalars::leaf(ui, value, slot)),
    }
}

fn absent(
    ui: &mut Ui,
    value: &mut dyn PartialReflect,
    slot: FieldSlot,
    inner: FieldSlot,
) -> (egui::Response, bool) {
    let is_offered = library_menu::exist_for(inner);
    let button =
        ui.button(egui::RichText::new(if is_offered { "Choose…" } else { "Set…" }).color(theme::WEAK));
    let picked =
        if is_offered { widgets::menu(&button, |ui| library_menu::pick(ui, inner)).flatten() } else { None };
    let changed =
        (picked.is_some() || !is_offered && button.clicked()) && reflected::set_present(value, slot, true);
    if let Some((picked, held)) = picked.zip(reflected::payload_mut(value)) {
        reflected::assign(held, &*picked);
    }
    (button, changed)
}

/// An enum: a list of its variants, and then what the chosen one holds.
fn variant(ui: &mut Ui, label: &mut Label, value: &mut dyn PartialReflect, slot: FieldSlot) -> bool {
    let beside = |held: &FieldSlot| matches!(held.shape(), Shape::Number { .. } | Shape::Text);
    let changed = label.row(ui, |ui| {
        let shares_row = slot.variant_of(value).and_then(|it| it.payload).filter(beside).is_some();
        let width = ui.available_width() * if shares_row { 0.56 } else { 1.0 };
        let (response, mut changed) = scalars::variant_list(ui, value, slot, width);
        let held = slot.variant_of(value).and_then(|it| it.payload).filter(beside);
        if let Some((held, slot)) = reflected::payload_mut(value).zip(held) {
            changed |= scalars::leaf(ui, held, slot).1;
        }
        (response, changed)
    });
    let Some(variant) = slot.variant_of(value) else { return changed };
    let Some((held, slot)) = reflected::payload_mut(value).zip(variant.payload.filter(|it| !beside(it)))
    else {
        return changed;
    };
    let shown = ui.indent(variant.name, |ui| match slot.shape() {
        Shape::Struct(_) => Form::default().fields(ui, held, slot),
        _ => part(ui, &mut Label { text: widgets::words(variant.name), ..Label::of(slot) }, held, slot),
    });
    changed | shown.inner
}
