//! Burn, poison and bleed.

use fightlab::sim::Outcome;

use super::statuses::giving;
use crate::support::{Played, assert_rate, duel};

/// A's one hit, of 10 at 2 s, gives B `effect`.
fn wounded(attacker: &str, effect: &str, target: &str) -> Played {
    duel(&giving(attacker, effect), target).edit(2.1, "A", "AttackIn(60)").play(15.0)
}

/// `count` ticks of `damage`, the first one `period` after 2 s.
fn ticks(count: i64, period: i64, damage: i64) -> Vec<(i64, i64)> {
    (1..=count).map(|tick| (2000 + tick * period, damage)).collect()
}

#[test]
fn a_burn_is_15_percent_of_current_hitpoints_in_ten_ticks() {
    assert_eq!(wounded("hitter", "Burn", "dummy").timed("Burn hurts"), ticks(10, 250, 990 * 15 / 100 / 10));
}

#[test]
fn the_poisons_are_10_and_25_percent_of_maximum_hitpoints_in_four_ticks_and_overlap() {
    let both = "Poison), (effect: DeadlyPoison";
    let fight = wounded("hitter", both, "dummy");
    assert_eq!(fight.timed("Deadly Poison hurts"), ticks(4, 2500, 62));
    assert_eq!(fight.hitpoints("B"), 990 - 4 * 25 - 4 * 62);
}

#[test]
fn a_bleed_is_a_share_of_the_hits_raw_damage_in_twenty_ticks() {
    let fight = wounded(
        "hitter, modifiers: (crit_chance: 100, crit_damage: 850)",
        "Bleed(percent: 400)",
        "dummy, damage_reduction: 50",
    );
    assert_eq!(
        (fight.damages("A"), fight.timed("Bleed hurts")),
        (vec![50], ticks(20, 500, 100 * 4 / 2 / 20))
    );
}

#[test]
fn the_total_takes_the_sources_factors_then_the_victims_then_the_cap_then_reduction() {
    let attacker = "player, modifiers: (damage_dealt: 100)";
    let tick = |hitpoints| {
        let archer = format!(
            "monster, hitpoints: {hitpoints}, attack_interval: 60, rules: MelvorMonster(attack_type: Ranged),
            damage_reduction: 20, modifiers: (poison_damage_taken: 50)"
        );
        wounded(attacker, "Poison", &archer).amounts("Poison hurts")[0]
    };
    // 100 × 1.1 × 2 × 1.5 × 0.8 is 264.
    assert_eq!([tick(1000), tick(100_000)], [264 / 4, 8000 / 4]);
}

#[test]
fn a_tick_deals_at_least_one_and_can_kill() {
    let fight = wounded("hitter", "Burn", "dummy, hitpoints: 13");
    assert_eq!(
        (fight.timed("Burn hurts"), fight.outcome(), fight.tally("A").kills),
        (ticks(3, 250, 1), Outcome::Win(0), 1)
    );
}

#[test]
fn a_second_burn_does_nothing_until_the_first_is_over() {
    let fight = duel(&giving("hitter, attack_interval: 1", "Burn"), "dummy").play(5.0);
    assert_eq!(fight.times("gets Burn"), [1000, 4000]);
}

#[test]
fn ticks_go_on_after_the_monster_is_dead() {
    let fight = duel(&giving("monster, hitpoints: 100, respawn: 60", "Poison"), "player").play(15.0);
    assert_eq!((fight.times("A is killed"), fight.timed("Poison hurts")), (vec![2000], ticks(4, 2500, 25)));
}

#[test]
fn ticks_earn_no_experience_and_only_their_own_lifesteal() {
    let thief =
        giving("player, lifesteal: 100, modifiers: (poison_lifesteal: 20, burn_lifesteal: 50)", "Poison");
    let fight =
        duel(&thief, "dummy").edit(1.0, "A", "Hitpoints(500)").edit(2.1, "A", "AttackIn(60)").play(15.0);
    assert_eq!(
        (fight.amounts("by lifesteal"), fight.tally("A").experience.attack),
        (vec![10, 5, 5, 5, 5], 4.0)
    );
}

#[test]
fn each_tick_rolls_the_victims_chance_to_end_it() {
    let target = "dummy, hitpoints: 1000000000, modifiers: (ignore_bleed: 50)";
    let fight = duel(&giving("hitter, attack_interval: 12", "Bleed"), target).play(12_011.0);
    let ticks = fight.times("Bleed hurts");
    for (tick, chance) in [(1, 0.5), (2, 0.25), (3, 0.125)] {
        assert_rate(ticks.iter().filter(|&time| time % 12_000 == tick * 500).count(), 1000, chance);
    }
}
