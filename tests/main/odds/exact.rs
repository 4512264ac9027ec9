//! Exact figures that can be worked out by hand, and the reasons for which a fight is sampled.

use fightlab::analysis::odds::{Method, Survival};

use super::{assert_close, duel, odds};

const COIN: &str = "hitpoints: 10, attack_interval: 1, rules: Plain(damage: 10, hit_chance: 50)";
const DUMMY: &str = "hitpoints: 30, rules: Plain(damage: 0)";

#[test]
fn two_coins_win_lose_and_draw_a_third_each() {
    // Each round ends in a win, a loss, a draw or another round, a quarter each.
    let odds = odds(&duel(COIN, COIN, 600.0));
    assert_eq!(odds.method, Method::Exact);
    [odds.win_rate[0], odds.win_rate[1], odds.draw_rate]
        .into_iter()
        .for_each(|it| assert_close(it, 1.0 / 3.0));
    assert_close(odds.duration.mean, 4.0 / 3.0);
    assert_close(odds.combatants[0].death_rate, 2.0 / 3.0);
}

#[test]
fn a_swing_exactly_at_the_limit_counts() {
    assert_close(odds(&duel(COIN, COIN, 2.0)).timeout_rate, 1.0 / 16.0);
    assert_close(odds(&duel(COIN, COIN, 1.999)).timeout_rate, 1.0 / 4.0);
}

#[test]
fn three_hits_at_even_chances_take_six_swings_on_average() {
    let odds = odds(&duel(COIN, &format!("{DUMMY}, respawn: 3"), 600.0));
    let kill = odds.combatants[0].time_to_kill.as_ref().unwrap();
    assert_eq!((odds.method, kill.method), (Method::Sampled, Method::Exact));
    // A negative binomial: r / p swings, with a variance of r (1 - p) / p².
    assert_close(kill.times.mean, 6.0);
    assert_close(kill.times.std_dev, 6.0_f64.sqrt());
    assert_eq!((kill.times.min, &odds.combatants[1].time_to_kill), (3.0, &None));
}

#[test]
fn a_swing_counts_misses_defences_and_overkill() {
    let attacker = "hitpoints: 9, rules: Plain(damage: (10, 13), hit_chance: 80)";
    let odds = odds(&duel(attacker, "hitpoints: 1, damage_reduction: 50, rules: Plain(damage: 0)", 60.0));
    let hit: Vec<_> = odds.combatants[0].hit.iter().collect();
    assert_eq!(hit.iter().map(|&(damage, _)| damage).collect::<Vec<_>>(), [0, 5, 6]);
    hit.iter().zip([0.2, 0.4, 0.4]).for_each(|(&(_, found), expected)| assert_close(found, expected));
}

#[test]
fn a_swing_at_a_barrier_takes_nothing_off() {
    let odds = odds(&duel(COIN, &format!("{DUMMY}, barrier: 50"), 10.0));
    assert_eq!(odds.combatants[0].hit.iter().collect::<Vec<_>>(), [(0, 1.0)]);
}

#[test]
fn a_drawn_attack_type_is_a_third_of_each() {
    let monster =
        "rules: MelvorMonster(random_attack_type: true), specials: [(damage: Fixed(7), cannot_miss: true)]";
    let odds = odds(&duel(monster, &format!("{DUMMY}, modifiers: (ranged_protection: 100)"), 10.0));
    assert_close(odds.combatants[0].hit.chance_of(0), 1.0 / 3.0);
}

#[test]
fn each_mechanic_that_is_not_modelled_is_named_as_the_reason_to_sample() {
    let mechanics = [
        ("lifesteal: 10", "B has lifesteal"),
        ("reflect: (flat: 1)", "B reflects damage"),
        ("respawn: 3", "B respawns"),
        ("barrier: 10", "B has a barrier"),
        ("count: 2", "it has 3 fighters"),
        ("specials: [(chance: 5, effects: [(effect: Burn)])]", "B has an attack with a status"),
        ("modifiers: (rebirth_chance: 5)", "B may be reborn"),
        ("modifiers: (evasion_by_hitpoints: 200)", "B has evasion that follows"),
        ("passives: [(summons: [(max_hit: 5)])]", "B has summons"),
        (
            "passives: [(conditional: [(only_while: HealthBelow(50), modifiers: (max_hit: 9))])]",
            "B has stats that",
        ),
        ("enemy_modifiers: (hitpoints: 50)", "A has its maximum hitpoints raised"),
        ("ammunition: 2", "B may run out of a supply"),
    ];
    let drawn = ("rules: MelvorMonster(random_attack_type: true)".to_owned(), "B draws its attack type");
    for (fields, reason) in
        mechanics.map(|(fields, reason)| (format!("{COIN}, {fields}"), reason)).into_iter().chain([drawn])
    {
        let odds = odds(&duel(COIN, &fields, 10.0));
        assert_eq!((odds.method, odds.fights), (Method::Sampled, Some(100)), "{fields}");
        assert!(odds.reason.as_ref().unwrap().starts_with(reason), "{:?}", odds.reason);
    }
}

#[test]
fn a_billion_hitpoints_are_sampled_and_so_is_a_swing_with_a_billion_faces() {
    let giant = "hitpoints: 1000000000, rules: Plain(damage: (1, 1000000000))";
    let odds = odds(&duel(giant, giant, 600.0));
    assert_eq!(odds.reason.as_deref(), Some("it has too many states to count"));
    let giant = &odds.combatants[0];
    assert_eq!((giant.hit_method, giant.survival), (Some(Method::Sampled), Survival::CanDie));
    assert!((giant.hit.mean().unwrap() / 5e8 - 1.0).abs() < 0.02 && (giant.hit.total() - 1.0).abs() < 1e-9);
}

#[test]
fn a_risk_too_small_to_count_is_not_shown_as_none() {
    // B needs 20 hits in 20 swings at 1%, which is 1e-40.
    let odds = odds(&duel(
        "hitpoints: 200, rules: Plain(damage: 0)",
        "hitpoints: 1, attack_interval: 1, rules: Plain(damage: 10, hit_chance: 1)",
        20.0,
    ));
    let victim = &odds.combatants[0];
    assert_eq!(
        (victim.survival, victim.death_chance.to_string()),
        (Survival::CanDie, "under 0.0000001%".into())
    );
    assert_eq!(victim.worst_case.as_ref().map(|case| (case.hits, case.time)), Some((20, 20.0)));
}
