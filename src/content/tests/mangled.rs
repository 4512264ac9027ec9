//! Good input, mangled at random: it may load or be refused, but nothing panics.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::generate::pick;
use super::*;
use crate::content::io::bundle;
use crate::content::load::load_fight;
use crate::content::path::numbers;
use crate::content::ron::to_ron;

const DEBRIS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "()",
    "[]",
    ",",
    ":",
    ".",
    "\"",
    "\\",
    "'",
    "r#\"",
    "/*",
    "*/",
    "//",
    "#![",
    "\n",
    "\r",
    "-",
    "0",
    "1e308",
    "-0",
    "0x",
    "NaN",
    "-inf",
    "99999999999999999999999999999999999999999",
    "None",
    "Some(",
    "Some",
    "true",
    "from",
    "from: \"knight\",",
    "version: 1,",
    "é",
    "İ",
    "竜",
    "²",
    "\u{a0}",
    "\u{202e}",
    "\\u{",
    "\0",
];

fn mangle(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..=3) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + pick(&[0, 0, 1, 3, 20], rng));
        let replacement = match rng.random_range(0..4) {
            0 => String::new(),
            1 => text[start..end].repeat(2),
            _ => pick(DEBRIS, rng).to_owned(),
        };
        text.replace_range(start..end, &replacement);
    }
    text
}

#[test]
fn a_mangled_file_is_refused_at_a_place_or_loads_and_can_be_written() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let originals = [bundle::shelf(bundle::CREATURES), bundle::shelf(bundle::SCENARIOS)].concat();
    for _ in 0..3_000 {
        let text = mangle(pick(&originals, &mut rng).text, &mut rng);
        let written = match load_text("a.ron", &text).map(|loaded| loaded.value) {
            Ok(Content::Combatant(combatant)) => to_ron(&*combatant),
            Ok(Content::Scenario(scenario)) => to_ron(&*scenario),
            Err(error) => {
                assert!(error.to_string().contains("--> ") || text.contains('\0'), "{error}\n{text}");
                continue;
            }
        };
        load_text("a.ron", &written).unwrap();
    }
}

#[test]
fn a_mangled_assignment_is_refused_whole_or_leaves_a_fight_that_loads() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let original = load_fight(&["knight", "bog_troll"]).unwrap().value;
    let paths: Vec<_> =
        numbers(&original.teams[1].members[0]).into_iter().filter(|it| it.value != Some(0.0)).collect();
    let paths: Vec<_> =
        paths.iter().map(|numeric| numeric.path.as_str()).chain(["from", "version", "rules", ""]).collect();
    for _ in 0..1_000 {
        let value = pick(&["1", "(1, 2)", "Mud", "None", "knight"], &mut rng);
        let assignment =
            format!("Bog Troll.{}", mangle(&format!("{}={value}", pick(&paths, &mut rng)), &mut rng));
        let mut fight = original.clone();
        match fight.set(&assignment) {
            Ok(_) => assert!(load_text("a.ron", &to_ron(&fight)).is_ok(), "{assignment}"),
            Err(_) => assert_eq!(fight, original, "{assignment}"),
        }
    }
}
