//! Writes a value as the least RON that gives it back: the inverse of `read`.

use std::collections::BTreeMap;

use bevy_reflect::PartialReflect;

use super::bases::Bases;
use super::files::Origin;
use super::layout::Piece;
use super::model::FORMAT_VERSION;
use super::number::Number;
use super::reflected::{self, default_for, equal, field, payload};
use super::schema::{FROM, Shape, Slot, VERSION, peel};

/// `value` as a tidy file that needs no other: defaults and every `from` are left out.
pub fn to_ron(value: &dyn PartialReflect) -> String {
    Writer::default().file(value).as_file()
}

/// `value` on one line, as `path::set` takes it.
pub fn to_compact_ron(value: &dyn PartialReflect) -> String {
    Writer::default().piece(value, None, Slot::holding(value)).on_one_line()
}

/// Whether two values differ in nothing but where their parts came `from`.
pub(super) fn alike(a: &dyn PartialReflect, b: &dyn PartialReflect) -> bool {
    equal(a, b) || to_compact_ron(a) == to_compact_ron(b)
}

/// What the text will be applied to. `None` is a new value at its type's default.
pub(super) type Base<'v> = Option<Inherited<'v>>;

#[derive(Clone, Copy)]
pub(super) struct Inherited<'v> {
    pub value: &'v dyn PartialReflect,
    /// Whether it is only a default, so that required fields must still be written.
    pub is_default: bool,
}

impl<'v> Inherited<'v> {
    /// The same kind of base, for a part of the value.
    pub fn part(self, part: Option<&'v dyn PartialReflect>) -> Base<'v> {
        part.map(|value| Self { value, ..self })
    }
}

#[derive(Default)]
pub(super) struct Writer<'f> {
    /// Where to look up each `from`, if they are to be kept.
    pub keeping_from: Option<(Bases<'f>, Origin)>,
}

impl Writer<'_> {
    pub fn file(&mut self, value: &dyn PartialReflect) -> Piece {
        let mut piece = self.piece(value, None, Slot::holding(value));
        if let (Piece::Group { items, .. }, Some(_)) = (&mut piece, field(value, VERSION)) {
            items.insert(0, (format!("{VERSION}: "), Piece::atom(FORMAT_VERSION)));
        }
        piece
    }

    /// The text that turns `base` into `value`.
    pub fn piece(&mut self, value: &dyn PartialReflect, base: Base, slot: Slot) -> Piece {
        match slot.shape() {
            Shape::Bool => Piece::atom(peel(value).try_downcast_ref() == Some(&true)),
            Shape::Text => Piece::text(reflected::text(value).unwrap_or_default()),
            Shape::Number { .. } | Shape::Other => Number::read(value).map_or(Piece::atom("()"), Piece::atom),
            Shape::Range(end) => Piece::sequence("(", self.items(value, end), ')'),
            Shape::Optional(inner) => match payload(value) {
                Some(value) => self.piece(value, base.and_then(|base| base.part(payload(base.value))), inner),
                None => Piece::atom("None"),
            },
            Shape::List(item) => {
                let mut items = self.items(value, item);
                match (items.len(), item.shape()) {
                    (1, Shape::Enum(_)) => items.remove(0),
                    _ => Piece::sequence("[", items, ']'),
                }
            }
            Shape::Map(entry) => self.map(value, base, entry),
            Shape::Struct(_) => self.structure(value, base, slot),
            Shape::Enum(_) => self.variant(value, base, slot),
        }
    }

    fn items(&mut self, value: &dyn PartialReflect, item: Slot) -> Vec<Piece> {
        reflected::items(value).into_iter().map(|value| self.piece(value, None, item)).collect()
    }

    fn map(&mut self, value: &dyn PartialReflect, base: Base, entry: Slot) -> Piece {
        let changed = changed_entries(value, base).into_iter();
        Piece::group(
            "{",
            changed.map(|(key, value, base)| self.entry(key, value, base, entry)).collect(),
            '}',
        )
    }

    /// A map's entry, with its label. One without a value removes an inherited key.
    pub fn entry(
        &mut self,
        key: &str,
        value: Option<&dyn PartialReflect>,
        base: Base,
        slot: Slot,
    ) -> (String, Piece) {
        let piece = value.map_or(Piece::atom("None"), |value| self.piece(value, base, slot));
        (Piece::text(key).on_one_line() + ": ", piece)
    }

    fn variant(&mut self, value: &dyn PartialReflect, base: Base, slot: Slot) -> Piece {
        let Some(variant) = slot.variant_of(value) else { return Piece::atom("()") };
        let Some((held, held_slot)) = payload(value).zip(variant.payload) else {
            return Piece::atom(variant.name);
        };
        let default = default_for(slot);
        let base =
            payload_base(value, base.unwrap_or(Inherited { value: &*default, is_default: true }), slot);
        let open = format!("{}(", variant.name);
        match (self.piece(held, base, held_slot), held_slot.shape()) {
            (Piece::Group { items, .. }, Shape::Struct(_)) if items.is_empty() => Piece::atom(variant.name),
            (Piece::Group { items, .. }, Shape::Struct(_)) => Piece::group(open, items, ')'),
            (piece, _) => Piece::sequence(open, [piece], ')'),
        }
    }

    fn structure(&mut self, value: &dyn PartialReflect, base: Base, slot: Slot) -> Piece {
        let default = default_for(slot);
        let mut base = base.unwrap_or(Inherited { value: &*default, is_default: true });
        let mut items = Vec::new();
        let named = field(value, FROM).and_then(reflected::text);
        let named = named.filter(|name| Some(*name) != field(base.value, FROM).and_then(reflected::text));
        let named = named.and_then(|name| Some((name, self.base_named(name, slot)?)));
        if let Some((name, value)) = &named {
            items.push((format!("{FROM}: "), Piece::text(name)));
            base = Inherited { value: &**value, is_default: false };
        }
        for (slot, value, base) in changed_fields(value, base, &*default, slot, &[]) {
            items.push((format!("{}: ", slot.name), self.piece(value, base, slot)));
        }
        Piece::group("(", items, ')')
    }

    /// What `from: name` would give in `slot`, if `from` is being kept and that can be found.
    pub fn base_named(&mut self, name: &str, slot: Slot) -> Option<Box<dyn PartialReflect>> {
        let (bases, naming) = self.keeping_from.as_mut()?;
        let mut value = default_for(slot);
        bases.inherit(name, slot.shelf()?, naming, &mut *value, slot).ok()?;
        Some(value)
    }
}

/// The base of an enum's payload, which is inherited only from the same variant.
pub(super) fn payload_base<'v>(value: &dyn PartialReflect, base: Inherited<'v>, slot: Slot) -> Base<'v> {
    let name = |value| slot.variant_of(value).map(|variant| variant.name);
    base.part(payload(base.value).filter(|_| name(base.value) == name(value)))
}

/// The fields of the struct `value` that must be written to get it from `base`, and those that are `given`
/// anyway, each with its value and its own base.
pub(super) fn changed_fields<'v>(
    value: &'v dyn PartialReflect,
    base: Inherited<'v>,
    default: &'v dyn PartialReflect,
    slot: Slot,
    given: &[&str],
) -> Vec<(Slot, &'v dyn PartialReflect, Base<'v>)> {
    // Writing a field can clear its siblings, which changes what they differ from, so repeat until that settles.
    let mut cleared: Vec<&str> = Vec::new();
    let mut kept = given.to_vec();
    loop {
        let changed = slot.fields().filter(|field| !field.is_bookkeeping()).filter_map(|slot| {
            let value = field(value, slot.name)?;
            let inherited =
                field(if cleared.contains(&slot.name) { default } else { base.value }, slot.name)?;
            let needed =
                kept.contains(&slot.name) || slot.required && base.is_default || !equal(value, inherited);
            needed.then_some((slot, value, base.part(Some(inherited))))
        });
        let changed: Vec<_> = changed.collect();
        let clearing =
            changed.iter().find(|(slot, ..)| slot.clears.iter().any(|name| !cleared.contains(name)));
        let Some((clearing, ..)) = clearing else { return changed };
        cleared.extend(clearing.clears);
        kept.push(clearing.name);
    }
}

/// The entries that turn the map `base` into `value`. One without a value removes its key.
pub(super) fn changed_entries<'v>(
    value: &'v dyn PartialReflect,
    base: Base<'v>,
) -> Vec<(&'v str, Option<&'v dyn PartialReflect>, Base<'v>)> {
    let inherited = base.map(|base| reflected::entries(base.value)).unwrap_or_default();
    let mut inherited: BTreeMap<_, _> = inherited.into_iter().map(|it| (it.0.to_lowercase(), it)).collect();
    let mut changed = Vec::new();
    for (key, value) in reflected::entries(value) {
        let before = inherited.remove(&key.to_lowercase()).map(|(_, value)| value);
        if !before.is_some_and(|before| equal(before, value)) {
            changed.push((key, Some(value), before.map(|value| Inherited { value, is_default: false })));
        }
    }
    changed.extend(inherited.into_values().map(|(key, _)| (key, None, None)));
    changed
}
