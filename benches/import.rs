//! The time to import Melvor Idle's base game, from its data files to RON files on the disk.
//!
//! `FIGHTLAB_MELVOR_DATA=folder cargo bench --no-default-features --bench import`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use fightlab::content::Files;
use fightlab::content::import::{Importer, Input, Melvor};
use fightlab::content::save::Overwrite;

const ROUNDS: usize = 5;
const TARGET: Duration = Duration::from_secs(2);

fn main() {
    let Some(data) = std::env::var_os("FIGHTLAB_MELVOR_DATA").map(PathBuf::from) else {
        return println!("Skipped: set FIGHTLAB_MELVOR_DATA to a folder with Melvor Idle's data files.");
    };
    let mut rounds: Vec<_> = (0..ROUNDS).map(|_| round(&data)).collect();
    rounds.sort();
    let (whole, longest_piece, files) = rounds[ROUNDS / 2];
    println!("the base game, {files} files: {whole:.2?}, the median of {ROUNDS} (target: under {TARGET:?})");
    println!("its longest piece, for which a window stands still: {longest_piece:.1?}");
}

fn round(data: &std::path::Path) -> (Duration, Duration, usize) {
    let folder = tempfile::tempdir().unwrap();
    let start = Instant::now();
    let read = |file| Input::read(&Files::disk(), &data.join(file)).unwrap();
    let mut importer = Melvor::new(["melvorDemo.json", "melvorFull.json"].map(read).into());
    let mut longest_piece = Duration::ZERO;
    let import = loop {
        let piece = Instant::now();
        let result = importer.advance().unwrap();
        longest_piece = longest_piece.max(piece.elapsed());
        if let Some(import) = result {
            break import;
        }
    };
    let files = import.write_to(folder.path(), Overwrite::Refuse).unwrap();
    (start.elapsed(), longest_piece, files)
}
