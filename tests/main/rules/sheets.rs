//! A sheet says what the fight does.

use fightlab::analysis::sheet::{MatchUp, SheetReport};
use fightlab::sim::Who;

use crate::program::json;
use crate::support::duel;

fn dealt(attacker: &str, target: &str) -> MatchUp {
    SheetReport::of(&duel(attacker, target).plan(), Who(0), Some(Who(1))).against.unwrap().dealt
}

#[test]
fn damage_a_second_counts_specials_their_hits_and_summons() {
    assert_eq!(dealt("hitter, specials: [(chance: 50, damage: Normal(300))]", "dummy").dps, 100.0);
    // Three hits of 100 in 2 + 2 × 0.5 s.
    assert_eq!(dealt("hitter, specials: [(hits: 3, gap: 0.5)]", "dummy").dps, 100.0);
    assert_eq!(
        dealt("hitter, specials: [(hits: 3, gap: 0.5, damage: OnHit(hit: 3, damage: Fixed(30)))]", "dummy")
            .dps,
        10.0
    );
    // 1 to 5 every 3 s.
    assert_eq!(dealt("hitter, summons: [(max_hit: 5)]", "dummy").dps, 51.0);
}

#[test]
fn nothing_gets_past_a_barrier() {
    let match_up = dealt("hitter", "dummy, barrier: 10");
    assert_eq!((match_up.dps, match_up.max_hit), (0.0, 0));
}

#[test]
fn the_average_hit_is_the_mean_of_what_odds_gives() {
    let sheet = &json(&["sheet", "trooper", "--against", "saber_adept"])[0]["against"]["dealt"];
    let odds = json(&["odds", "trooper", "saber_adept", "-n", "1"]);
    let hit = odds[0]["combatants"][0]["hit"].as_object().unwrap();
    let mean: f64 =
        hit.iter().map(|(amount, chance)| amount.parse::<f64>().unwrap() * chance.as_f64().unwrap()).sum();
    let average = sheet["average_hit"].as_f64().unwrap();
    assert!((average - mean).abs() < 1e-9 && (average - 2.03).abs() < 0.005, "{average} and {mean}");
}

#[test]
fn a_figure_that_the_file_gives_is_shown_as_given() {
    let plan = duel("player, hitpoints: 77, accuracy: 5", "dummy").plan();
    let steps = SheetReport::of(&plan, Who(0), None).trace;
    let formula = |name| steps.iter().find(|step| step.name == name).unwrap().formula.clone();
    assert_eq!(["hitpoints", "accuracy"].map(formula), ["77, as given", "5, as given"]);
}
