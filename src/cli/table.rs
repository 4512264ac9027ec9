//! Tables and histograms for the terminal, and CSV for a spreadsheet.

use std::io;

use comfy_table::{CellAlignment, Table, presets};

use super::output::Output;
use crate::analysis::stats::{Bin, Summary};
use crate::analysis::text::{percent, time};
use crate::content::wording::{FORMULA_STARTS, printable};

/// The characters of the longest bar of a histogram.
const BAR_WIDTH: f64 = 36.0;

/// A cell of a CSV file.
pub(super) enum Cell {
    Text(String),
    Number(f64),
    Empty,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        number.map_or(Self::Empty, Self::Number)
    }
}

impl Cell {
    /// Text that a spreadsheet would take for a formula gets the apostrophe that marks it as text.
    fn field(&self) -> String {
        match self {
            Self::Text(text) => {
                let text = printable(text);
                let is_formula = text.trim_start().starts_with(FORMULA_STARTS);
                format!("{}{text}", if is_formula { "'" } else { "" })
            }
            Self::Number(number) => number.to_string(),
            Self::Empty => String::new(),
        }
    }
}

impl Output {
    /// Prints rows as CSV. The header is the first of them.
    pub fn csv<Row: IntoIterator<Item = Cell>>(
        &mut self,
        rows: impl IntoIterator<Item = Row>,
    ) -> io::Result<()> {
        // Through a buffer, so that a closed pipe stays the error that it is.
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            writer.write_record(row.into_iter().map(|cell| cell.field()))?;
        }
        io::Write::write_all(self, &writer.into_inner().map_err(|error| error.into_error())?)
    }

    /// Prints rows as CSV, under a header of the first one's keys.
    pub fn keyed_csv(&mut self, rows: impl IntoIterator<Item = Vec<(&'static str, Cell)>>) -> io::Result<()> {
        let mut rows = rows.into_iter().peekable();
        let header = rows.peek().map(|row| row.iter().map(|&(key, _)| key.into()).collect::<Vec<_>>());
        self.csv(header.into_iter().chain(rows.map(|row| row.into_iter().map(|(_, cell)| cell).collect())))
    }

    /// Prints rows under a header. The first column is names, and the rest are figures, set to the right.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).set_header(header.iter().map(|cell| printable(cell)));
        table.add_rows(
            rows.into_iter()
                .map(|row| row.iter().map(|cell| printable(cell).to_string()).collect::<Vec<_>>()),
        );
        table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        io::Write::write_fmt(self, format_args!("{}\n", table.trim_fmt()))
    }

    /// Prints a heading after an empty line.
    pub fn heading(&mut self, text: impl std::fmt::Display) -> io::Result<()> {
        self.line("")?;
        self.line(text)
    }

    /// Prints a bar for each bin, with `label` for its ends.
    pub fn histogram(&mut self, bins: &[Bin], label: impl Fn(f64) -> String) -> io::Result<()> {
        const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        let tallest = bins.iter().fold(f64::MIN_POSITIVE, |tallest, bin| bin.share.max(tallest));
        self.columns(bins.iter().map(|bin| {
            let span = if bin.from == bin.to {
                label(bin.from)
            } else {
                format!("{} to {}", label(bin.from), label(bin.to))
            };
            let eighths = (bin.share / tallest * BAR_WIDTH * 8.0).round() as usize;
            let share = if bin.share > 0.0 && bins.len() > 1 { percent(bin.share) } else { String::new() };
            [span, format!("{}{} {share}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8])]
        }))
    }

    /// Prints a fight's mean length with its interval, and the shortest and the longest.
    pub fn length(&mut self, lengths: &Summary) -> io::Result<()> {
        let interval = lengths.mean_ci.filter(|[low, high]| low < high);
        let interval = interval.map(|[low, high]| format!(" ({} to {})", time(low), time(high)));
        let range = (lengths.min < lengths.max)
            .then(|| format!(" on average, from {} to {}", time(lengths.min), time(lengths.max)));
        self.heading(format_args!(
            "Length: {}{}{}",
            time(lengths.mean),
            interval.unwrap_or_default(),
            range.unwrap_or_default()
        ))
    }

    /// Prints that, and then its percentiles and its histogram.
    pub fn lengths(&mut self, lengths: &Summary) -> io::Result<()> {
        self.length(lengths)?;
        if lengths.min == lengths.max {
            return Ok(());
        }
        let Summary { min, p5, p25, median, p75, p95, p99, .. } = *lengths;
        let row = std::iter::once(String::new()).chain([min, p5, p25, median, p75, p95, p99].map(time));
        self.table(&["", "least", "5%", "25%", "median", "75%", "95%", "99%"], [row.collect()])?;
        self.histogram(&lengths.histogram, time)
    }

    /// Prints what the files say that they leave out, if anything.
    pub fn incomplete(&mut self, notes: &[String]) -> io::Result<()> {
        if !notes.is_empty() {
            self.heading("Incomplete: these figures leave out")?;
        }
        notes.iter().try_for_each(|note| self.line(format_args!(" {note}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_formula_and_a_negative_number_stays_a_number() {
        let cells = ["=1+1".into(), " @SUM(A1)".into(), "Imp".into(), Cell::Number(-2.5)];
        assert_eq!(cells.map(|cell| cell.field()), ["'=1+1", "' @SUM(A1)", "Imp", "-2.5"]);
    }
}
