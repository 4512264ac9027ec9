//! Melvor Idle's own data files, which are not ours to keep. To run these:
//!
//! `FIGHTLAB_MELVOR_DATA=folder cargo test --test main -- --ignored`

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use fightlab::analysis::sheet::SheetReport;
use fightlab::content::bundle::file_stem;
use fightlab::content::import::{self, ImportResult, Input};
use fightlab::content::{Area, Combatant, Files, Scenario, path};
use fightlab::sim::{Batch, Detail, Fight, Plan, Who};
use serde_json::Value;

use crate::program::Desk;

const PLAYER: Who = Who(0);
const MONSTER: Who = Who(1);

fn data_files() -> [PathBuf; 2] {
    let folder = std::env::var_os("FIGHTLAB_MELVOR_DATA").expect("FIGHTLAB_MELVOR_DATA names no folder");
    ["melvorFull.json", "melvorDemo.json"].map(|file| std::path::absolute(&folder).unwrap().join(file))
}

static GAME: LazyLock<(ImportResult, Files)> = LazyLock::new(|| {
    let import =
        import::melvor(&data_files().map(|path| Input::read(&Files::disk(), &path).unwrap())).unwrap();
    let mut files = Files::none();
    import.insert_into(&mut files, Path::new(""));
    (import, files)
});

fn load(path: &str) -> Combatant {
    GAME.1.load_combatant(path).unwrap().value
}

fn monster(name: &str) -> Combatant {
    load(&format!("creatures/{}.ron", file_stem(name)))
}

fn player(text: &str) -> Combatant {
    GAME.1.clone().with("me.ron", text).load_combatant("me.ron").unwrap().value
}

fn plan(player: Combatant, monster: Combatant, settings: &[String]) -> Arc<Plan> {
    let mut scenario = Scenario::versus(vec![player, monster]);
    scenario.set_all(settings).unwrap();
    Arc::new(Plan::new(&scenario).unwrap())
}

fn vectors(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../fixtures/melvor-vectors.json")).unwrap();
    all[kind].as_array().unwrap().clone()
}

#[track_caller]
fn assert_figures(found: &Value, expected: &Value, path: &str) {
    match expected.as_object() {
        Some(all) => {
            all.iter().for_each(|(key, it)| assert_figures(&found[key], it, &format!("{path}.{key}")))
        }
        None => assert_eq!(found.as_f64(), Some(expected.as_f64().unwrap()), "{path}"),
    }
}

#[test]
#[ignore = "needs the game's data"]
fn at_least_95_percent_of_the_172_monsters_are_complete() {
    let monsters: Vec<_> = GAME.0.shelf("creatures").collect();
    let complete = monsters.iter().filter(|file| file.incomplete.is_empty()).count();
    assert!(monsters.len() == 172 && complete * 100 >= 172 * 95, "{}", GAME.0.summary());
}

#[test]
#[ignore = "needs the game's data"]
fn each_monster_of_the_vectors_has_the_games_figures() {
    let monsters = vectors("monsters");
    assert_eq!(monsters.len(), 14);
    for vector in monsters {
        let name = vector["name"].as_str().unwrap();
        let sheet = SheetReport::of(&plan(load("player.ron"), monster(name), &[]), MONSTER, None);
        assert_figures(&serde_json::to_value(sheet).unwrap(), &vector["sheet"], name);
    }
}

#[test]
#[ignore = "needs the game's data"]
fn each_player_of_the_vectors_has_the_games_figures_from_gear_by_name() {
    let files: Vec<_> =
        include_str!("../../fixtures/import/vector-players.txt").split("\n\n").skip(1).collect();
    let players = vectors("players");
    assert_eq!((files.len(), players.len()), (10, 10));
    for (text, vector) in files.into_iter().zip(players) {
        let (name, versus) = (vector["name"].as_str().unwrap(), &vector["versus"]);
        let opponent = monster(name.split_once(" against ").unwrap().1);
        for reading in ["wiki", "game"] {
            let mode = versus["game_mode"].as_str().unwrap();
            let rulings = [format!("rulings=(reading: {reading}, game_mode: {mode})")];
            let sheet =
                SheetReport::of(&plan(player(text), opponent.clone(), &rulings), PLAYER, Some(MONSTER));
            assert_figures(&serde_json::to_value(&sheet).unwrap(), &vector["sheet"], name);

            let (found, defence) = (sheet.against.unwrap(), &versus[reading]);
            for (found, expected) in [
                (found.dealt.hit_chance * 100.0, &versus["hit_chance"]),
                (found.taken.hit_chance * 100.0, &versus["monster_hit_chance"]),
                (found.dealt.max_hit as f64, &versus["max_hit"]),
                (found.taken.max_hit as f64, &defence["monster_max_hit"]),
                (found.taken.damage_reduction, &defence["damage_reduction"]),
            ] {
                assert!(
                    (found - expected.as_f64().unwrap()).abs() < 1e-9,
                    "{name}, {reading}: {found} is not {expected}"
                );
            }
        }
    }
}

/// The figures are those of the game's descriptions and of its wiki.
#[test]
#[ignore = "needs the game's data"]
fn specials_passives_and_areas_have_the_games_figures() {
    let malcs = "Malcs, the Guardian of Melvor";
    for (name, field, expected) in [
        (
            malcs,
            "specials.Razor-Sharp Claws",
            r#"(name: "Razor-Sharp Claws", chance: 70, hits: 2, damage: Fixed(520))"#,
        ),
        (malcs, "specials.Dragonbreath.hits", "30"),
        (malcs, "specials.Dragonbreath.gap", "0.1"),
        (malcs, "specials.Dragonbreath.damage", "Fixed(60)"),
        ("Black Dragon", "specials.0.chance", "40"),
        ("Green Dragon", "specials.0.chance", "10"),
        ("Green Dragon", "specials.0.cannot_miss", "true"),
        ("Green Dragon", "specials.0.effects", "[(effect: Burn, chance: 25)]"),
        ("Spiked Red Claw", "passives.Spiked Armour.modifiers.reflect", "20"),
        ("Griffin", "triggers.0.effects.0.effect.triggers.0.when", "Turns(5)"),
    ] {
        assert_eq!(path::get(&monster(name), field).unwrap(), expected, "{name}: {field}");
    }
    for (area, field, expected) in [
        ("perilous_peaks", "visitors.modifiers", "(evasion: -60)"),
        ("arid_plains", "visitors.modifiers", "(auto_eat_efficiency: -30)"),
        ("toxic_swamps", "residents.triggers", "[(when: Hit, effects: [(effect: Poison)])]"),
    ] {
        let area: Area = GAME.1.load_as(&format!("areas/{area}.ron"), "areas").unwrap().value;
        assert_eq!(path::get(&area, field).unwrap(), expected);
    }
}

#[test]
#[ignore = "needs the game's data"]
fn every_monster_hurts_a_player_and_is_hurt_by_one() {
    let styles = ["Slash", "Accurate", "Magic"].map(|style| {
        player(&format!(
            "(hitpoints: 1000000, attack_interval: 2, accuracy: 1000000, evasion: (melee: 1, ranged: 1, magic: 1),
              rules: MelvorPlayer(style: {style}, spell_max_hit: 20))"
        ))
    });
    for file in GAME.0.shelf("creatures") {
        // It comes back, so that the weakest too gets its turn.
        let monster = load(file.path.to_str().unwrap());
        let (mut dealt, mut taken) = (0, 0);
        for player in &styles {
            let settings = ["time_limit=90".to_owned(), "teams.1.members.0.respawn=3".to_owned()];
            let mut fight =
                Fight::new(plan(player.clone(), monster.clone(), &settings), 0, 0, Detail::Totals);
            fight.finish();
            dealt += fight.state().tally(MONSTER).damage_dealt;
            taken += fight.state().tally(MONSTER).damage_taken;
        }
        assert!(dealt > 0 && taken > 0, "{} dealt {dealt} and took {taken}", file.name);
    }
}

#[test]
#[ignore = "needs the game's data"]
fn every_dungeon_is_played_to_a_result() {
    assert_eq!(GAME.0.shelf("dungeons").count(), 17);
    for file in GAME.0.shelf("dungeons") {
        let scenario = GAME.1.load_fight(&[file.path.to_str().unwrap()]).unwrap().value;
        let mut fight = Fight::new(Arc::new(Plan::new(&scenario).unwrap()), 0, 0, Detail::Totals);
        fight.finish();
        assert!(
            fight.outcome().is_some()
                && fight.state().tally(MONSTER).attacks + fight.state().tally(PLAYER).attacks > 0
        );
    }
}

#[test]
#[ignore = "needs the game's data"]
fn the_commands_take_a_player_from_the_download_to_a_ranking() {
    let desk = Desk::new();
    let [full, demo] = data_files().map(|path| path.display().to_string());
    desk.assert_refuses(&["import", "melvor", &full, "--out", "m"], "`melvorDemo.json` is missing");
    assert!(desk.run(&["import", "melvor", &demo, &full, "--out", "m"]).contains("172 creatures"));
    assert!(GAME.0.files.iter().all(|file| desk.read(&format!("m/{}", file.path.display())) == file.text));
    let ranking = desk.run(&[
        "matrix",
        "--hero",
        "m/player.ron",
        "m/creatures",
        "-n",
        "2",
        "--time-limit",
        "20",
        "--csv",
    ]);
    assert_eq!(ranking.lines().count(), 1 + 172, "{ranking}");
}

#[test]
#[ignore = "needs the game's data"]
fn an_hour_against_each_monster_with_specials_gives_the_games_totals() {
    const HOURS: u64 = 16;
    let sturdy = player(
        "(attack_interval: 2.4, modifiers: (flat_hitpoints: 4010), damage_reduction: 40,
          food: [(heals: 480)], auto_eat: (tier: 3), rulings: (reading: Game),
          rules: MelvorPlayer(style: Slash,
            levels: (hitpoints: 99, attack: 99, strength: 99, defence: 99, ranged: 99, magic: 99),
            bonuses: (slash: 250, melee_strength: 200, melee_defence: 150, ranged_defence: 150, magic_defence: 150)))",
    );
    let all: Value = serde_json::from_str(include_str!("../../fixtures/melvor-specials.json")).unwrap();
    for expected in all["monsters"].as_array().unwrap() {
        let id = expected["id"].as_str().unwrap();
        let file =
            GAME.0.shelf("creatures").find(|file| file.text.starts_with(&format!("// {id} "))).unwrap();
        let settings = ["time_limit=3600".to_owned(), "teams.1.members.0.respawn=3".to_owned()];
        let mut sums = [0; 5];
        Batch::new(plan(sturdy.clone(), load(file.path.to_str().unwrap()), &settings), 16).play(
            0,
            0..HOURS,
            |fight| {
                let (own, theirs) = (fight.tally(PLAYER), fight.tally(MONSTER));
                let totals = [own.damage_taken, own.kills, own.food_eaten, theirs.attacks, own.attacks];
                sums = std::array::from_fn(|place| sums[place] + totals[place]);
            },
        );
        for (key, sum) in
            ["damage_taken", "kills", "food_eaten", "attacks", "player_attacks"].into_iter().zip(sums)
        {
            let [mean, deviation] = [0, 1].map(|place| expected[key][place].as_f64().unwrap());
            let error = deviation * (1.0 / HOURS as f64 + 1.0 / expected["runs"].as_f64().unwrap()).sqrt();
            let found = sum as f64 / HOURS as f64;
            // The game's hour may end a turn sooner or later than ours.
            assert!(
                (found - mean).abs() <= 4.0 * error + 1.0,
                "{id}, {key}: {found}, where the game has {mean}"
            );
        }
    }
}
