//! How two versions of a value differ, and carrying that difference over to a third.

use bevy_reflect::PartialReflect;

use crate::content::path::{join, name_of};
use crate::content::reflected::{self, assign, equal, field, items, payload};
use crate::content::schema::{FieldSlot, Shape};

/// The longest path that holds everything in which `after` differs from `before`.
pub(in crate::workbench) fn changed_path(
    before: &dyn PartialReflect,
    after: &dyn PartialReflect,
) -> Option<String> {
    (!equal(before, after)).then(|| narrow(before, after, FieldSlot::holding(before), String::new()))
}

fn narrow(before: &dyn PartialReflect, after: &dyn PartialReflect, slot: FieldSlot, path: String) -> String {
    let mut parts = Vec::new();
    match slot.shape() {
        Shape::Struct(_) => parts.extend(slot.fields().filter_map(|it| {
            Some((join(&path, it.name), field(before, it.name)?, field(after, it.name)?, it))
        })),
        Shape::List(item) if items(before).len() == items(after).len() => {
            let pairs = items(before).into_iter().zip(items(after)).enumerate();
            parts.extend(pairs.map(|(index, (before, after))| (join(&path, index), before, after, item)));
        }
        _ => {
            let held = held_slot(slot, before, after).zip(payload(before).zip(payload(after)));
            parts.extend(held.map(|(inner, (before, after))| (path.clone(), before, after, inner)));
        }
    }
    parts.retain(|(_, before, after, _)| !equal(*before, *after));
    match parts.pop() {
        // Setting `from` would replace the whole of its struct.
        Some((path, before, after, slot)) if parts.is_empty() && !slot.is_bookkeeping() => {
            narrow(before, after, slot, path)
        }
        _ => path,
    }
}

/// The slot of what both values hold, if they are options or are in the same variant.
fn held_slot(slot: FieldSlot, a: &dyn PartialReflect, b: &dyn PartialReflect) -> Option<FieldSlot> {
    match slot.shape() {
        Shape::Optional(inner) => Some(inner),
        _ => slot.variant_of(a).filter(|it| Some(it.name) == slot.variant_of(b).map(|it| it.name))?.payload,
    }
}

/// Changes `target` as `before` was changed into `after`. Returns whether that overwrote a change of its own.
pub(in crate::workbench) fn carry<T: PartialReflect>(before: &T, after: &T, target: &mut T) -> bool {
    carry_part(before, after, target, FieldSlot::holding(before))
}

fn carry_part(
    before: &dyn PartialReflect,
    after: &dyn PartialReflect,
    target: &mut dyn PartialReflect,
    slot: FieldSlot,
) -> bool {
    if equal(before, after) || equal(after, target) {
        return false;
    }
    let is_own = !equal(before, target);
    let inside = if is_own { carry_inside(before, after, target, slot) } else { None };
    inside.unwrap_or_else(|| {
        assign(target, after);
        is_own
    })
}

/// Goes part by part, where the three values have the same parts.
fn carry_inside(
    before: &dyn PartialReflect,
    after: &dyn PartialReflect,
    target: &mut dyn PartialReflect,
    slot: FieldSlot,
) -> Option<bool> {
    let mut overwrote = false;
    match slot.shape() {
        Shape::Struct(_) => {
            for it in slot.fields() {
                let target = reflected::field_mut(target, it.name)?;
                overwrote |= carry_part(field(before, it.name)?, field(after, it.name)?, target, it);
            }
        }
        Shape::List(item) if items(before).len() == items(after).len() => {
            let same_length = items(before).len() == items(target).len();
            for (index, (before, after)) in items(before).into_iter().zip(items(after)).enumerate() {
                let namesake = |other: &&dyn PartialReflect| {
                    name_of(*other).is_some() && name_of(*other) == name_of(before)
                };
                let index = if same_length { Some(index) } else { items(target).iter().position(namesake) };
                match index.and_then(|index| reflected::item_mut(target, index)) {
                    Some(target) => overwrote |= carry_part(before, after, target, item),
                    None if equal(before, after) => {}
                    None => return None,
                }
            }
        }
        // Items came or went, so it is the target's own changes that are carried, the other way.
        Shape::List(_) if items(before).len() == items(target).len() => {
            let mut merged = reflected::copy(after);
            overwrote = carry_inside(before, target, &mut *merged, slot)?;
            assign(target, &*merged);
        }
        _ => {
            let inner = held_slot(slot, before, after).and(held_slot(slot, before, target))?;
            overwrote = carry_part(payload(before)?, payload(after)?, reflected::payload_mut(target)?, inner);
        }
    }
    Some(overwrote)
}
