//! Every way in which RON can spell a value: in a file, after `--set`, and through a save.

use fightlab::content::{Combatant, Files, Loaded, path};

/// A field, a spelling of its value, and the plainest one.
const SPELLINGS: &[(&str, &str, &str)] = &[
    ("hitpoints", "0b1010", "10"),
    ("hitpoints", "0o12", "10"),
    ("hitpoints", "+0xA", "10"),
    ("hitpoints", "1_0", "10"),
    ("hitpoints", "10u32", "10"),
    ("hitpoints", "0x0A_i128", "10"),
    ("hitpoints", "1e1", "10"),
    ("hitpoints", "10.", "10"),
    ("hitpoints", "10f64", "10"),
    ("hitpoints", r"b'\n'", "10"),
    ("hitpoints", "Some( /* a /* b */ */ 10, )", "10"),
    ("attack_interval", "1.5f32", "1.5"),
    ("attack_interval", "0.1f32", "0.1"),
    ("attack_interval", ".5", "0.5"),
    ("attack_interval", "2_5E-1", "2.5"),
    ("resistances", "{'X': -0x10, r\"Ice\": -0b11i8,}", "{\"Ice\": -3, \"X\": -16}"),
    ("element", r##"r#"a "b" \n"#"##, r#""a \"b\" \\n""#),
    ("element", "r#########\"Fire\"#########", "\"Fire\""),
    ("element", r#""\x41\u{e9}\xC3\xA9\xE9\'""#, "\"Aééé'\""),
    ("element", "\"Fi\\\n    re\"", "\"Fire\""),
    ("element", r"'\u{706b}'", "\"火\""),
    ("element", "Some(\"Fire\")", "\"Fire\""),
    ("targeting", "r#Weakest", "Weakest"),
    ("reflect", "Some(Reflection(r#percent: 20,))", "(percent: 20)"),
    ("spell", "Some(Perk(name: 'Z'))", "(name: \"Z\")"),
    ("drops", "(gold: 1..=0x10)", "(gold: (1, 16))"),
];

fn load(text: &str) -> Loaded<Combatant> {
    Files::none().with("imp.ron", text).load_combatant("imp.ron").unwrap()
}

fn file(field: &str, value: &str) -> String {
    let hitpoints = if field == "hitpoints" { "" } else { "r#hitpoints: 0b1, " };
    format!(
        "#![enable(\n    implicit_some,\n)]\n({hitpoints}{field}: {value}, rules: Plain(damage: 0o1..=0o7))"
    )
}

#[test]
fn each_spelling_gives_its_value_in_a_file_and_after_set() {
    for (field, spelling, plain) in SPELLINGS {
        assert_eq!(path::get(&load(&file(field, spelling)).value, field).unwrap(), *plain, "{spelling}");
        let mut imp = load(&file("count", "1")).value;
        path::set(&mut imp, field, spelling).unwrap();
        assert_eq!(path::get(&imp, field).unwrap(), *plain, "{spelling}");
    }
}

#[test]
fn a_save_keeps_the_spelling_of_what_it_does_not_change() {
    for (field, spelling, _) in SPELLINGS {
        let Loaded { mut value, sources, .. } = load(&file(field, spelling));
        path::set(&mut value, "damage.1", "9").unwrap();
        let saved = Files::none().updated_text(&sources[0], &value).unwrap();
        assert_eq!(saved, file(field, spelling).replace("0o7", "9"));
    }
}

#[test]
fn a_bare_name_stays_text_though_it_reads_as_ron() {
    for name in ["Troll (big)", "Some(one)", "10u32", "r#a", "O'Neil", "'Ogre'"] {
        let mut imp = load(&file("count", "1")).value;
        path::set(&mut imp, "name", name).unwrap();
        assert_eq!(imp.name, name);
    }
}

#[test]
fn what_no_field_can_hold_is_refused_by_name() {
    for (field, value, expected) in [
        ("drops", "(gold: 1..5)", "expected a range `(low, high)` for `gold`, found `1..5`"),
        ("element", "b\"Fire\"", "expected text for `element`"),
        ("element", "'Fire'", "single quotes"),
        ("hitpoints", "300u8", "`300u8` is not a number"),
        ("hitpoints", "0b12", "`0b12` is not a number"),
        ("hitpoints", "inff32", "finite"),
        ("reflect", "(5, flat: 1)", "expected a field's name"),
        ("reflect", "(flat: 1, percent)", "expected `:` and a value"),
    ] {
        let error = Files::none().load_text("imp.ron", &file(field, value)).unwrap_err();
        assert!(error.summary().contains(expected), "{error}");
    }
}
