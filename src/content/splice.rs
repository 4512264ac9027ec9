//! Puts an edited value back into the text that it was loaded from, changing as little as it can.
//!
//! Comments, order, spacing and `from` stay. A change to something inherited becomes a small override.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bevy_reflect::{PartialReflect, Typed};

use super::bases::Bases;
use super::error::LoadError;
use super::files::{Files, Source};
use super::layout::Piece;
use super::reflected::{self, default_for, equal, field, payload};
use super::route::name_of;
use super::rows::{Page, Row};
use super::schema::{FROM, Shape, Slot};
use super::syntax::{Document, Entry, Form, Node};
use super::wording::same_name;
use super::write::{
    Base, Inherited, Writer, alike, changed_entries, changed_fields, payload_base, to_compact_ron,
};

impl Files {
    /// The text of `source`, changed so that it loads as `edited`. The result is loaded again to make sure.
    pub fn splice<T: Default + Typed>(&self, source: &Arc<Source>, edited: &T) -> Result<String, LoadError> {
        let document = Document::parse_file(source.clone())?;
        let old: T = self.loading(|load| load.value(&document))?.value;
        let writer = Writer { keeping_from: Some((Bases::new(self), source.origin.clone())) };
        let page = Page(&document);
        let change = Change { old: &old, new: edited, base: None, slot: Slot::of::<T>() };
        let root = Splicer { page, writer }.node(&document.root, change);
        let text = page.around(&(0..source.text.len()), &document.root.span, &root);

        let result = Document::parse_file(Arc::new(Source { text, ..Source::clone(source) }))?;
        let reloaded: T = self.loading(|load| load.value(&result))?.value;
        if !alike(&reloaded, edited) {
            let error = LoadError::new(format!("`{}` cannot be made to hold these changes", source.name));
            return Err(error.with_help("give everyone a name, or save to a new file"));
        }
        Ok(result.source.text.clone())
    }
}

/// A value that a node gives now, and the value that it should give.
#[derive(Clone, Copy)]
struct Change<'v> {
    old: &'v dyn PartialReflect,
    new: &'v dyn PartialReflect,
    /// What the node is applied to.
    base: Base<'v>,
    slot: Slot,
}

struct Splicer<'d, 'f> {
    page: Page<'d>,
    writer: Writer<'f>,
}

impl Splicer<'_, '_> {
    /// The new text of `node`.
    fn node(&mut self, node: &Node, change: Change) -> String {
        if equal(change.old, change.new) {
            return self.page.text(node.span.clone()).to_owned();
        }
        self.in_place(node, change).unwrap_or_else(|| {
            self.page.replacement(&node.span, &self.writer.piece(change.new, change.base, change.slot))
        })
    }

    /// The new text of `node`, if its outline can stay.
    fn in_place(&mut self, node: &Node, change: Change) -> Option<String> {
        let Change { old, new, base, slot } = change;
        match (slot.shape(), &node.form) {
            (Shape::Optional(slot), _) => {
                let base = base.and_then(|base| base.part(payload(base.value)));
                let inner = node.without_some();
                let text = self.node(inner, Change { old: payload(old)?, new: payload(new)?, base, slot });
                Some(self.page.around(&node.span, &inner.span, &text))
            }
            (Shape::Enum(_), Form::Word(_, Some(_))) => {
                let variant = slot
                    .variant_of(new)
                    .filter(|new| slot.variant_of(old).is_some_and(|old| old.name == new.name))?;
                let default = default_for(slot);
                let base =
                    payload_base(new, base.unwrap_or(Inherited { value: &*default, is_default: true }), slot);
                let held = Change { old: payload(old)?, new: payload(new)?, base, slot: variant.payload? };
                let content = node.content();
                let is_empty = matches!(&content.form, Form::Fields(fields) if fields.is_empty());
                let text = match held.slot.shape() {
                    _ if is_empty => return None,
                    Shape::Struct(_) => self.in_place(content, held)?,
                    _ => self.node(content, held),
                };
                Some(self.page.around(&node.span, &content.span, &text))
            }
            (Shape::Struct(_), Form::Word(_, Some(_))) => {
                let text = self.in_place(node.content(), change)?;
                Some(self.page.around(&node.span, &node.content().span, &text))
            }
            (Shape::Struct(_), Form::Text(name)) => self.bare_from(node, name, change),
            (Shape::Struct(_), Form::Fields(entries)) if !entries.is_empty() => {
                self.fields(node, entries, change)
            }
            (Shape::Map(slot), Form::Map(entries)) if !entries.is_empty() => {
                Some(self.map(node, entries, Change { slot, ..change }))
            }
            (Shape::Range(slot) | Shape::List(slot), Form::Tuple(nodes) | Form::List(nodes))
                if !nodes.is_empty() =>
            {
                self.list(node, nodes, Change { slot, ..change })
            }
            (Shape::List(slot), form) if !matches!(form, Form::List(_)) => {
                match (&reflected::items(old)[..], &reflected::items(new)[..]) {
                    (&[old], &[new]) => Some(self.node(node, Change { old, new, base: None, slot })),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// `"knight"` becomes `(from: "knight", ...)`.
    fn bare_from(&mut self, node: &Node, name: &str, change: Change) -> Option<String> {
        if has_new_base(change) {
            return None;
        }
        if alike(change.old, change.new) {
            return Some(self.page.text(node.span.clone()).to_owned());
        }
        let inherited = self.writer.base_named(name, change.slot)?;
        let mut piece = self.writer.piece(
            change.new,
            Some(Inherited { value: &*inherited, is_default: false }),
            change.slot,
        );
        if let Piece::Group { items, .. } = &mut piece {
            items.insert(0, (format!("{FROM}: "), Piece::text(name)));
        }
        Some(self.page.replacement(&node.span, &piece))
    }

    fn fields(&mut self, node: &Node, entries: &[Entry], change: Change) -> Option<String> {
        let Change { old, new, slot, .. } = change;
        if has_new_base(change) {
            return None;
        }
        let named = match node.entry(FROM).map(|from| &from.value.without_some().form) {
            Some(Form::Text(name)) => Some(self.writer.base_named(name, slot)?),
            _ => None,
        };
        let default = default_for(slot);
        let base = named.as_deref().map(|value| Inherited { value, is_default: false }).or(change.base);
        let base = base.unwrap_or(Inherited { value: &*default, is_default: true });

        // A mechanic that was taken away goes out of the file, unless a base would bring it back.
        let is_absent = |value, name| field(value, name).is_some_and(is_none);
        let taken_away = |name| is_absent(new, name) && !is_absent(old, name) && is_absent(base.value, name);
        let given: Vec<_> =
            entries.iter().map(|entry| entry.key.as_str()).filter(|name| !taken_away(name)).collect();
        let mut changed = changed_fields(new, base, &*default, slot, &given);

        let mut rows = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let found =
                changed.iter().position(|(slot, ..)| slot.name == entry.key).map(|at| changed.remove(at));
            rows.push(match found {
                Some((slot, new, base)) => Row::Kept(
                    index,
                    self.entry(entry, Change { old: field(old, slot.name)?, new, base, slot }),
                ),
                None if slot.field(&entry.key)?.is_bookkeeping() => {
                    Row::Kept(index, self.page.text(span(entry)).to_owned())
                }
                None => Row::Removed(index),
            });
        }
        // A name that came from the file's own name is not a change.
        changed.retain(|(slot, ..)| slot.name != "name" || name_of(old) != name_of(new));
        for (slot, value, base) in changed {
            if !base
                .is_some_and(|base| !base.is_default && !equal(base.value, value) && alike(base.value, value))
            {
                rows.push(Row::Added(format!("{}: ", slot.name), self.writer.piece(value, base, slot)));
            }
        }
        Some(self.page.rewrite(&node.span, &entries.iter().map(span).collect::<Vec<_>>(), rows))
    }

    fn entry(&mut self, entry: &Entry, change: Change) -> String {
        self.page.around(&span(entry), &entry.value.span, &self.node(&entry.value, change))
    }

    /// `change.slot` is that of the map's values.
    fn map(&mut self, node: &Node, entries: &[Entry], change: Change) -> String {
        let slot = change.slot;
        let (old, new) = (reflected::entries(change.old), reflected::entries(change.new));
        let mut changed = changed_entries(change.new, change.base);
        let mut rows = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let overriding =
                changed.iter().position(|it| same_name(it.0, &entry.key)).map(|at| changed.remove(at));
            let [old, new] =
                [&old, &new].map(|map| map.iter().find(|it| same_name(it.0, &entry.key)).copied());
            let base = overriding.and_then(|(.., base)| base);
            rows.push(match (old, new) {
                (Some(old), Some(new)) if old.0 == new.0 => {
                    Row::Kept(index, self.entry(entry, Change { old: old.1, new: new.1, base, slot }))
                }
                (None, None) => Row::Kept(index, self.page.text(span(entry)).to_owned()),
                _ => {
                    changed.extend(overriding);
                    Row::Removed(index)
                }
            });
        }
        for (key, value, base) in changed {
            let (label, piece) = self.writer.entry(key, value, base, slot);
            rows.push(Row::Added(label, piece));
        }
        self.page.rewrite(&node.span, &entries.iter().map(span).collect::<Vec<_>>(), rows)
    }

    /// `change.slot` is that of the list's items.
    fn list(&mut self, node: &Node, nodes: &[Node], change: Change) -> Option<String> {
        let slot = change.slot;
        let (old, new) = (reflected::items(change.old), reflected::items(change.new));
        if old.len() != nodes.len() {
            return None;
        }
        let keys = |items: &[&dyn PartialReflect]| -> Vec<String> {
            items
                .iter()
                .map(|item| name_of(*item).map_or_else(|| to_compact_ron(*item), str::to_owned))
                .collect()
        };
        let is_range = matches!(slot.shape(), Shape::Number { .. });
        let pairs = if is_range && old.len() == new.len() {
            pair_in_order(0..old.len(), 0..new.len())
        } else {
            align(&keys(&old), &keys(&new))
        };
        let rows = pairs.into_iter().map(|pair| match pair {
            Pair::Both(from, to) => Row::Kept(
                from,
                self.node(&nodes[from], Change { old: old[from], new: new[to], base: None, slot }),
            ),
            Pair::Old(from) => Row::Removed(from),
            Pair::New(to) => Row::Added(String::new(), self.writer.piece(new[to], None, slot)),
        });
        let rows = rows.collect();
        Some(self.page.rewrite(
            &node.span,
            &nodes.iter().map(|node| node.span.clone()).collect::<Vec<_>>(),
            rows,
        ))
    }
}

fn span(entry: &Entry) -> Range<usize> {
    entry.key_span.start..entry.value.span.end
}

fn is_none(value: &dyn PartialReflect) -> bool {
    matches!(Slot::holding(value).shape(), Shape::Optional(_)) && payload(value).is_none()
}

/// Whether the struct was given another `from`. One that lost its `from` to an edit still uses the file's.
fn has_new_base(change: Change) -> bool {
    let [old, new] = [change.old, change.new].map(|value| field(value, FROM).and_then(reflected::text));
    new.is_some() && new != old
}

/// What became of an old item, or where a new one came from.
enum Pair {
    Both(usize, usize),
    Old(usize),
    New(usize),
}

/// Matches items that have the same key, in order.
fn align(old: &[String], new: &[String]) -> Vec<Pair> {
    let mut uses = BTreeMap::<_, usize>::new();
    new.iter().for_each(|key| *uses.entry(key).or_default() += 1);
    let mut pairs = Vec::new();
    let (mut old_done, mut new_done) = (0, 0);
    for (to, key) in new.iter().enumerate() {
        // An item that was edited to equal a later one is not that one, so a repeated key must be in reach.
        let reach = if uses[key] > 1 { to + 1 + old.len().saturating_sub(new.len()) } else { old.len() };
        if let Some(from) = (old_done..reach.min(old.len())).find(|&from| old[from] == *key) {
            pairs.extend(pair_in_order(old_done..from, new_done..to));
            pairs.push(Pair::Both(from, to));
            (old_done, new_done) = (from + 1, to + 1);
        }
    }
    pairs.extend(pair_in_order(old_done..old.len(), new_done..new.len()));
    pairs
}

/// Unmatched items were edited if there are as many as before, and were otherwise replaced.
fn pair_in_order(old: Range<usize>, new: Range<usize>) -> Vec<Pair> {
    if old.len() == new.len() {
        old.zip(new).map(|(from, to)| Pair::Both(from, to)).collect()
    } else {
        old.map(Pair::Old).chain(new.map(Pair::New)).collect()
    }
}
