//! Files in the shape of Melvor's, with creatures and gear of our own.

use super::*;
use crate::content::model::{Area, Combatant};
use crate::content::path;
use crate::sim::Plan;

fn creature(import: &ImportResult, stem: &str) -> Combatant {
    files_of(import).load_combatant(&format!("out/creatures/{stem}.ron")).unwrap().value
}

fn assert_fields(value: &dyn bevy_reflect::PartialReflect, expected: &[(&str, &str)]) {
    for (field, text) in expected {
        assert_eq!(path::get(value, field).unwrap(), *text, "{field}");
    }
}

fn player(import: &ImportResult, fields: &str) -> Combatant {
    files_of(import).with("out/me.ron", format!("({fields})")).load_combatant("out/me.ron").unwrap().value
}

#[test]
fn a_monster_comes_with_its_specials_passives_and_loot_in_standard_figures() {
    let expected = [
        ("attack_interval", "2.6"),
        ("levels.hitpoints", "12"),
        ("damage_reduction", "5"),
        ("specials.Slam.damage", "Fixed(23)"),
        ("specials.Slam.gap", "0.35"),
        ("specials.Slam.effects", "[(effect: Stun(turns: 2), chance: 15)]"),
        ("specials.Rake.effects", "[(effect: Bleed(percent: 150))]"),
        // Only 30 of its 60 lie within a roll of 100.
        ("specials.Rake.chance", "30"),
        ("passives.Slick.modifiers", "(ranged_protection: 100)"),
        ("passives.Slick.immune_to", "[Stun, Freeze, Crystallize]"),
        ("drops.loot", "[(name: \"Marsh Reed\", count: (1, 3), weight: 2)]"),
        ("drops.gold", "(4, 9)"),
        ("rulings.reading", "Game"),
        ("incomplete", "[]"),
    ];
    assert_fields(&creature(&game(&[BASE]).unwrap(), "mudlark"), &expected);
}

#[test]
fn what_cannot_be_expressed_is_named_in_the_file_and_in_the_summary() {
    let import = game(&[&BASE.replace("\"isBoss\": true", "\"auraRadius\": 3")]).unwrap();
    let notes = ["the field `auraRadius`", "Moonbeam: the effect `Hex`, a `Moonphase`"];
    assert_eq!(creature(&import, "wisp").incomplete, notes);
    let summary = import.summary();
    for named in notes.into_iter().chain([
        "2 creatures (1 complete)",
        "`doubleLifesteal`",
        "miningGemChance",
        "potions (1)",
    ]) {
        assert!(summary.contains(named), "{named} is not in {summary}");
    }
}

#[test]
fn a_figure_past_our_bounds_is_clamped_and_noted() {
    let mudlark =
        creature(&game(&[&BASE.replace("\"amplitude\": 80", "\"amplitude\": 50000")]).unwrap(), "mudlark");
    assert_fields(&mudlark, &[("specials.Rake.damage", "Normal(10000)")]);
    assert_eq!(mudlark.incomplete, ["a `damage` of 50,000, for which 10,000 stands"]);
}

#[test]
fn a_player_names_gear_food_prayers_and_spells_as_the_game_does() {
    let import = game(&[BASE]).unwrap();
    let fields = r#"rules: MelvorPlayer(), equipment: ["(R) Eeler's Gaff", "Peat Hood"], prayers: ["Steady"],
        food: [(from: "Jellied Eel", count: 4)], spell: "Splat", curse: "Mire""#;
    let expected = [
        ("equipment.0.attack_interval", "2.2"),
        ("equipment.1.modifiers", "(flat_hitpoints: 30, damage_reduction: 4)"),
        ("food.0.heals", "73"),
        ("prayers.0.costs", "[(spends: PrayerPoints, amount: 2, per: EnemyAttack)]"),
        ("spell.costs", "[(spends: Rune(\"Mud\"), amount: 2)]"),
        ("curse.triggers.0.effects.0.effect.turns", "3"),
    ];
    assert_fields(&player(&import, fields), &expected);
}

#[test]
fn a_robe_raises_the_min_hit_of_its_own_kind_of_spell_only() {
    let import = game(&[BASE]).unwrap();
    let min_hit = |spell: &str| {
        let mage = player(
            &import,
            &format!(r#"rules: MelvorPlayer(style: Magic), equipment: ["Peat Hood"], spell: "{spell}""#),
        );
        let plan = Plan::new(&crate::content::model::Scenario::versus(vec![mage, creature(&import, "wisp")]))
            .unwrap();
        plan.blueprints[plan.fighters[0].blueprint].sheet(&plan, &mut ()).min_hit
    };
    assert_eq!([min_hit("Splat"), min_hit("Spark")], [16, 1]);
}

#[test]
fn an_areas_effect_is_its_modifiers_times_its_magnitude() {
    let area = files_of(&game(&[BASE]).unwrap()).load_as::<Area>("out/areas/fen.ron", "areas").unwrap().value;
    assert_eq!((area.visitors.modifiers.accuracy, area.requires), (-25.0, vec!["Peat Hood".to_owned()]));
}

#[test]
fn a_dungeon_takes_the_starter_or_whoever_is_named_before_it() {
    let files = files_of(&game(&[BASE]).unwrap());
    let names = |fight: &[&str]| {
        let scenario = files.load_fight(fight).unwrap().value;
        scenario.roster().into_iter().map(|member| (member.name, member.wave)).collect::<Vec<_>>()
    };
    let with = |player: &str| {
        [(player, 0), ("Mudlark 1", 0), ("Mudlark 2", 1)].map(|(name, wave)| (name.to_owned(), wave))
    };
    assert_eq!(names(&["out/dungeons/the_sump.ron"]), with("Player"));
    assert_eq!(names(&["knight", "out/dungeons/the_sump.ron"]), with("Knight"));
    assert!(files.load_fight(&["knight", "swamp_ambush"]).unwrap_err().summary().contains("stand_in"));
}

#[test]
fn an_expansion_modifies_earlier_entries_in_either_order() {
    let import = game(&[EXPANSION, BASE]).unwrap();
    assert_eq!(Ok(&import), game(&[BASE, EXPANSION]).as_ref());
    let expected = [
        ("levels", "(hitpoints: 15, attack: 11, strength: 11, defence: 6)"),
        ("bonuses.stab", "16"),
        ("damage_reduction", "0"),
        ("specials.0.chance", "60"),
        ("specials.1.chance", "5"),
        ("drops.loot.1.name", "\"Jellied Eel\""),
        ("drops.gold", "(4, 20)"),
    ];
    assert_fields(&creature(&import, "mudlark"), &expected);
    assert_fields(
        &creature(&import, "mudlark_elder"),
        &[("name", "\"Mudlark (Elder)\""), ("specials.Rake.chance", "35"), ("barrier", "20")],
    );
    let wearer = player(&import, r#"rules: MelvorPlayer(), equipment: ["Peat Hood"]"#);
    assert_eq!(wearer.equipment[0].modifiers.flat_hitpoints, 50.0);
    let dungeon = files_of(&import).load_fight(&["out/dungeons/the_sump.ron"]).unwrap().value;
    assert_fields(&dungeon, &[("teams.1.waves.1.members.0.barrier", "20")]);
}

#[test]
fn a_missing_companion_is_named() {
    assert!(game(&[EXPANSION]).unwrap_err().to_string().contains("`melvorDemo.json` is missing"));
    assert!(game(&[BASE]).unwrap().warnings[0].contains("`melvorFull.json` is missing"));
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let wrong_type = BASE.replace("\"Hitpoints\": 12", "\"Hitpoints\": \"12\"");
    let cases: [(&[&str], &str); 4] = [
        (&[&BASE[..500]], "it is not JSON"),
        (&["[1, 2]"], "not one of Melvor's data files"),
        (&[BASE, BASE], "give each file once"),
        (&[&wrong_type], "in `melvorD:Mudlark`, `Hitpoints` must be a number"),
    ];
    for (texts, expected) in cases {
        let error = game(texts).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn effects_that_hold_each_other_end_in_a_note() {
    let circle = r#""combatEffects": [{"effectID": "melvorD:Mired", "appliesWhen": "PreAttack"}], "modifiers": {"evasion": -12}"#;
    let import = game(&[&BASE.replace(r#""modifiers": {"evasion": -12}"#, circle)]).unwrap();
    assert!(import.shelf("curses").next().unwrap().incomplete[0].contains("past the limits"));
}
