//! `fightlab import`: RON files from Melvor's data files or from a spreadsheet.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, Subcommand};
use serde_json::json;
use signal_hook::consts::TERM_SIGNALS;

use crate::cli::failure::Failure;
use crate::cli::output::{Output, note};
use crate::content::Files;
use crate::content::import::{self, FolderError, Imported, Input};
use crate::content::save::Overwrite;
use crate::content::wording::{grouped, printable};

const EXAMPLES: &str = "\
Examples:
  fightlab import melvor melvorDemo.json melvorFull.json --out melvor
  fightlab import csv bestiary.csv --out monsters";

/// Turn Melvor Idle's data files or a bestiary spreadsheet into RON files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ImportCommand {
    #[command(subcommand)]
    source: ImportSource,
}

#[derive(Subcommand)]
enum ImportSource {
    /// Import monsters, gear, food, spells, prayers, slayer areas and dungeons from the game's data files
    #[command(after_help = EXAMPLES)]
    Melvor {
        /// melvorDemo.json, melvorFull.json and any expansions, in any order
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Import a sheet with a row for each creature, and columns named as the fields of a file
    #[command(after_help = EXAMPLES)]
    Csv {
        /// The sheet, saved as CSV or as tab-separated text
        file: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Args)]
struct Destination {
    /// The folder to write to. It is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Print the summary as an object with `files`, `left_out` and `warnings`
    #[arg(long)]
    json: bool,
}

impl ImportCommand {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let read = |path: &PathBuf| Input::read(&Files::disk(), path);
        let (import, destination) = match &self.source {
            ImportSource::Melvor { files, destination } => {
                let inputs: Result<Vec<_>, _> = files.iter().map(read).collect();
                (inputs.and_then(|inputs| import::melvor(&inputs)), destination)
            }
            ImportSource::Csv { file, destination } => {
                (read(file).and_then(|it| import::csv(&it, &Files::disk())), destination)
            }
        };
        let import = import.map_err(Failure::Import)?;
        let overwrite = if destination.force { Overwrite::Force } else { Overwrite::Refuse };
        let written =
            uninterrupted(|| import.write_to(&destination.out, overwrite)).map_err(|error| match error {
                FolderError::InTheWay { .. } => Failure::input(format!(
                    "{error}; nothing was written. Add `--force` to overwrite, or choose another `--out`"
                )),
                _ => Failure::input(error),
            })?;
        import.warnings.iter().for_each(|warning| note(format!("warning: {}", printable(warning))));
        if destination.json {
            let file = |it: &Imported| json!({"path": it.path, "kind": it.shelf, "name": it.name, "incomplete": it.incomplete, "asides": it.asides});
            let files: Vec<_> = import.files.iter().map(file).collect();
            return Ok(
                out.json(&json!({"files": files, "left_out": import.left_out, "warnings": import.warnings}))?
            );
        }
        writeln!(out, "{}", import.summary())?;
        let files = if written == 1 { "file" } else { "files" };
        Ok(out.line(format!(
            "Wrote {} {files} to {}.",
            grouped(written as f64),
            destination.out.display()
        ))?)
    }
}

/// Sees `write` through, though Ctrl-C or `kill` should come meanwhile.
fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let is_over = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        // Without its handler the signal simply ends the process, which is no reason not to write.
        _ = signal_hook::flag::register_conditional_default(signal, is_over.clone());
    }
    let result = write();
    is_over.store(true, Ordering::Relaxed);
    result
}
