//! Nothing of the user's is replaced unasked, and a write of many files is all or nothing.

use super::*;
use crate::program::assert_refusal;

const PLOTTERS: [&str; 4] = [
    "sweep ogre.ron wall.ron --vary Ogre.hit_chance --range 0..100:50",
    "tune ogre.ron wall.ron --vary Ogre.hit_chance --win-rate 75",
    "weights ogre.ron wall.ron -n 20",
    "matrix ogre.ron wall.ron -n 20",
];

#[test]
fn a_chart_replaces_only_a_chart_that_nobody_has_edited() {
    let desk = desk();
    desk.write("chart.svg", include_str!("../../fixtures/v1/chart.svg"));
    let charts = PLOTTERS.map(|line| {
        succeed(&desk, &format!("{line} --plot chart.svg"));
        desk.read("chart.svg")
    });
    assert!(charts.windows(2).all(|pair| pair[0] != pair[1]));

    desk.write("NOTES", "Ideas");
    desk.write("fighter", OGRE);
    desk.write("logo.svg", r#"<svg width="9" height="9" xmlns="http://www.w3.org/2000/svg"/>"#);
    desk.write("chart.svg", charts[0].replace("</svg>", "<text>Mine</text></svg>"));
    let before = contents(&desk);
    for line in PLOTTERS {
        for file in ["NOTES", "fighter", "logo.svg", "chart.svg"] {
            let output = run(&desk, &format!("{line} --plot {file}"));
            assert_refusal(&output, "not a chart");
            assert!(output.stdout.is_empty(), "it is refused before the work");
        }
    }
    assert_eq!(contents(&desk), before);
}

/// A limit on the size of files stands in for a full disk, and its signal for a kill in the middle of a write.
#[test]
#[cfg(unix)]
fn a_write_that_fails_at_its_last_file_or_is_killed_there_changes_nothing() {
    use std::os::unix::process::ExitStatusExt;
    let lore = "Lore. ".repeat(500);
    for line in [
        "import csv a.csv --out new/deep",
        "import csv a.csv --out . --force",
        "import melvor base.json --out melvor",
        "tune ogre.ron wall.ron --vary Ogre.hit_chance --range 80..80 --vary Wall.hitpoints --range 5..5 \
         --win-rate 80 --duration 440 --tolerance 5 --write",
        "new --out new.ron",
        "matrix ogre.ron wall.ron --plot chart.svg",
    ] {
        let desk = desk();
        desk.write("wall.ron", format!("// {lore}\n{WALL}"));
        desk.write("a.csv", format!("name,hp,damage,notes\nImp,5,1,\nOgre,5,1,\nWall,5,1,{lore}\n"));
        desk.write("base.json", include_str!("../../fixtures/import/base.json"));
        let before = contents(&desk);
        assert_refusal(&run_after(&desk, "ulimit -f 1; trap '' XFSZ", line), "nothing was changed");
        assert_eq!(contents(&desk), before, "{line}");

        assert!(run_after(&desk, "ulimit -c 0; ulimit -f 1", line).status.signal().is_some(), "{line}");
        let mut after = contents(&desk);
        after.retain(|path, _| !path.to_string_lossy().contains("/.fightlab-"));
        assert_eq!(after, before, "{line}");
        succeed(&desk, line);
        succeed(&desk, "check .");
    }
}

#[test]
fn files_that_a_kill_left_part_new_do_not_load_until_they_are_imported_again() {
    let desk = Desk::new();
    desk.write("a.csv", "name,hp,damage\nImp,5,1\nOgre,5,1\n");
    succeed(&desk, "import csv a.csv --out out");
    desk.write("out/.fightlab-unfinished", "imp.ron\nogre.ron\n");
    desk.write("b.csv", "name,hp,damage\nBat,5,1\n");
    succeed(&desk, "import csv b.csv --out out");
    assert_refusal(&run(&desk, "matrix out"), "has not finished");
    succeed(&desk, "import csv a.csv --out out --force");
    succeed(&desk, "matrix out");
}
