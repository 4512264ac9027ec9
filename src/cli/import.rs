//! `fightlab import`: RON files from Melvor's data files or from a spreadsheet.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::output::note;
use super::{Failure, Output};
use crate::content::Files;
use crate::content::import::{self, Imported, Input, MAX_JSON_BYTES};
use crate::content::save::write_atomically;
use crate::content::wording::{grouped, printable};

const EXAMPLES: &str = "\
Examples:
  fightlab import melvor melvorDemo.json melvorFull.json --out melvor
  fightlab import csv bestiary.csv --out monsters";

/// Turn Melvor Idle's data files or a bestiary spreadsheet into RON files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Import {
    #[command(subcommand)]
    source: Source,
}

#[derive(Subcommand)]
enum Source {
    /// Import monsters, gear, food, spells, prayers, slayer areas and dungeons from the game's data files
    #[command(after_help = EXAMPLES)]
    Melvor {
        /// melvorDemo.json, melvorFull.json and any expansions, in any order
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        target: Target,
    },
    /// Import a sheet with a row for each creature, and columns named as the fields of a file
    #[command(after_help = EXAMPLES)]
    Csv {
        /// The sheet, saved as CSV or as tab-separated text
        file: PathBuf,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Args)]
struct Target {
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

impl Import {
    pub fn run(self, out: &mut Output) -> Result<(), Failure> {
        let (paths, target) = match &self.source {
            Source::Melvor { files, target } => (files.as_slice(), target),
            Source::Csv { file, target } => (std::slice::from_ref(file), target),
        };
        let contents = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
        let inputs: Vec<_> = contents.iter().map(|(name, bytes)| Input { name, bytes }).collect();
        let import = match self.source {
            Source::Melvor { .. } => import::melvor(&inputs),
            Source::Csv { .. } => import::csv(inputs[0], &Files::disk()),
        };
        let import = import.map_err(Failure::Import)?;
        let written = target.write(&import.files)?;
        import.warnings.iter().for_each(|warning| note(format!("warning: {}", printable(warning))));
        if target.json {
            let file = |it: &Imported| json!({"path": it.path, "kind": it.shelf, "name": it.name, "incomplete": it.incomplete, "asides": it.asides});
            let files: Vec<_> = import.files.iter().map(file).collect();
            return Ok(
                out.json(&json!({"files": files, "left_out": import.left_out, "warnings": import.warnings}))?
            );
        }
        writeln!(out, "{}", import.summary())?;
        let files = if written == 1 { "file" } else { "files" };
        Ok(out.line(format!("Wrote {} {files} to {}.", grouped(written as f64), target.out.display()))?)
    }
}

/// A file's name, and enough of its bytes for an importer to tell that it is past its limit.
fn read(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let mut bytes = Vec::new();
    match fs::File::open(path).and_then(|file| file.take(MAX_JSON_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok((path.display().to_string(), bytes)),
        Err(error) => Err(Failure::input(format!("cannot read `{}`: {error}", path.display()))),
    }
}

impl Target {
    /// Writes the files, and gives their number. If one is in the way, it writes none.
    fn write(&self, files: &[Imported]) -> Result<usize, Failure> {
        let placed = files.iter().map(|file| (self.out.join(&file.path), file));
        let (mut existing, new): (Vec<_>, Vec<_>) =
            placed.partition(|(path, _)| path.symlink_metadata().is_ok());
        existing.retain(|(_, file)| !file.is_starter);
        if let [(first, _), others @ ..] = &existing[..]
            && !self.force
        {
            let (first, others) = (first.display(), grouped(others.len() as f64));
            let clash = if existing.len() == 1 {
                "already exists".to_owned()
            } else {
                format!("and {others} more already exist")
            };
            let help = "nothing was written. Add `--force` to overwrite, or choose another `--out`";
            return Err(Failure::input(format!("`{first}` {clash}; {help}")));
        }
        let failed =
            |path: &Path, error| Failure::input(format!("cannot write `{}`: {error}", path.display()));
        for (path, file) in &new {
            create(path, &file.text).map_err(|error| failed(path, error))?;
        }
        for (path, file) in &existing {
            if !fs::read(path).is_ok_and(|old| old == file.text.as_bytes()) {
                write_atomically(path, file.text.as_bytes()).map_err(|error| failed(path, error))?;
            }
        }
        Ok(new.len() + existing.len())
    }
}

/// Makes a new file, or leaves none. With no old contents to protect, it need not wait for the disk.
fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(path))
}
