//! What the commands and the window do with a user's files: read them as meant, and save, replace or send only as asked.

mod reading;
mod saving;
mod sharing;
mod spellings;
mod writing;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Output;

use crate::program::{Desk, FIGHTLAB};

/// Its one swing kills a Wall if it hits, so its win rate against one is its hit chance.
const OGRE: &str =
    r#"(name: "Ogre", hitpoints: 500, attack_interval: 400, rules: Plain(damage: 10, hit_chance: 50))"#;
const WALL: &str = r#"(name: "Wall", hitpoints: 10, attack_interval: 450, rules: Plain(damage: 0))"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("ogre.ron", OGRE);
    desk.write("wall.ron", WALL);
    desk
}

/// Runs a command in a shell, after `preparation`.
fn run_after(desk: &Desk, preparation: &str, line: &str) -> Output {
    desk.command("sh").args(["-c", &format!("{preparation}; exec \"$0\" {line}"), FIGHTLAB]).output().unwrap()
}

fn run(desk: &Desk, line: &str) -> Output {
    run_after(desk, ":", line)
}

/// What a command that must succeed prints, on both streams.
#[track_caller]
fn succeed(desk: &Desk, line: &str) -> String {
    let output = run(desk, line);
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Every file and folder on the desk, with its bytes.
fn contents(desk: &Desk) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(desk.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap_or_default())).collect()
}
