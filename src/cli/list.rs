//! `fightlab list`: the bundled content.

use clap::Args;
use serde::Serialize;

use super::{Failure, Output};
use crate::content::bundle;

/// List the bundled creatures, scenarios, items and more
#[derive(Args)]
#[command(after_help = "Example:\n  fightlab list --json")]
pub(super) struct List {
    /// Print a list of objects with `kind`, `name` and `summary`
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    name: &'static str,
    summary: &'static str,
}

impl List {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let mut shelves = bundle::shelves();
        // What can be fought comes first.
        shelves.sort_by_key(|&shelf| !matches!(shelf, "scenarios" | "creatures"));
        if self.json {
            let files = shelves.into_iter().flat_map(bundle::shelf);
            let rows = files.map(|file| Row { kind: file.shelf, name: file.name, summary: file.summary() });
            return Ok(out.json(&rows.collect::<Vec<_>>())?);
        }
        for (place, shelf) in shelves.into_iter().enumerate() {
            if place > 0 {
                out.line("")?;
            }
            out.line(shelf)?;
            out.columns(bundle::shelf(shelf).iter().map(|file| [file.name, file.summary()]))?;
        }
        Ok(())
    }
}
