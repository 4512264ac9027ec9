//! Seeded damage to good files: an import either refuses, or gives files that load.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;

fn assert_loads(import: &ImportResult) {
    let files = files_of(import);
    for file in import.files.iter().filter(|file| [CREATURES, "dungeons"].contains(&file.shelf)) {
        assert!(file.path.components().all(|part| matches!(part, std::path::Component::Normal(_))));
        if let Err(error) = files.load(&format!("out/{}", file.path.display())) {
            panic!("{error}\n{}", file.text);
        }
    }
}

/// Replaces a random part of `value`.
fn damage(value: &mut Value, dice: &mut Xoshiro256PlusPlus) {
    let mut parts: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !parts.is_empty() && dice.random_range(0..12) > 0 {
        return damage(parts.swap_remove(dice.random_range(0..parts.len())), dice);
    }
    let odd = match value {
        Value::Number(_) => json!([0, -1, 0.5, 1e308, -1e308, u64::MAX, null, "7"]),
        Value::String(_) => {
            json!(["", "../..", "melvorD:Mired", "melvorD:Nobody", "x:y", "é\u{1b}\n\"", "random", 3])
        }
        _ => json!([null, [], {}, true, [[]], [{}], {"add": [1], "remove": ["a"]}, {"add": {"evasion": []}}]),
    };
    *value = odd[dice.random_range(0..8)].clone();
}

#[test]
fn no_damage_to_game_data_panics_or_gives_a_file_that_does_not_load() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut imported = 0;
    for _ in 0..300 {
        let mut files: [Value; 2] = [BASE, EXPANSION].map(|text| serde_json::from_str(text).unwrap());
        damage(&mut files[0]["data"], &mut dice);
        damage(&mut files[1], &mut dice);
        if let Ok(import) = game(&[&files[0].to_string(), &files[1].to_string()]) {
            assert_loads(&import);
            imported += 1;
        }
    }
    assert!(imported > 10, "only {imported} damaged files got as far as being written");
}

#[test]
fn no_damage_to_a_sheet_panics_or_gives_a_file_that_does_not_load() {
    let scraps = [
        "\"", ",", ";", "\n", "%", "-", ".", "(", ")", "é", "İ", "\0", "1e999", "None", "\\", "rules", " ms",
    ];
    let troll = crate::content::load::load_combatant("bog_troll").unwrap().value;
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut imported = 0;
    for good in [BESTIARY.to_owned(), to_csv([&troll])].iter().cycle().take(300) {
        let mut bytes = good.clone().into_bytes();
        for _ in 0..dice.random_range(1..3) {
            let at = dice.random_range(0..bytes.len());
            let end = (at + dice.random_range(0..3)).min(bytes.len());
            bytes.splice(at..end, scraps[dice.random_range(0..scraps.len())].bytes());
        }
        if let Ok(import) = sheet(bytes) {
            assert_loads(&import);
            imported += 1;
        }
    }
    assert!(imported > 10, "only {imported} damaged sheets got as far as being written");
}
