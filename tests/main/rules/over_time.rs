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

fn rotter(status: &str) -> String {
    format!("dummy, triggers: [(when: FightStart, effects: [(effect: Status(name: 'Rot', {status}))])]")
}

#[test]
fn the_ticks_of_ones_own_status_add_up_to_its_total_or_its_cap() {
    for (amount, dealt) in
        [("total: Fixed(19)", 19), ("total: Fixed(100), cap: 3", 3), ("total: Fixed(0)", 0)]
    {
        let fight = duel(&rotter(&format!("over_time: ({amount}, ticks: 10)")), "dummy").play(20.0);
        assert_eq!(fight.tally("A").damage_dealt, dealt, "{amount}");
    }
    let mending = rotter("kind: Buff, over_time: (total: Fixed(19), ticks: 10, heals: true)");
    assert_eq!(duel(&mending, "dummy").edit(0.5, "A", "Hitpoints(1)").play(20.0).tally("A").healed, 19);
}

#[test]
fn resistance_counts_against_a_status_by_its_element_or_its_name() {
    let green = "rules: Dragon(age: Whelp, flights: [Green], endurance: 10), attack_interval: 1000";
    let ticks = |victim: &str, effect: &str| {
        duel("dummy", victim).edit(0.0, "B", &format!("Apply({effect})")).play(20.0).amounts("hurts B")
    };
    // A tenth of 1,000, less 20%, in four ticks.
    assert_eq!(ticks(green, "Poison"), [20; 4]);
    assert_eq!(ticks("dummy, resistances: {'fire': -100}", "Burn"), [30; 10]);
    assert_eq!(ticks("dummy, resistances: {'Burn': 100}", "Burn"), [0; 0]);
    let rot = "Status(name: 'Rot', over_time: (total: Fixed(40), ticks: 2))";
    assert_eq!(ticks("dummy, resistances: {'Rot': 25}", rot), [15; 2]);
}

#[test]
fn a_status_ends_after_its_last_tick() {
    let fight = duel("dummy", "dummy").edit(0.0, "B", "Apply(Poison)").play(20.0);
    let last: Vec<_> = fight.saying("Poison").filter(|event| event.time.0 == 10_000).collect();
    let lines = last.iter().map(|event| fightlab::sim::describe(fight.fight.plan(), event));
    assert_eq!(lines.collect::<Vec<_>>(), ["Poison hurts B for 25 (900 HP)", "B's Poison ends"]);
}

#[test]
fn each_stack_keeps_its_own_damage_modifiers_and_source() {
    let stacker = |total: i64, slower: i64| {
        rotter(&format!(
            "max_stacks: 2, modifiers: (damage_dealt: -{slower}), over_time: (total: Fixed({total}), ticks: 5)"
        ))
    };
    let (novice, master) = (stacker(5, 1), stacker(250, 50));
    for allies in [[("Novice", &*novice), ("Master", &*master)], [("Master", &*master), ("Novice", &*novice)]]
    {
        let fight = crate::support::Setup::default().team(&allies).team(&[("B", "hitter")]).play(5.0);
        assert_eq!(["Novice", "Master"].map(|name| fight.tally(name).damage_dealt), [5, 250]);
        assert_eq!(fight.damages("B"), [49, 49]);
    }
}
