//! What `odds` says first, the terms that its figures come with, and the work that it allows itself.

use std::sync::Arc;

use fightlab::analysis::odds::{Basis, Effort, Odds, OddsJob};
use fightlab::analysis::{Enough, Job};
use fightlab::content::bundle;
use fightlab::sim::Plan;
use serde_json::json;

use super::commands::{json, text};
use super::{duel, duel_text, odds};

const EATER: &str = "hitpoints: 100, attack_interval: 1, rules: Plain(damage: 1), food: [(heals: 20)], \
                     auto_eat: (tier: 3)";

/// What the command prints of a scenario, with `'` for `"`.
fn printed(scenario: &str, arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.ron");
    std::fs::write(&file, scenario.replace('\'', "\"")).unwrap();
    text("odds", &[&[file.to_str().unwrap()], arguments])
}

#[test]
fn the_verdict_comes_first_and_every_bundled_scenario_fits_a_screen() {
    for scenario in bundle::shelf("scenarios") {
        let answer = text("odds", &[&[scenario.name, "-n", "2", "--time-limit", "60"]]);
        let verdict = answer.lines().next().unwrap();
        assert!(answer.lines().count() <= 40, "{answer}");
        assert!(
            verdict.contains("of fights") && (verdict.contains(" die") || verdict.contains(" safe")),
            "{answer}"
        );
    }
}

#[test]
fn what_a_proof_rules_out_is_0_and_nobody_is_told_how_to_save_the_monster() {
    let night = ["overnight_farm", "-n", "1"];
    let answer = text("odds", &[&night, &["--verbose"]]);
    assert!(
        answer.starts_with("Knight cannot die in 8 h. Still going at 8 h: 100% of fights.\n"),
        "{answer}"
    );
    let (_, brute) = answer.split_once("Hill Brute can die.").unwrap();
    assert!(answer.contains("still safe with") && !brute.contains("safe"), "{answer}");
    let odds = json("odds", &[&night]);
    assert_eq!(odds["win_rate_ci"], json!([[0.0, 0.0], [0.0, 0.0]]));
    assert_eq!((&odds["draw_rate_basis"], &odds["timeout_rate_ci"]), (&json!("proven"), &json!([1.0, 1.0])));
}

#[test]
fn an_attack_with_a_sure_effect_is_part_of_the_worst_case() {
    // Pounce comes with a status, and its first swing can take all of Pikeman's hitpoints.
    let worst = &json("odds", &[&["mire_stalker", "pikeman"]])["combatants"][1]["worst_case"];
    assert_eq!(worst["time"], 2.4, "{worst}");
}

#[test]
fn exact_odds_never_speak_of_a_sample() {
    let answer = text("odds", &[&["dune_sniper", "knight", "--verbose"]]);
    assert!(
        answer.contains("Exact odds") && !answer.contains("seen") && !answer.contains("ample"),
        "{answer}"
    );
}

#[test]
fn a_chance_too_small_to_work_out_is_marked_in_the_json() {
    let odds = json("odds", &[&["knight", "trooper"]]);
    let knight = &odds["combatants"][0];
    assert_eq!((&knight["can_die"], &knight["death_rate_basis"]), (&json!(true), &json!("negligible")));
    assert!(knight["death_rate_ci"][1].as_f64() > Some(0.0));
    assert!(odds["win_rate_basis"][0] == "nearly_certain" && odds["win_rate_ci"][0][0].as_f64() < Some(1.0));
}

#[test]
fn a_duel_that_is_counted_whole_proves_what_the_bounds_cannot() {
    // B's 100 hitpoints and 20 of food last 12 s at the most, in which it deals 120 at the most.
    let eater = "hitpoints: 100, attack_interval: 1, rules: Plain(damage: (9, 10)), auto_eat: (tier: 3), \
                 food: [(heals: 20, count: 1)]";
    let survival = |hitpoints| {
        let hero = format!("hitpoints: {hitpoints}, attack_interval: 1, rules: Plain(damage: 10)");
        odds(&duel(&hero, eater, 600.0)).combatants[0].verdict()
    };
    assert_eq!([120, 121].map(survival), ["A can die", "A cannot die in one fight of up to 10 min"]);
}

#[test]
fn a_chance_of_dying_is_of_one_clear_unless_the_enemy_keeps_coming() {
    let hero = "(name: 'Hero', hitpoints: 100, attack_interval: 1, rules: Plain(damage: 10))";
    let bat = "name: 'Bat', hitpoints: 50, attack_interval: 1, rules: Plain(damage: (0, 15))";
    let enemies = [
        (format!("waves: [(members: [({bat})]), (members: [({bat})])]"), "in one clear."),
        (format!("members: [({bat}, count: 2)]"), "in one fight."),
        (format!("members: [({bat}, respawn: 3)]"), "within 8 h."),
    ];
    for (team, span) in enemies {
        let scenario = format!("(teams: [(members: [{hero}]), (name: 'Cave', {team})])");
        let answer = printed(&scenario, &["--time-limit", "8h", "-n", "200"]);
        assert!(answer.lines().next().unwrap().ends_with(span), "{answer}");
    }
}

#[test]
fn a_threshold_counts_what_equipment_gives() {
    // It eats at 40% of its hitpoints: 55% takes 90 down to 40, and its 30% leaves 63, which is 40% of 157.5.
    let plated = format!("{EATER}, equipment: [(modifiers: (damage_reduction: 30))]");
    let fight = duel_text(&plated, "hitpoints: 500, attack_interval: 1, rules: Plain(damage: 90)", 600.0);
    let answer = printed(&fight, &[]);
    assert!(answer.contains("55% damage reduction in all (damage_reduction: 25), or 158 HP"), "{answer}");
    assert!(printed(&fight, &["--set", "A.damage_reduction=25"]).contains("A cannot die in 10 min"));
}

/// With a hundredth of the command's work.
fn on_a_budget(plan: &Arc<Plan>) -> Odds {
    let enough = Enough::margin(0.005).or_work(80_000);
    let mut job = OddsJob::new(plan.clone(), Effort { enough, ..Effort::THOROUGH });
    job.finish();
    job.report()
}

#[test]
fn fights_too_long_for_the_work_are_stopped_and_their_intervals_allow_for_any_end() {
    const MONTH: f64 = 30.0 * 86_400.0;
    let giant = "hitpoints: 1000000000, attack_interval: 1, rules: Plain(damage: (1, 1000)), lifesteal: 1";
    let odds = on_a_budget(&duel(giant, giant, MONTH));
    let swings = 2.0 * odds.stopped_at.unwrap() * odds.fights.unwrap() as f64;
    assert!((10_000.0..80_000.0).contains(&swings), "{swings}");
    assert_eq!((odds.time_limit, odds.win_rate_ci[0], odds.timeout_rate_ci), (MONTH, [0.0, 1.0], [0.0, 1.0]));
    assert_eq!((odds.combatants[0].death_rate_ci, odds.timeout_rate_basis), ([0.0, 1.0], Basis::Sampled));

    let brief = giant.replace("1000000000", "5000");
    let odds = on_a_budget(&duel(&brief, &brief, MONTH));
    assert!(odds.stopped_at.is_none() && odds.fights > Some(500), "{:?}", odds.fights);
}
