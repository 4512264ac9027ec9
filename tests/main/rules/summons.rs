//! Summons and barrier.

use std::collections::BTreeSet;

use super::statuses::giving;
use crate::support::{assert_rate, duel};

/// It never attacks, and its wolf bites for 1.
const CALLER: &str = "player, attack_interval: 100000, summons: [(name: 'Wolf', max_hit: 1)]";

#[test]
fn familiars_strike_as_one_for_up_to_their_sum_with_the_triangle_and_reduction_and_nothing_else() {
    let caller = "player, attack_interval: 100000, accuracy: 1000000000,
        modifiers: (summon_max_hit: 25, crit_chance: 100, damage_dealt: 100),
        summons: [(max_hit: 5.9)], equipment: [(summons: [(max_hit: 10)])]";
    let target = "monster, hitpoints: 100000, attack_interval: 100000, damage_reduction: 50,
        rules: MelvorMonster(attack_type: Ranged)";
    let damages: BTreeSet<_> = duel(caller, target).play(900.0).damages("A").into_iter().collect();
    // A roll of 1 to (6 + 10) × 1.25, times 1.1, halved.
    assert_eq!(damages, (0..=11).collect());
}

#[test]
fn summons_strike_every_three_seconds_changed_by_a_percentage_then_flat_time_in_whole_ticks() {
    let first = |modifiers| {
        duel(&format!("{CALLER}, modifiers: ({modifiers})"), "dummy").play(6.0).times("Wolf")[..2].to_vec()
    };
    assert_eq!(first(""), [3000, 6000]);
    assert_eq!(first("summon_interval: -25, flat_summon_interval: -0.12"), [2100, 4200]);
    assert_eq!(first("summon_interval: -100"), [250, 500]);
}

#[test]
fn summons_have_their_owners_chance_to_hit_and_always_hit_the_helpless() {
    let setup = duel(&format!("{CALLER}, accuracy: 100"), "dummy, evasion: (melee: 200)");
    assert_rate(setup.play(3000.0).count("Wolf hits"), 1000, 0.25);
    assert_eq!(setup.edit(1.0, "B", "Apply(Sleep)").play(30.0).count("Wolf hits"), 10);
}

#[test]
fn summons_use_only_their_own_lifesteal() {
    let healed = |modifiers| {
        let fight =
            duel(&format!("{CALLER}, modifiers: ({modifiers})"), "dummy").edit(1.0, "A", "Hitpoints(5)");
        fight.play(3.0).tally("A").healed
    };
    assert_eq!([healed("lifesteal: 100"), healed("summon_lifesteal: 100")], [0, 1]);
}

#[test]
fn the_familiars_of_a_phase_strike_only_during_it() {
    let boss = "dummy, passives: [(only_while: HealthBelow(50), summons: [(name: 'Bat', max_hit: 1)])]";
    let fight = duel(boss, "dummy").edit(4.0, "A", "Hitpoints(100)").edit(11.0, "A", "Heal").play(20.0);
    assert_eq!(fight.times("Bat hits"), [7000, 10_000]);
}

#[test]
fn a_barrier_stops_hits_and_statuses_until_summons_have_worn_it_down() {
    let caller = giving("player, summons: [(max_hit: 1)]", "Poison");
    let fight = duel(&caller, "dummy, barrier: 0.29").play(8.0);
    assert_eq!((fight.view("B").max_barrier, fight.hitpoints("B")), (2, 990));
    assert_eq!(fight.times("gets Poison"), [8000]);
    assert!((fight.tally("A").experience.summoning - 0.67 * 2.0 / 10.0).abs() < 1e-12);
}

#[test]
fn flat_barrier_damage_and_barrier_burns_wear_it_down_and_nothing_spills_over() {
    let left = |attacker: &str, seconds| {
        let view = duel(attacker, "dummy, barrier: 5").play(seconds).view("B");
        (view.barrier, view.hitpoints)
    };
    let breaker = "hitter, modifiers: (barrier_damage: 30)";
    assert_eq!([2.0, 4.0, 6.0].map(|seconds| left(breaker, seconds)), [(20, 1000), (0, 1000), (0, 900)]);
    let scorch =
        "Status(name: 'Scorch', over_time: (total: Fixed(30), ticks: 2, every: 0.5, hits_barrier: true))";
    assert_eq!(left(&giving("hitter", scorch), 3.0), (20, 1000));
}

#[test]
fn a_mending_barrier_regains_a_quarter_every_seven_turns_and_tires_its_owner_four_times() {
    let golem = "hitter, attack_interval: 1, accuracy: 100, barrier: 40, passives: ['mending_barrier']";
    let setup = duel("dummy, hitpoints: 100000", golem).edit(0.5, "B", "Barrier(0)");
    assert_eq!([6.9, 7.0].map(|seconds| setup.play(seconds).view("B").barrier), [0, 100]);
    let tired = setup.play(60.0).sheet("B");
    assert_eq!((tired.attack_interval.0, tired.accuracy), (1200, Some(60)));
}
