//! `from`: where it looks, how overrides merge, and what it refuses.

use super::*;
use crate::content::load::load_fight;
use crate::content::path::get;
use crate::content::ron::to_ron;

const BASE: &str = r#"(
    name: "Base", hitpoints: 10, rules: Plain(damage: (1, 2), hit_chance: 50),
    resistances: {"Fire": 10, "Ice": 20, "Acid": 30}, reflect: (percent: 5, cooldown: 9), respawn: 3,
    food: [(heals: 1), (heals: 2)], auto_eat: (threshold: 10, limit: 20),
)"#;

fn overriding(fields: &str, path: &str) -> String {
    let files = files(&[("base.ron", BASE)]);
    get(&as_combatant(files.load_text("a.ron", &format!("({fields}, from: \"base\")"))), path).unwrap()
}

#[test]
fn an_override_merges_into_its_base() {
    assert_eq!(overriding("reflect: (percent: 6)", "reflect"), "(percent: 6, cooldown: 9)");
    assert_eq!(overriding("rules: Plain(hit_chance: 60)", "rules"), "Plain(damage: (1, 2), hit_chance: 60)");
    assert_eq!(overriding("rules: Mud(strength: 3)", "rules"), "Mud(strength: 3)");
    assert_eq!(
        overriding(r#"resistances: {"FIRE": 1, "acid": None}"#, "resistances"),
        r#"{"Fire": 1, "Ice": 20}"#
    );
    assert_eq!(overriding("food: (heals: 3)", "food"), "[(heals: 3)]");
    assert_eq!(overriding("respawn: None", "respawn"), "None");
    assert_eq!(overriding("auto_eat: (limit: 30, tier: 2)", "auto_eat"), "(tier: 2, limit: 30)");
}

#[test]
fn a_name_is_looked_for_nearby_before_in_the_bundle() {
    let places = ["fights/bog_troll.ron", "fights/creatures/bog_troll.ron", "creatures/bog_troll.ron"];
    for first in 0..=places.len() {
        let add = |files: Files, place: &&str| files.with(place, format!("(name: {place:?}, {BASICS})"));
        let files = places[first..].iter().fold(Files::none(), add);
        let found = as_combatant(files.load_text("fights/a.ron", "(from: \"Bog Troll\")"));
        assert_eq!(found.name, *places.get(first).unwrap_or(&"Bog Troll"));
        assert_eq!(found.from.as_deref(), Some("Bog Troll"));
    }
}

#[test]
fn a_file_can_start_from_the_bundled_creature_of_its_own_name() {
    let knight = as_combatant(load_text("knight.ron", "(from: \"knight.ron\", hitpoints: 7)"));
    assert_eq!((knight.name.as_str(), knight.hitpoints), ("Knight", Some(7)));
}

#[test]
fn a_field_looks_on_its_own_shelf() {
    let files = files(&[("prayers/calm.ron", "(from: \"quiet\")"), ("prayers/quiet.ron", "(decoy: true)")]);
    let monk = as_combatant(files.load_text("monk.ron", &format!("({BASICS}, prayers: [\"calm\"])")));
    assert!(monk.prayers[0].decoy);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    assert_says(refusal("(from: \"bog_trol\")"), "did you mean the bundled `bog_troll`?");
    assert_says(files(&[("wyrm.ron", BASE)]).load("wirm.ron").unwrap_err(), "did you mean `wyrm.ron`?");
    assert_says(Files::none().load("knight.ron").unwrap_err(), "the bundled `knight`");
}

#[test]
fn a_fault_in_a_base_is_shown_there_and_both_files_are_worth_watching() {
    let error =
        files(&[("a.ron", "(from: \"b\")"), ("b.ron", "\n(hitpoints: 0)")]).load("a.ron").unwrap_err();
    assert_says(&error, "--> b.ron:2:13");
    assert_says(&error, "`from` at a.ron:1:8");
    assert_eq!(error.files().len(), 2);
}

#[test]
fn a_cycle_is_refused_with_its_files() {
    let files =
        files(&[("a.ron", "(from: \"b\")"), ("b.ron", "(from: \"./a.ron\")"), ("c.ron", "(from: \"c\")")]);
    assert_says(files.load("a.ron").unwrap_err(), "cycle: b.ron -> ./a.ron -> b.ron");
    assert_says(files.load("c.ron").unwrap_err(), "cycle");
}

#[test]
fn a_chain_may_be_64_long_and_no_longer() {
    let link = |files: Files, n: usize| files.with(format!("{n}.ron"), format!("(from: \"{}\")", n - 1));
    let files = (1..=65).fold(files(&[("0.ron", BASE)]), link);
    assert_eq!(as_combatant(files.load("64.ron")).name, "Base");
    assert_says(files.load("65.ron").unwrap_err(), "at most 64 files");
    assert_says(files.load_fight(&["40.ron", "65.ron"]).unwrap_err(), "at most 64 files");
}

#[test]
fn a_tree_that_multiplies_is_refused() {
    let perk = format!("(incomplete: [{}])", format!("\"{}\",", "x".repeat(1000)).repeat(100));
    let holder = format!("({BASICS}, passives: [{}])", "\"perk\",".repeat(100));
    let fight = format!("(teams: [(members: [{}]), (members: \"knight\")])", "\"holder\",".repeat(1000));
    let files = files(&[("perk.ron", &perk), ("holder.ron", &holder), ("fight.ron", &fight)]);
    assert!(files.load("holder.ron").is_ok());
    assert_says(files.load("fight.ron").unwrap_err(), "256 MiB");
}

#[test]
fn a_fight_is_one_scenario_or_several_combatants() {
    assert_eq!(load_fight(&["knight", "Bog Troll", "trooper"]).unwrap().value.teams.len(), 3);
    assert_eq!(load_fight(&["swamp-ambush"]).unwrap().value.headcount(), 7);
    assert_says(load_fight(&["knight"]).unwrap_err(), "nobody to fight");
    assert_says(load_fight(&["knight", "swamp_ambush"]).unwrap_err(), "is a scenario");
}

#[test]
fn a_written_scenario_needs_no_other_file() {
    let text = to_ron(&load_fight(&["swamp_ambush"]).unwrap().value);
    assert!(!text.contains("from"), "{text}");
    assert_eq!(
        get(&scenario(&text), "teams.Swamp.members.Old Troll.specials.Flurry.damage").unwrap(),
        "Normal(50)"
    );
}
