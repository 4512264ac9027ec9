//! Writes creatures as a sheet that the importer reads back.

use std::collections::{BTreeMap, BTreeSet};

use bevy_reflect::PartialReflect;

use super::columns::{Columns, RULES};
use crate::content::model::Combatant;
use crate::content::path;
use crate::content::ron::to_compact_ron;
use crate::content::schema::reflected::{self, default_for, equal, field, payload};
use crate::content::schema::{FieldSlot, Shape};
use crate::content::wording::{FORMULA_STARTS, printable};

/// A row for each creature, and a column for each field that any of them gives.
pub fn to_csv<'a>(creatures: impl IntoIterator<Item = &'a Combatant>) -> String {
    let columns = Columns::new();
    let rows: Vec<_> = creatures.into_iter().map(|creature| ExportRow::of(creature, &columns)).collect();
    let given = rows.iter().flat_map(|row| row.cells.keys().map(String::as_str));
    let mut paths = Vec::from_iter(BTreeSet::from_iter(given.chain(["name"])));
    paths.sort_by_cached_key(|path| columns.order_of(path));

    let mut writer = csv::Writer::from_writer(Vec::new());
    // Rows of one length, written to memory, give the writer nothing to fail on.
    _ = writer.write_record(&paths);
    for row in &rows {
        _ = writer.write_record(paths.iter().map(|&path| row.cells.get(path).map_or("", String::as_str)));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

struct ExportRow<'a> {
    columns: &'a Columns,
    cells: BTreeMap<String, String>,
}

impl<'a> ExportRow<'a> {
    fn of(creature: &Combatant, columns: &'a Columns) -> Self {
        let mut row = Self { columns, cells: BTreeMap::new() };
        row.add_fields(creature, &Combatant::default(), FieldSlot::of::<Combatant>(), "");
        row
    }

    fn add_fields(
        &mut self,
        value: &dyn PartialReflect,
        default: &dyn PartialReflect,
        slot: FieldSlot,
        path: &str,
    ) {
        for slot in slot.fields().filter(|field| !field.is_bookkeeping()) {
            if let Some((value, default)) = field(value, slot.name).zip(field(default, slot.name))
                && (slot.required || !equal(value, default))
            {
                self.add(value, default, slot, &path::join(path, slot.name));
            }
        }
    }

    fn add(&mut self, value: &dyn PartialReflect, default: &dyn PartialReflect, slot: FieldSlot, path: &str) {
        let before = self.cells.len();
        match (slot.shape(), payload(value)) {
            (Shape::Optional(inner), Some(value)) => self.add(value, &*default_for(inner), inner, path),
            (Shape::Enum(_), Some(held)) if path == RULES => {
                if let Some((name, slot)) = slot.variant_of(value).and_then(|it| Some((it.name, it.payload?)))
                {
                    self.cells.insert(path.to_owned(), name.to_owned());
                    self.add_fields(held, &*default_for(slot), slot, path);
                }
            }
            (Shape::Struct(_), _) if slot.shelf().is_none() => self.add_fields(value, default, slot, path),
            (Shape::Map(_), _) => {
                let entries = reflected::entries(value).into_iter();
                let cells: Vec<_> =
                    entries.map(|(key, value)| (path::join(path, key), to_compact_ron(value))).collect();
                if cells.iter().all(|(path, _)| self.is_read_back(path)) {
                    self.cells.extend(cells);
                }
            }
            (Shape::Text, _) => {
                self.cells.insert(path.to_owned(), guarded(reflected::text(value).unwrap_or_default()));
            }
            _ => {}
        }
        if self.cells.len() == before {
            self.cells.insert(path.to_owned(), to_compact_ron(value));
        }
    }

    /// Whether a header of `path` would be read as just that.
    fn is_read_back(&self, path: &str) -> bool {
        printable(path) == path
            && self.columns.meanings(path).first().is_some_and(|column| column.path == path)
    }
}

/// `text` as a cell that no spreadsheet runs as a formula, and no terminal as an escape.
fn guarded(text: &str) -> String {
    if printable(text) != text || text.starts_with('"') && text.contains('\\') {
        to_compact_ron(&text.to_owned())
    } else if text.trim_start_matches('\'').trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
