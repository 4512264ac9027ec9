//! Figures computed by Melvor Idle's own code. The fixture says how.

use fightlab::analysis::sheet::SheetReport;
use fightlab::sim::{Batch, Detail, EventKind, FightState, Who};
use serde::Deserialize;
use serde_json::Value;

use crate::support::{Setup, duel};

const PLAYER: Who = Who(0);
const MONSTER: Who = Who(1);

#[derive(Deserialize)]
struct Vectors {
    monsters: Vec<Character>,
    players: Vec<Character>,
    float_edges: Vec<Character>,
    farms: Vec<Farm>,
    trace: Vec<(String, i64)>,
}

#[derive(Deserialize)]
struct Character {
    name: String,
    build: String,
    /// Some of the keys of `sheet --json`.
    sheet: Value,
    versus: Option<Versus>,
}

#[derive(Deserialize)]
struct Versus {
    monster: String,
    game_mode: String,
    hit_chance: f64,
    monster_hit_chance: f64,
    max_hit: i64,
    wiki: Defence,
    game: Defence,
}

#[derive(Deserialize)]
struct Defence {
    damage_reduction: f64,
    monster_max_hit: i64,
}

#[derive(Deserialize)]
struct Farm {
    player: Character,
    monster: Character,
    hit_chance: f64,
    monster_hit_chance: f64,
    kills: f64,
    seconds_per_kill: f64,
    seconds_sd: f64,
    damage_per_kill: f64,
    food_per_kill: f64,
}

impl Farm {
    fn setup(&self) -> Setup {
        duel(&self.player.build, &format!("{}, respawn: 3", self.monster.build))
    }
}

fn vectors() -> Vectors {
    serde_json::from_str(include_str!("../../fixtures/melvor-vectors.json")).unwrap()
}

#[track_caller]
fn assert_includes(found: &Value, expected: &Value, path: &str) {
    match expected.as_object() {
        Some(figures) => {
            figures
                .iter()
                .for_each(|(key, figure)| assert_includes(&found[key], figure, &format!("{path}.{key}")));
        }
        None => assert_eq!(found.as_f64(), Some(expected.as_f64().unwrap()), "{path}"),
    }
}

#[track_caller]
fn assert_sheets<'a>(characters: impl IntoIterator<Item = &'a Character>, count: usize) {
    let mut seen = 0;
    for character in characters {
        for reading in ["reading: Wiki", "reading: Game"] {
            let sheet =
                SheetReport::of(&duel(&character.build, "dummy").rulings(reading).plan(), PLAYER, None);
            assert_includes(&serde_json::to_value(sheet).unwrap(), &character.sheet, &character.name);
        }
        seen += 1;
    }
    assert_eq!(seen, count);
}

/// A sheet gives chances as fractions, and that division may cost the last bit.
#[track_caller]
fn assert_chance(fraction: f64, percent: f64, name: &str) {
    assert!((fraction * 100.0 - percent).abs() < 1e-12, "{name}: {fraction} is not {percent}%");
}

#[test]
fn every_monsters_sheet_is_the_games() {
    assert_sheets(&vectors().monsters, 14);
}

#[test]
fn every_players_sheet_is_the_games() {
    assert_sheets(&vectors().players, 10);
}

#[test]
fn sheets_follow_the_games_floats_where_exact_arithmetic_gives_more() {
    assert_sheets(&vectors().float_edges, 8);
}

#[test]
fn every_match_up_is_the_games_under_both_readings() {
    for Character { name, build, versus, .. } in vectors().players {
        let versus = versus.unwrap();
        for (reading, defence) in [("Wiki", &versus.wiki), ("Game", &versus.game)] {
            let rulings = format!("reading: {reading}, game_mode: {}", versus.game_mode);
            let plan = duel(&build, &versus.monster).rulings(&rulings).plan();
            let found = SheetReport::of(&plan, PLAYER, Some(MONSTER)).against.unwrap();
            assert_chance(found.dealt.hit_chance, versus.hit_chance, &name);
            assert_chance(found.taken.hit_chance, versus.monster_hit_chance, &name);
            assert_eq!(
                (found.dealt.max_hit, found.taken.damage_reduction, found.taken.max_hit),
                (versus.max_hit, defence.damage_reduction, defence.monster_max_hit),
                "{name}, {reading}"
            );
        }
    }
}

#[test]
fn attacks_come_on_the_games_ticks_less_the_wait_for_the_first_monster() {
    let Vectors { farms, trace, .. } = vectors();
    let expected: Vec<_> = trace.iter().map(|(what, tick)| (what.as_str(), tick * 50 - 3_000)).collect();
    let fight = farms[0].setup().play(7.2);
    let found = fight.events.iter().filter_map(|event| match event.kind {
        EventKind::Arrive { who: MONSTER, .. } => Some(("spawn", event.time.0)),
        EventKind::Hit { attacker, .. } | EventKind::Miss { attacker, .. } => {
            Some((if attacker == PLAYER { "player" } else { "monster" }, event.time.0))
        }
        _ => None,
    });
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn the_farms_have_the_games_sheets_and_hit_chances() {
    let farms = vectors().farms;
    assert_sheets(farms.iter().flat_map(|farm| [&farm.player, &farm.monster]), 4);
    for farm in &farms {
        let found = SheetReport::of(&farm.setup().plan(), PLAYER, Some(MONSTER)).against.unwrap();
        assert_chance(found.dealt.hit_chance, farm.hit_chance, &farm.player.name);
        assert_chance(found.taken.hit_chance, farm.monster_hit_chance, &farm.monster.name);
    }
}

/// The seconds, the damage taken and the food from each kill to the next.
fn costs_of_kills(fight: &FightState) -> Vec<[f64; 3]> {
    let (mut damage, mut food, mut totals) = (0, 0, Vec::new());
    for event in fight.events() {
        match event.kind {
            EventKind::Hit { target: PLAYER, harm, .. } => damage += harm.damage,
            EventKind::Eat { pieces, .. } => food += pieces,
            EventKind::Death { who: MONSTER, .. } => {
                totals.push([event.time.seconds(), damage as f64, food as f64])
            }
            _ => {}
        }
    }
    totals.windows(2).map(|pair| [0, 1, 2].map(|figure| pair[1][figure] - pair[0][figure])).collect()
}

fn assert_farm(farm: &Farm, fights: u64) {
    // The same number from each fight: all that fit in the time limit would favour quick kills.
    const KILLS: usize = 25;
    let limit = format!("time_limit: {}", (farm.seconds_per_kill * (KILLS + 8) as f64).round());
    let plan = farm.setup().rulings("reading: Game").with(&limit).plan();
    let (mut batch, mut kills) = (Batch::new(plan, 20), Vec::new());
    batch.listen(Detail::Events);
    batch.play(0, 0..fights, |fight| {
        assert_eq!(fight.tally(PLAYER).deaths, 0);
        kills.extend_from_slice(&costs_of_kills(fight)[..KILLS]);
    });
    let count = kills.len() as f64;
    let games =
        [("seconds", farm.seconds_per_kill), ("damage", farm.damage_per_kill), ("food", farm.food_per_kill)];
    for (figure, (name, expected)) in games.into_iter().enumerate() {
        let mean = kills.iter().map(|kill| kill[figure]).sum::<f64>() / count;
        let sd = (kills.iter().map(|kill| (kill[figure] - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
        let error = sd * (1.0 / count + 1.0 / farm.kills).sqrt();
        println!("{name} a kill: {mean:.3} against {expected} ± {error:.3}");
        assert!((mean - expected).abs() < 4.0 * error, "{name} a kill");
        if name == "seconds" {
            // The standard error of a deviation is about that of the mean, or less.
            assert!((sd - farm.seconds_sd).abs() < 4.0 * error, "kills vary by {sd} s");
        }
    }
}

#[test]
fn farming_moss_giants_costs_the_time_damage_and_food_that_it_does_in_the_game() {
    assert_farm(&vectors().farms[0], 400);
}

#[test]
fn farming_malcs_with_its_multi_hits_costs_what_it_does_in_the_game() {
    assert_farm(&vectors().farms[1], 60);
}
