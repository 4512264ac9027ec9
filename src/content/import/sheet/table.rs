//! Finds the table in a saved sheet: its delimiter, its header below any title, and its rows.

use super::columns::Columns;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How many rows of titles and notes may come before the header.
const MOST_TITLE_ROWS: usize = 100;
/// Excel's own limit.
const MOST_COLUMNS: usize = 16_384;

/// A row with something in it.
#[derive(Clone)]
pub(super) struct CellRow {
    /// As a spreadsheet numbers it: from 1, and counting blank rows.
    pub number: usize,
    pub cells: Vec<String>,
}

pub(super) struct CsvTable {
    pub delimiter: u8,
    pub header: CellRow,
    pub rows: Vec<CellRow>,
}

impl CsvTable {
    /// The header is the row that names the most fields, under the delimiter that makes it so.
    pub fn find(text: &str, columns: &Columns) -> Result<Self, String> {
        let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n");
        let known = |row: &CellRow| {
            row.cells.iter().take(MOST_COLUMNS).filter(|cell| !columns.meanings(cell).is_empty()).count()
        };
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            rows(&text, delimiter).take(MOST_TITLE_ROWS).map(move |row| (delimiter, row))
        });
        let best = candidates.min_by_key(|(_, row)| std::cmp::Reverse(known(row)));
        let (delimiter, header) = best.ok_or("it is empty")?;
        if known(&header) == 0 {
            return Err(
                "no row is a header; one must name fields, such as `name`, `hitpoints` and `damage`".into()
            );
        }
        if header.cells.len() > MOST_COLUMNS {
            return Err(format!("it has more than the limit of {MOST_COLUMNS} columns"));
        }
        // A long sheet may repeat its header.
        let below =
            rows(&text, delimiter).filter(|row| row.number > header.number && row.cells != header.cells);
        let rows: Vec<_> = below.collect();
        if rows.is_empty() {
            return Err(format!("it has no creature below the header in row {}", header.number));
        }
        Ok(Self { delimiter, header, rows })
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = CellRow> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut number = 0;
    // Text in memory with rows of any length gives the reader nothing to fail on.
    let rows = reader.into_records().flatten().map(move |record| {
        // The reader passes over empty lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes().iter().skip(start).take_while(|&&byte| byte == b'\n').count();
        CellRow { number, cells: record.iter().map(tidy).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

fn tidy(cell: &str) -> String {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let cell = cell.trim_matches(is_padding);
    // `="007"` is how a program makes Excel keep a cell as text.
    cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell).to_owned()
}

/// A column's name in a spreadsheet: `A`, `Z`, `AA`.
pub(super) fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}
