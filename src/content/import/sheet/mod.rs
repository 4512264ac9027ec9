//! Bestiary spreadsheets: a row a creature, and a column a field.
//!
//! `table` finds the cells, `columns` says which field a header means, `cells` turns a cell into RON, and
//! `export` goes the other way. A cell is then set by its path, so it passes the same checks as a file.

mod cells;
mod columns;
mod export;
mod numerals;
mod table;

use std::collections::{HashMap, HashSet};

use self::columns::{Columns, FieldColumn, RULES};
pub use self::export::to_csv;
use self::numerals::Notation;
use self::table::{CellRow, CsvTable};
use super::file_names::FileNames;
use super::{ImportError, ImportResult, Imported, Importer, Input, comment};
use crate::content::io::Files;
use crate::content::io::bundle::CREATURES;
use crate::content::limits::MAX_FILE_BYTES;
use crate::content::model::{Combatant, Severity};
use crate::content::path;
use crate::content::ron::to_ron;
use crate::content::schema::{FROM, FieldSlot, Variant, reflected};
use crate::content::wording::{one_of, quoted};
use crate::rules::rule_set::Rules;

/// Past this many faults, the rest are probably the same mistake.
const MOST_FAULTS: usize = 20;
/// What a row of formulas below the table is usually called.
const SUMS: [&str; 6] = ["total", "totals", "grand_total", "sum", "average", "mean"];
/// How a workbook starts: `.xlsx` and `.ods` are zip files, and `.xls` is a compound file.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// The import of a bestiary sheet, a row at a time.
pub struct Csv {
    name: String,
    sheet: Spreadsheet,
    rows: Vec<CellRow>,
    done: usize,
    file_names: FileNames,
    import: ImportResult,
    faults: Vec<String>,
}

impl Csv {
    /// Finds the table, and what its headers mean. Names in its cells are looked up in `files`.
    pub fn new(input: &Input, files: Files) -> Result<Self, ImportError> {
        if WORKBOOKS.iter().any(|start| input.bytes.starts_with(start)) {
            return Err(input.refused("it is a workbook; save the sheet as CSV"));
        }
        let (columns, mut import) = (Columns::new(), ImportResult::default());
        let text = input.text(MAX_FILE_BYTES, &mut import.warnings)?;
        let table = CsvTable::find(&text, &columns).map_err(|why| input.refused(why))?;
        let sheet =
            Spreadsheet::new(&table, &columns, files).map_err(|faults| report(&input.name, &faults))?;
        let (file_names, faults) = Default::default();
        Ok(Self { name: input.name.clone(), sheet, rows: table.rows, done: 0, file_names, import, faults })
    }
}

impl Importer for Csv {
    fn advance(&mut self) -> Result<Option<ImportResult>, ImportError> {
        let Self { sheet, file_names, import, faults, .. } = self;
        let Some(row) = self.rows.get(self.done).filter(|_| faults.len() <= MOST_FAULTS) else {
            return if faults.is_empty() {
                Ok(Some(std::mem::take(import)))
            } else {
                Err(report(&self.name, faults))
            };
        };
        self.done += 1;
        let Ok(creature) = sheet.creature(row).map_err(|found| faults.extend(found)) else { return Ok(None) };
        let mut warn = |message: String| import.warnings.push(format!("row {}: {message}", row.number));
        let stem = file_names.claim_exact(&creature.name).unwrap_or_else(|| {
            let stem = file_names.claim(&creature.name);
            warn(format!("the file for {} is taken, so it is `{stem}.ron`", quoted(&creature.name)));
            stem
        });
        if SUMS.contains(&stem.as_str()) {
            warn(format!(
                "{} became a creature; remove the row if it only sums up the others",
                quoted(&creature.name)
            ));
        }
        creature.problems().into_iter().for_each(|doubt| warn(doubt.message));
        import.files.push(Imported {
            path: format!("{stem}.ron").into(),
            shelf: CREATURES,
            text: sheet.notes(row) + &to_ron(&creature),
            name: creature.name,
            incomplete: creature.incomplete,
            ..Imported::default()
        });
        Ok(None)
    }

    fn progress(&self) -> f64 {
        self.done as f64 / self.rows.len() as f64
    }
}

fn report(file: &str, faults: &[String]) -> ImportError {
    let more = (faults.len() > MOST_FAULTS).then(|| "and more after these".to_owned());
    let shown = faults.iter().take(MOST_FAULTS).map(|fault| format!("{file}, {fault}"));
    ImportError::new(shown.chain(more))
}

/// What a header says of the cells below it.
enum Heading {
    /// The field that it names, once for each rule set in which that differs.
    Field(Vec<FieldColumn>),
    Notes,
    Blank,
}

/// A table whose headers are understood.
struct Spreadsheet {
    header: CellRow,
    headings: Vec<Heading>,
    notation: Notation,
    /// The columns in which some cell has a percent sign.
    with_percent_signs: HashSet<usize>,
    files: Files,
}

/// A cell that has something in it, below a field's header.
#[derive(Clone, Copy)]
struct Filled<'a> {
    index: usize,
    text: &'a str,
    meanings: &'a [FieldColumn],
}

impl<'a> Filled<'a> {
    fn under(&self, rules: &str) -> Option<&'a FieldColumn> {
        self.meanings.iter().find(|column| column.rules.is_none_or(|only| only == rules))
    }
}

impl Spreadsheet {
    fn new(table: &CsvTable, columns: &Columns, files: Files) -> Result<Self, Vec<String>> {
        let mut sheet = Self {
            header: table.header.clone(),
            headings: Vec::new(),
            notation: Notation::default(),
            with_percent_signs: HashSet::new(),
            files,
        };
        let mut faults = Vec::new();
        for (index, header) in table.header.cells.iter().enumerate() {
            let heading = match columns.meanings(header) {
                _ if header.is_empty() => Heading::Blank,
                _ if columns::is_for_notes(header) => Heading::Notes,
                meanings if !meanings.is_empty() => Heading::Field(meanings),
                _ if faults.len() > MOST_FAULTS => break,
                _ => {
                    let why = format!("unknown column; {}", columns.advice(header));
                    faults.push(sheet.fault(&table.header, index, why));
                    Heading::Blank
                }
            };
            sheet.headings.push(heading);
        }
        let filled = || table.rows.iter().flat_map(|row| sheet.filled(row));
        let numeric = filled().filter(|cell| cell.meanings.iter().any(|it| cells::is_one_number(it.slot)));
        let notation = Notation::of(numeric.map(|cell| cell.text), table.delimiter);
        let with_percent_signs = filled().filter(|it| it.text.contains('%')).map(|it| it.index).collect();
        if faults.is_empty() { Ok(Self { notation, with_percent_signs, ..sheet }) } else { Err(faults) }
    }

    fn filled<'s>(&'s self, row: &'s CellRow) -> impl Iterator<Item = Filled<'s>> {
        row.cells.iter().zip(&self.headings).enumerate().filter_map(|(index, cell)| match cell {
            (text, Heading::Field(meanings)) if !cells::is_blank(text) => {
                Some(Filled { index, text, meanings })
            }
            _ => None,
        })
    }

    fn notes(&self, row: &CellRow) -> String {
        let notes = row.cells.iter().zip(&self.headings).filter(|(_, it)| matches!(it, Heading::Notes));
        notes.flat_map(|(text, _)| text.lines()).map(comment).collect()
    }

    fn fault(&self, row: &CellRow, index: usize, why: impl std::fmt::Display) -> String {
        let header = self.header.cells.get(index).filter(|header| !header.is_empty());
        let header = header.map(|header| format!(" ({})", quoted(header))).unwrap_or_default();
        format!("row {}, column {}{header}: {why}", row.number, table::letters(index))
    }

    fn creature(&self, row: &CellRow) -> Result<Combatant, Vec<String>> {
        let is_headless = |&index: &usize| matches!(self.headings.get(index), None | Some(Heading::Blank));
        if let Some(index) = (0..row.cells.len()).filter(is_headless).find(|&at| !row.cells[at].is_empty()) {
            let cell = quoted(&row.cells[index]);
            let why = format!(
                "{cell} has no header; name its column, or put quotes around a cell that holds a comma"
            );
            return Err(vec![self.fault(row, index, why)]);
        }
        let whole_row = |why: String| vec![format!("row {}: {why}", row.number)];
        let mut cells: Vec<_> = self.filled(row).collect();
        let mut creature = Combatant::default();
        let mut has_whole_rules = false;
        let mut take = |field: &str| cells.extract_if(.., |cell| cell.meanings[0].path == field).next();
        let (base, named_rules) = (take(FROM), take(RULES));
        if let Some(base) = base {
            path::put(&mut creature, FROM, base.text, &self.files)
                .map_err(|error| vec![self.fault(row, base.index, error.summary())])?;
            has_whole_rules = true;
        }
        match named_rules {
            Some(cell) if cell.text.contains('(') => {
                path::put(&mut creature, RULES, cell.text, &self.files)
                    .map_err(|error| vec![self.fault(row, cell.index, error.summary())])?;
                has_whole_rules = true;
            }
            Some(cell) => {
                let rules = cells::choice(cell.text, FieldSlot::of::<Rules>())
                    .map_err(|why| vec![self.fault(row, cell.index, why)])?;
                has_whole_rules &= !switch_rules(&mut creature, rules);
            }
            None if has_whole_rules => {}
            None => _ = switch_rules(&mut creature, implied_rules(&cells).map_err(whole_row)?),
        }
        let Some(rules) = FieldSlot::of::<Rules>().variant_of(&creature.rules) else { return Ok(creature) };
        self.fill(&mut creature, row, &cells, rules.name)?;

        if creature.name.is_empty() {
            return Err(whole_row("the creature has no `name`".to_owned()));
        }
        if let Some(field) = lacking(&cells, rules).filter(|_| !has_whole_rules) {
            return Err(whole_row(format!("{} needs {field}", quoted(&creature.name))));
        }
        match creature.problems().into_iter().find(|problem| problem.severity == Severity::Error) {
            Some(problem) => Err(whole_row(problem.message)),
            None => Ok(creature),
        }
    }

    fn fill(
        &self,
        creature: &mut Combatant,
        row: &CellRow,
        cells: &[Filled],
        rules: &str,
    ) -> Result<(), Vec<String>> {
        let mut faults = Vec::new();
        let mut settings = Vec::new();
        for cell in cells {
            match cell.under(rules) {
                Some(column) => settings.push((column, cell)),
                None => faults.push(self.fault(row, cell.index, format!("{rules} rules have no such field"))),
            }
        }
        // The order of the sheet's columns must not matter, although some fields reset others.
        settings.sort_by_key(|(column, _)| column.order);
        let mut given = HashMap::new();
        for (column, cell) in settings {
            let context = cells::Context {
                notation: self.notation,
                among_percent_signs: self.with_percent_signs.contains(&cell.index),
            };
            let whole_range = column.path.strip_suffix(".0").or(column.path.strip_suffix(".1"));
            let rival = whole_range.and_then(|range| given.get(range).copied());
            let outcome = match given.insert(column.path.to_lowercase(), cell.index).or(rival) {
                Some(other) => Err(format!("column {} gives this field too", table::letters(other))),
                None => cells::to_ron(cell.text, column, context).and_then(|value| {
                    path::put(creature, &column.path, &value, &self.files).map_err(|error| error.summary())
                }),
            };
            faults.extend(outcome.err().map(|why| self.fault(row, cell.index, why)));
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

/// Gives the creature other rules at their defaults, and says whether they are other.
fn switch_rules(creature: &mut Combatant, rules: &str) -> bool {
    reflected::switch_variant(&mut creature.rules, FieldSlot::of::<Rules>(), rules)
}

/// The rules of a row that names none: Plain, unless its cells fit just one other rule set.
fn implied_rules(cells: &[Filled]) -> Result<&'static str, String> {
    let all: Vec<_> = FieldSlot::of::<Rules>().variants().map(|rules| rules.name).collect();
    let fits = |rules: &&str| cells.iter().all(|cell| cell.under(rules).is_some());
    match all.iter().copied().filter(fits).collect::<Vec<_>>()[..] {
        [first, ..] if first == all[0] => Ok(first),
        [only] => Ok(only),
        // Plain rules then name each cell that does not fit.
        [] => Ok(all[0]),
        ref several => {
            Err(format!("its cells fit several rule sets; add a `rules` column with {}", one_of(several)))
        }
    }
}

/// A field that the rules require and no cell gives.
fn lacking(cells: &[Filled], rules: Variant) -> Option<String> {
    let paths: Vec<_> = cells.iter().filter_map(|cell| cell.under(rules.name)).map(|it| &it.path).collect();
    rules.payload?.fields().filter(|field| field.required).find_map(|field| {
        let (name, path) = (field.name, path::join(RULES, field.name));
        let is_given = paths.iter().any(|given| given.starts_with(&path));
        (!is_given).then(|| format!("`{name}`. {}", field.docs()))
    })
}
