//! Reading and changing one part of a value by its path, such as `reflect.percent`.
//!
//! A path uses the file's own field names. Options, variants and units are not named. A list's items go by
//! `name` or by index from 0, a range's ends are `0` and `1`, and `rules.` may be left out. A change passes the
//! same checks as a file, and one that is refused changes nothing.

use std::sync::Arc;

use bevy_reflect::PartialReflect;

use super::bases::Bases;
use super::error::LoadError;
use super::files::{Files, Origin, Source};
use super::home::Home;
use super::layout::Piece;
use super::model::{Combatant, Problem, Scenario, Severity};
use super::number::Number;
use super::read::{Reader, Start, check_order};
use super::reflected::{self, assign, default_for, payload};
use super::route::{Route, Step, after_name, make_way, name_of};
use super::schema::{FROM, Shape, Slot};
use super::syntax::{Document, Form};
use super::wording::{printable, quoted};
use super::write::to_compact_ron;
use crate::rules::units::Bounds;

/// Why a path could not be read or set, on one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PathError(pub(super) String);

impl From<LoadError> for PathError {
    fn from(error: LoadError) -> Self {
        Self(error.summary())
    }
}

/// A number that a path can set.
#[derive(Clone, Debug, PartialEq)]
pub struct Numeric {
    pub path: String,
    /// `None` where it is not given, as when `hitpoints` are left to the rules.
    pub value: Option<f64>,
    pub bounds: Bounds,
    pub whole: bool,
}

impl Numeric {
    fn new(path: &str, value: Option<&dyn PartialReflect>, slot: Slot) -> Self {
        Self {
            path: path.to_owned(),
            value: value.and_then(Number::read).map(Number::as_f64),
            bounds: slot.bounds.copied().unwrap_or(Bounds::new(f64::MIN, f64::MAX, "")),
            whole: matches!(slot.shape(), Shape::Number { whole: true }),
        }
    }
}

/// The part at `path` as RON on one line, which [`set`] takes back. What is not there is `None`.
pub fn get(root: &dyn PartialReflect, path: &str) -> Result<String, PathError> {
    Ok(Route::find(root, path)?.follow(root).map_or_else(|| "None".to_owned(), to_compact_ron))
}

/// The slot of the part at `path`, with its help text and bounds.
pub fn slot(root: &dyn PartialReflect, path: &str) -> Result<Slot, PathError> {
    Ok(Route::find(root, path)?.slot)
}

/// Replaces the part at `path` with the RON in `value`. Text needs no quotes.
///
/// A `from` in it finds only bundled content, so an edit that came in a link reads no file.
pub fn set(root: &mut dyn PartialReflect, path: &str, value: &str) -> Result<(), PathError> {
    change(root, |draft| put(draft, path, value, &Files::none()))
}

/// Sets several paths in turn. Rules that span fields are checked once, at the end.
pub fn set_all<'a>(
    root: &mut dyn PartialReflect,
    values: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<(), PathError> {
    change(root, |draft| {
        values.into_iter().try_for_each(|(path, value)| put(draft, path, value, &Files::none()))
    })
}

/// The number at `path`.
pub fn number(root: &dyn PartialReflect, path: &str) -> Result<Numeric, PathError> {
    let route = Route::find(root, path)?;
    let is_range = matches!(route.slot.shape(), Shape::Range(_));
    let route = route.on_to_number(root).ok_or_else(|| {
        let help = if is_range { "; add `.0` for its low end or `.1` for its high end" } else { "" };
        PathError(format!("{} is not one number{help}", quoted(path)))
    })?;
    Ok(Numeric::new(path, route.follow(root), route.slot))
}

/// Every number in `root`, in the file's order. A mechanic that it does not have contributes none.
pub fn numbers(root: &dyn PartialReflect) -> Vec<Numeric> {
    let mut found = Vec::new();
    collect_numbers(root, Slot::holding(root), "", &mut found);
    found
}

/// `path` with one more segment.
pub fn join(path: &str, segment: impl std::fmt::Display) -> String {
    if path.is_empty() { segment.to_string() } else { format!("{path}.{segment}") }
}

fn collect_numbers(value: &dyn PartialReflect, slot: Slot, path: &str, found: &mut Vec<Numeric>) {
    let is_number = |slot: Slot| matches!(slot.shape(), Shape::Number { .. });
    let mut parts = Vec::new();
    match slot.shape() {
        Shape::Number { .. } => found.push(Numeric::new(path, Some(value), slot)),
        Shape::Optional(inner) if is_number(inner) => found.push(Numeric::new(path, payload(value), inner)),
        Shape::Optional(inner) => parts.extend(payload(value).map(|value| (path.to_owned(), value, inner))),
        Shape::Enum(_) => {
            let held = payload(value).zip(slot.variant_of(value).and_then(|variant| variant.payload));
            parts.extend(held.map(|(value, inner)| (path.to_owned(), value, inner)));
        }
        Shape::Struct(_) => {
            let fields = slot.fields().filter(|field| !field.is_bookkeeping());
            parts.extend(
                fields.filter_map(|it| Some((join(path, it.name), reflected::field(value, it.name)?, it))),
            );
        }
        Shape::Range(item) | Shape::List(item) => {
            let items = reflected::items(value);
            let lone_number = matches!(items[..], [only] if payload(only).and_then(Number::read).is_some());
            let path =
                |index| if lone_number { path.to_owned() } else { join(path, item_segment(&items, index)) };
            parts.extend(items.iter().enumerate().map(|(index, value)| (path(index), *value, item)));
        }
        Shape::Map(entry) => {
            parts.extend(
                reflected::entries(value).into_iter().map(|(key, value)| (join(path, key), value, entry)),
            );
        }
        Shape::Bool | Shape::Text | Shape::Other => {}
    }
    for (path, value, slot) in parts {
        collect_numbers(value, slot, &path, found);
    }
}

/// An item's name where that can mean nothing else, and otherwise its index.
fn item_segment(items: &[&dyn PartialReflect], index: usize) -> String {
    /// Past this, comparing every name with every other would be slow.
    const MOST_NAMED: usize = 100;
    let is_plain = |name: &&str| {
        !name.contains(['.', '=']) && name.parse::<usize>().is_err() && printable(name) == *name
    };
    let others = || items.iter().filter_map(|item| name_of(*item));
    let is_unique = |name: &&str| {
        items.len() <= MOST_NAMED && others().filter(|it| after_name(it, name).is_some()).count() == 1
    };
    name_of(items[index]).filter(is_plain).filter(is_unique).map_or_else(|| index.to_string(), str::to_owned)
}

/// The first rule spanning several fields for which `value` is refused, if it is of a kind that has such rules.
pub(super) fn refusal(value: &dyn PartialReflect) -> Option<Problem> {
    let of_combatant = value.try_downcast_ref().map(Combatant::problems);
    let problems = of_combatant.or_else(|| value.try_downcast_ref().map(Scenario::problems))?;
    problems.into_iter().find(|problem| problem.severity == Severity::Error)
}

/// Tries `edit` on a copy of `root`, and keeps the result only if it is sound.
pub(super) fn change(
    root: &mut dyn PartialReflect,
    edit: impl FnOnce(&mut dyn PartialReflect) -> Result<(), LoadError>,
) -> Result<(), PathError> {
    let mut draft = reflected::copy(root);
    edit(&mut *draft)?;
    if let Some(problem) = refusal(&*draft) {
        return Err(PathError(printable(&problem.message)));
    }
    assign(root, &*draft);
    Ok(())
}

/// As in a file, a new base replaces the whole of the struct that names it. This is the path of that struct.
pub(super) fn without_from(path: &str) -> &str {
    let path = path.trim().trim_end_matches('.');
    match path.rsplit_once('.').unwrap_or(("", path)) {
        (parent, FROM) => parent,
        _ => path,
    }
}

/// [`put_from`] the working folder. With no `files`, the value can name only bundled content.
pub(super) fn put(
    root: &mut dyn PartialReflect,
    path: &str,
    value: &str,
    files: &Files,
) -> Result<(), LoadError> {
    put_from(root, path, value, &mut Bases::new(files), &Origin::Typed)
}

/// Sets one path as if the value stood in the file `naming`. A refusal may leave `root` half changed.
pub(super) fn put_from(
    root: &mut dyn PartialReflect,
    path: &str,
    value: &str,
    bases: &mut Bases,
    naming: &Origin,
) -> Result<(), LoadError> {
    let mut route = Route::find(root, path)?;
    if matches!(route.steps.last(), Some(Step::Field(slot)) if slot.name == FROM) {
        return put_from(root, without_from(path), value, bases, naming);
    }
    let document = parse_value(value, route.slot, naming)?;
    let node = &document.root;
    if let Form::Number(_) = node.form {
        route = route.clone().on_to_number(root).unwrap_or(route);
    }
    let gone = || LoadError::new(format!("{} is not there to set", quoted(path)));
    let (last, parents) =
        route.steps.split_last().map_or((None, &[][..]), |(last, parents)| (Some(last), parents));
    if node.is_word("None") && (route.follow(root).is_none() || take_out(root, parents, last)) {
        return Ok(());
    }

    let target = make_way(&route.steps, root).ok_or_else(gone)?;
    let home = Home::of_mut(target).map(std::mem::take);
    assign(target, &*default_for(route.slot));
    if let Ok(map) = target.reflect_mut().as_map() {
        map.drain();
    }
    bases.descend(route.steps.iter().filter(|step| !matches!(step, Step::Inside(_))).count())?;
    let read = Reader { source: &document.source, bases }.apply(node, target, route.slot, Start::Default);
    if let Some((new, home)) = Home::of_mut(target).zip(home) {
        *new = home;
    }
    read?;

    match (last, make_way(parents, root)) {
        (Some(Step::Item(_)), Some(range)) if range.reflect_ref().as_tuple().is_ok() => {
            check_order(range, route.slot)
        }
        _ => Ok(()),
    }
}

/// Leaves out the part at `last`, as a file could. Returns whether it is such a part.
fn take_out(root: &mut dyn PartialReflect, parents: &[Step], last: Option<&Step>) -> bool {
    let Some((last, parent)) = last.zip(make_way(parents, root)) else { return false };
    match last {
        Step::Key(key, _) => reflected::remove_entry(parent, key),
        Step::Field(slot) if slot.resets_on_none() => reflected::reset_fields(parent, &[slot.name]),
        Step::Item(index) => return parent.reflect_mut().as_list().map(|list| list.remove(*index)).is_ok(),
        Step::Field(_) | Step::Inside(_) => return false,
    }
    true
}

/// Parses `value`, as bare text if that is what `slot` could hold and it is nothing else.
fn parse_value(value: &str, slot: Slot, naming: &Origin) -> Result<Document, LoadError> {
    let parse = |text: &str| {
        Document::parse(Arc::new(Source {
            origin: naming.clone(),
            ..Source::clone(&Source::typed("value", text))
        }))
    };
    let held = if let Shape::Optional(inner) = slot.shape() { inner } else { slot };
    let held = if let Shape::List(item) = held.shape() { item } else { held };
    let takes_text = matches!(held.shape(), Shape::Text);
    let value = value.trim();
    let is_marked = value.starts_with('"')
        || value.starts_with('[') && matches!(slot.shape(), Shape::List(_))
        || value.starts_with('(') && !takes_text
        || value == "None" && !matches!(slot.shape(), Shape::Text);
    if (takes_text || held.shelf().is_some()) && !is_marked {
        parse(&Piece::text(value).on_one_line())
    } else if value.is_empty() {
        Err(LoadError::new(format!("`{}` needs a value", slot.name)))
    } else {
        parse(value)
    }
}
