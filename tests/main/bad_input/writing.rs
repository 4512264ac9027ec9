//! A full disk, a read-only folder, a closed pipe and a kill lose nothing, and print no panic.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Output;

use crate::program::{Desk, FIGHTLAB, assert_refusal};

const TUNE: &str = "tune ogre.ron knight --vary Ogre.hitpoints --win-rate 50 --tolerance 5 --write";
const COMMANDS: [&str; 9] = [
    "run knight bog_troll",
    "run knight bog_troll --json",
    "sheet knight",
    "sim knight bog_troll -n 10 --csv",
    "odds ember_drake dusk_hybrid -n 10",
    "list --csv",
    "new",
    "link knight bog_troll",
    "completions bash",
];
/// A limit on the size of files stands in for a full disk: with its signal ignored, a write fails partway.
const DISK_FILLS_UP: &str = "ulimit -f 1; trap '' XFSZ";
/// Otherwise that signal kills the process in the middle of the write.
const KILLED_WHILE_WRITING: &str = "ulimit -c 0; ulimit -f 1";

fn ogre() -> String {
    format!("// {}\n(name: \"Ogre\", hitpoints: 5, rules: Plain(damage: (10, 90)))", "Lore. ".repeat(500))
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("ogre.ron", ogre());
    desk
}

fn run_after(desk: &Desk, preparation: &str, command: &str) -> Output {
    desk.command("sh")
        .args(["-c", &format!("{preparation}; exec \"$0\" {command}"), FIGHTLAB])
        .output()
        .unwrap()
}

fn files_in(desk: &Desk, folder: &str) -> usize {
    fs::read_dir(desk.path(folder)).unwrap().count()
}

#[test]
fn results_that_cannot_be_written_are_an_error_unless_the_reader_has_left() {
    let desk = desk();
    for command in COMMANDS {
        let run = |stdout: std::process::Stdio| {
            desk.command(FIGHTLAB).args(command.split(' ')).stdout(stdout).output().unwrap()
        };
        assert_refusal(&run(File::create("/dev/full").unwrap().into()), "cannot write the results");
        let (_, closed) = std::io::pipe().unwrap();
        let output = run(closed.into());
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn an_error_that_cannot_be_printed_still_has_its_status() {
    let status = desk()
        .command(FIGHTLAB)
        .args(["sheet", "nobody"])
        .stderr(File::create("/dev/full").unwrap())
        .status();
    assert_eq!(status.unwrap().code(), Some(2));
}

#[test]
fn a_save_that_fills_the_disk_or_is_killed_leaves_the_file_whole() {
    let desk = desk();
    assert_refusal(&run_after(&desk, DISK_FILLS_UP, TUNE), "cannot write `ogre.ron`");
    assert_eq!((desk.read("ogre.ron"), files_in(&desk, ".")), (ogre(), 1));
    assert!(run_after(&desk, KILLED_WHILE_WRITING, TUNE).status.signal().is_some());
    assert_eq!(desk.read("ogre.ron"), ogre());
    assert!(run_after(&desk, ":", TUNE).status.success() && desk.read("ogre.ron") != ogre());
}

#[test]
fn an_import_that_fills_the_disk_can_simply_be_run_again() {
    let desk = desk();
    desk.write("a.csv", format!("name,hp,damage,notes\nImp,5,1,\nOgre,5,1,{}\n", "Lore. ".repeat(500)));
    assert_refusal(
        &run_after(&desk, DISK_FILLS_UP, "import csv a.csv --out new"),
        "cannot write `new/ogre.ron`",
    );
    assert_eq!(files_in(&desk, "."), 2);
    assert_refusal(&run_after(&desk, DISK_FILLS_UP, "import csv a.csv --out . --force"), "cannot write");
    assert_eq!(desk.read("ogre.ron"), ogre());
    desk.run(&["import", "csv", "a.csv", "--out", "new"]);
}

#[test]
fn what_is_read_only_is_named_and_left_as_it_was() {
    let desk = desk();
    let set_mode =
        |name, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    set_mode("ogre.ron", 0o444);
    assert_refusal(&run_after(&desk, ":", TUNE), "read-only");
    set_mode("ogre.ron", 0o644);
    set_mode(".", 0o555);
    // No folder is read-only for root.
    if File::create(desk.path("trial")).is_err() {
        assert_refusal(&run_after(&desk, ":", TUNE), "Permission denied");
    }
    set_mode(".", 0o755);
    assert_eq!(desk.read("ogre.ron"), ogre());
}
