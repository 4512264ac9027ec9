//! Reading and reshaping a reflected value: defaults, variants, options, lists and maps.
//!
//! Each function takes a value and the [`FieldSlot`] that holds it, and does nothing to a value of another shape.

use std::sync::LazyLock;

use bevy_reflect::enums::{DynamicEnum, DynamicVariant};
use bevy_reflect::list::DynamicList;
use bevy_reflect::map::DynamicMap;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::structs::DynamicStruct;
use bevy_reflect::tuple::DynamicTuple;
use bevy_reflect::tuple_struct::DynamicTupleStruct;
use bevy_reflect::{PartialReflect, ReflectMut, ReflectRef, TypeInfo, TypeRegistry};

use super::number::Number;
use super::{FieldSlot, Shape, peel, peel_mut};
use crate::content::model::Scenario;

/// Every type that a file can hold is reachable from a scenario.
static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::new();
    types.register::<Scenario>();
    types
});

/// The default of a slot's type.
pub fn default_for(slot: FieldSlot) -> Box<dyn PartialReflect> {
    if let Some(default) = TYPES.get_type_data::<ReflectDefault>(slot.info.type_id()) {
        return default.default().into_partial_reflect();
    }
    let bare: Box<dyn PartialReflect> = match slot.shape() {
        Shape::Optional(_) => Box::new(variant("None", None)),
        Shape::List(_) => Box::new(DynamicList::default()),
        Shape::Map(_) => Box::new(DynamicMap::default()),
        Shape::Range(end) => Box::new(DynamicTuple::from_iter([default_for(end), default_for(end)])),
        Shape::Struct(_) => {
            Box::new(slot.fields().map(|it| (it.name, default_for(it))).collect::<DynamicStruct>())
        }
        Shape::Enum(_) => {
            Box::new(slot.variants().next().map(|it| variant(it.name, it.payload)).unwrap_or_default())
        }
        Shape::Bool | Shape::Text | Shape::Number { .. } | Shape::Other => Box::new(()),
    };
    let TypeInfo::TupleStruct(wrapper) = slot.info else { return bare };
    Box::new(wrapper.iter().map(|it| default_for(slot.inner(it.type_info()))).collect::<DynamicTupleStruct>())
}

fn variant(name: &str, payload: Option<FieldSlot>) -> DynamicEnum {
    let holding = |payload| DynamicVariant::Tuple(DynamicTuple::from_iter([default_for(payload)]));
    DynamicEnum::new(name, payload.map_or(DynamicVariant::Unit, holding))
}

/// Whether two values of one type are equal.
pub fn equal(a: &dyn PartialReflect, b: &dyn PartialReflect) -> bool {
    a.reflect_partial_eq(b).unwrap_or(false)
}

/// Whether the field `name` of the struct `value` is as it would be if a file left it out.
pub fn is_default(value: &dyn PartialReflect, name: &str) -> bool {
    let default = default_for(FieldSlot::holding(value));
    field(value, name).zip(field(&*default, name)).is_some_and(|(value, default)| equal(value, default))
}

/// Puts the fields `names` of the struct `value` back as they would be if a file left them out.
pub fn reset_fields(value: &mut dyn PartialReflect, names: &[&str]) {
    if names.is_empty() {
        return;
    }
    let default = default_for(FieldSlot::holding(value));
    for name in names {
        if let Some((target, default)) = field_mut(value, name).zip(field(&*default, name)) {
            assign(target, default);
        }
    }
}

/// A copy of `value`.
pub fn copy(value: &dyn PartialReflect) -> Box<dyn PartialReflect> {
    value.reflect_clone().map_or_else(|_| value.to_dynamic(), |copy| copy.into_partial_reflect())
}

/// Makes `target` equal to `value`, which is of the same type. Reflection's own `apply` would merge lists.
pub fn assign(target: &mut dyn PartialReflect, value: &dyn PartialReflect) {
    if let (Some(target), Ok(copy)) = (target.try_as_reflect_mut(), value.reflect_clone())
        && target.set(copy).is_ok()
    {
        return;
    }
    if let ReflectMut::List(list) = peel_mut(target).reflect_mut() {
        list.drain();
    }
    let applied = target.try_apply(value);
    debug_assert!(applied.is_ok(), "assigned a value of another type: {applied:?}");
}

/// A struct's field.
pub fn field<'a>(value: &'a dyn PartialReflect, name: &str) -> Option<&'a dyn PartialReflect> {
    peel(value).reflect_ref().as_struct().ok()?.field(name)
}

pub fn field_mut<'a>(value: &'a mut dyn PartialReflect, name: &str) -> Option<&'a mut dyn PartialReflect> {
    peel_mut(value).reflect_mut().as_struct().ok()?.field_mut(name)
}

/// The text in a `String`, or in an `Option` that holds one.
pub fn text(value: &dyn PartialReflect) -> Option<&str> {
    peel(payload(value).unwrap_or(value)).try_downcast_ref::<String>().map(String::as_str)
}

/// What a variant or an `Option` holds.
pub fn payload(value: &dyn PartialReflect) -> Option<&dyn PartialReflect> {
    peel(value).reflect_ref().as_enum().ok()?.field_at(0)
}

pub fn payload_mut(value: &mut dyn PartialReflect) -> Option<&mut dyn PartialReflect> {
    peel_mut(value).reflect_mut().as_enum().ok()?.field_at_mut(0)
}

/// The items of a list, or the two ends of a range.
pub fn items(value: &dyn PartialReflect) -> Vec<&dyn PartialReflect> {
    match peel(value).reflect_ref() {
        ReflectRef::List(list) => list.iter().collect(),
        ReflectRef::Tuple(range) => range.iter_fields().collect(),
        _ => Vec::new(),
    }
}

pub fn item_mut(value: &mut dyn PartialReflect, index: usize) -> Option<&mut dyn PartialReflect> {
    match peel_mut(value).reflect_mut() {
        ReflectMut::List(list) => list.get_mut(index),
        ReflectMut::Tuple(range) => range.field_mut(index),
        _ => None,
    }
}

/// The entries of a map.
pub fn entries(value: &dyn PartialReflect) -> Vec<(&str, &dyn PartialReflect)> {
    let ReflectRef::Map(map) = peel(value).reflect_ref() else { return Vec::new() };
    map.iter().filter_map(|(key, value)| Some((text(key)?, value))).collect()
}

/// The value under exactly `key` in a map whose values are held in `entry`, added at its default if need be.
pub fn entry_mut<'a>(
    value: &'a mut dyn PartialReflect,
    entry: FieldSlot,
    key: &str,
) -> Option<&'a mut dyn PartialReflect> {
    let map = peel_mut(value).reflect_mut().as_map().ok()?;
    let key = key.to_owned();
    if map.get(&key).is_none() {
        map.insert_boxed(Box::new(key.clone()), default_for(entry));
        bring_within_bounds(map.get_mut(&key)?, entry);
    }
    map.get_mut(&key)
}

/// Takes exactly `key` out of a map.
pub fn remove_entry(value: &mut dyn PartialReflect, key: &str) {
    if let ReflectMut::Map(map) = peel_mut(value).reflect_mut() {
        map.remove(&key.to_owned());
    }
}

/// Adds a default item to the end of a list whose items are held in `item`, and returns it.
pub fn push_default(value: &mut dyn PartialReflect, item: FieldSlot) -> Option<&mut dyn PartialReflect> {
    let list = peel_mut(value).reflect_mut().as_list().ok()?;
    list.push(default_for(item));
    let pushed = list.get_mut(list.len() - 1)?;
    bring_within_bounds(pushed, item);
    Some(pushed)
}

/// Puts an enum in the variant `name`, with a default payload. Returns whether that changed it.
pub fn switch_variant(value: &mut dyn PartialReflect, slot: FieldSlot, name: &str) -> bool {
    slot.variants().find(|variant| variant.name == name).is_some_and(|to| switch(value, to.name, to.payload))
}

/// Fills an `Option` with a default, or empties it. Returns whether that changed it.
pub fn set_present(value: &mut dyn PartialReflect, slot: FieldSlot, present: bool) -> bool {
    match slot.shape() {
        Shape::Optional(inner) if present => switch(value, "Some", Some(inner)),
        Shape::Optional(_) => switch(value, "None", None),
        _ => false,
    }
}

fn switch(value: &mut dyn PartialReflect, name: &str, holds: Option<FieldSlot>) -> bool {
    let value = peel_mut(value);
    let differs = value.reflect_ref().as_enum().is_ok_and(|current| current.variant_name() != name);
    let switched = differs && value.try_apply(&variant(name, holds)).is_ok();
    if let Some((payload, slot)) = payload_mut(value).zip(holds).filter(|_| switched) {
        bring_within_bounds(payload, slot);
    }
    switched
}

/// A new number starts at zero, which its slot may not allow.
fn bring_within_bounds(value: &mut dyn PartialReflect, slot: FieldSlot) {
    if let Some((number, bounds)) = Number::read(value).zip(slot.bounds) {
        let stored = Number::Real(number.as_f64().max(bounds.min).min(bounds.max)).store(value, slot);
        debug_assert!(stored.is_ok(), "the bounds of `{}` do not fit its type", slot.name);
    }
}
