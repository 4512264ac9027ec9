//! The design tools' commands, and what they share: how they run and where their findings go.

mod check;
mod matrix;
mod plot;
mod svg;
mod sweep;
mod terminal;
mod tune;
mod weights;
mod write_back;

use std::io;
use std::path::PathBuf;

pub(super) use check::CheckCommand;
use clap::Args;
pub(super) use matrix::MatrixCommand;
use serde_json::Value;
pub(super) use sweep::SweepCommand;
pub(super) use tune::TuneCommand;
pub(super) use weights::WeightsCommand;

use crate::analysis::tools::{DesignError, Estimate, FightMeasure, FigureTerms, Findings, Measurement, Tool};
use crate::cli::failure::Failure;
use crate::cli::output::{Output, Verbosity, note};
use crate::cli::table::Cell;
use crate::cli::threads::Threads;
use crate::content::wording::printable;

impl From<DesignError> for Failure {
    fn from(error: DesignError) -> Self {
        Self::input(error)
    }
}

/// How a tool runs, and in what form its findings come.
#[derive(Args)]
struct ToolArgs {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    verbosity: Verbosity,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write the chart, as SVG. It replaces only an earlier chart
    #[arg(long, value_name = "FILE", value_parser = plot::path)]
    plot: Option<PathBuf>,
}

impl ToolArgs {
    /// Runs a tool to its end or to Ctrl-C, and returns which.
    fn run(&self, doing: &'static str, tool: &mut impl Tool) -> Result<bool, Failure> {
        let finished = self.threads.start()?.run(doing, tool);
        if !finished {
            note("Stopped before the end.");
        }
        Ok(finished)
    }

    /// Prints the findings in the form that was asked for, and writes their chart.
    fn print(
        &self,
        out: &mut Output,
        findings: &Findings,
        json: impl FnOnce() -> Value,
        csv: impl FnOnce() -> Vec<CsvRow>,
    ) -> Result<(), Failure> {
        // The chart is written even if the reader of the rest has gone, and the rest even if the chart fails.
        let plotted = self.plot.as_ref().map_or(Ok(()), |path| plot::write(path, findings));
        let notes = findings.verdict.iter().chain(&findings.notes);
        match self {
            Self { json: true, .. } => {
                let mut json = json();
                json["notes"] = notes.cloned().collect();
                out.json(&json)
            }
            Self { csv: true, .. } => {
                notes.for_each(|line| note(printable(line)));
                CsvRow::print_all(csv(), out)
            }
            _ => terminal::print(findings, self.verbosity, out),
        }?;
        plotted
    }
}

/// A row of CSV, with the heading of each cell.
#[derive(Default)]
struct CsvRow(Vec<(String, Cell)>);

impl CsvRow {
    fn with(mut self, key: &str, cell: impl Into<Cell>) -> Self {
        self.0.push((key.to_owned(), cell.into()));
        self
    }

    /// Adds `key`, `key_low` and `key_high`.
    fn with_figure(self, key: &str, figure: Option<Estimate>) -> Self {
        self.with(key, figure.map(|it| it.value))
            .with(&format!("{key}_low"), figure.map(|it| it.ci[0]))
            .with(&format!("{key}_high"), figure.map(|it| it.ci[1]))
    }

    /// Adds the fights behind a reading, and each of its figures.
    fn with_measurement(self, measurement: Option<&Measurement>) -> Self {
        let record = self.with("fights", measurement.map(|it| it.fights() as f64));
        let add = |record: Self, measure: FightMeasure| {
            record.with_figure(measure.key(), measurement.and_then(|it| it.get(measure)))
        };
        FightMeasure::ALL.into_iter().fold(record, add).with_terms(measurement.map(|it| it.terms))
    }

    /// Adds those of a figure's terms for which it has no column yet.
    fn with_terms(mut self, terms: Option<FigureTerms>) -> Self {
        let Self(mut added) = Self::default()
            .with("time_limit", terms.map(|it| it.time_limit))
            .with_figure("timeout_rate", terms.map(|it| it.timeouts))
            .with_figure("death_rate", terms.map(|it| it.deaths));
        added.retain(|(key, _)| self.0.iter().all(|(known, _)| known != key));
        self.0.extend(added);
        self
    }

    fn print_all(records: Vec<Self>, out: &mut Output) -> io::Result<()> {
        let header =
            records.first().map(|it| it.0.iter().map(|(key, _)| key.as_str().into()).collect::<Vec<_>>());
        let rows = records.into_iter().map(|record| record.0.into_iter().map(|(_, cell)| cell).collect());
        out.csv(header.into_iter().chain(rows))
    }
}

/// A field's value in JSON. A whole one has no `.0`, so that a script can pass it on as it is.
fn json_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() }
}

/// Each `--vary` with its `--range`, which go together in order.
fn paired<R>(paths: &[String], ranges: Vec<R>) -> Result<Vec<(String, Option<R>)>, Failure> {
    if ranges.len() > paths.len() {
        return Err(Failure::input("there is a --range without a --vary"));
    }
    let mut ranges = ranges.into_iter();
    Ok(paths.iter().map(|path| (path.clone(), ranges.next())).collect())
}
