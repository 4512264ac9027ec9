//! Each command leads with its verdict, and fits on a screen.

use fightlab::content::bundle::{self, CREATURES, SCENARIOS};

use super::Lab;

/// A verdict is a sentence, where a title is not.
#[track_caller]
fn assert_fits(lab: &Lab, line: &str) {
    let text = lab.text(line);
    assert!(
        text.lines().count() <= 40 && text.lines().next().unwrap().ends_with(['.', ':']),
        "{line}:\n{text}"
    );
}

#[test]
fn on_every_bundled_scenario() {
    let lab = Lab::new();
    for scenario in bundle::shelf(SCENARIOS) {
        for command in
            ["sim", "weights --step 1 --time-limit 5", "sweep --vary seed --range 1,2 --time-limit 5"]
        {
            assert_fits(&lab, &format!("{command} {} -n 2", scenario.name));
        }
    }
}

#[test]
fn on_every_bundled_creature() {
    let lab = Lab::new();
    for creature in bundle::shelf(CREATURES) {
        assert_fits(&lab, &format!("sheet {} --against veteran_slayer", creature.name));
    }
}

#[test]
fn on_crowds_and_long_tables_of_which_verbose_has_the_rest() {
    let lab = Lab::new();
    let (heroes, scenarios) = ("hero.ron ".repeat(45), "farm.ron ".repeat(45));
    for line in [
        &format!("sim {heroes} -n 2"),
        &format!("matrix {heroes} -n 2"),
        &format!("check {scenarios}"),
        "matrix --hero knight -n 2 --time-limit 20",
        "sweep hero.ron dummy.ron --vary Dummy.hitpoints --range 1..100 --measure duration",
        "sweep hero.ron dummy.ron --vary Hero.hitpoints --range 1,2 --vary Dummy.hitpoints --range 1..60:1",
    ] {
        assert_fits(&lab, line);
        assert!(lab.text(&format!("{line} --verbose")).lines().count() > 45, "{line}");
    }
    assert_fits(&lab, "tune hero.ron dummy.ron --vary Dummy.hitpoints --duration 45.5 --tolerance 0.1");
}
