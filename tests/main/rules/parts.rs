//! The general parts that a designer builds from: triggers, statuses of one's own, phases and costs.

use super::statuses::giving;
use crate::support::{Setup, duel};

const BAG: &str = "dummy, hitpoints: 1000000";

/// When a trigger of A's fires.
fn firings(when: &str, own: &str, enemy: &str) -> Vec<i64> {
    let ping = format!("triggers: [(when: {when}, effects: [(effect: Heal(amount: Fixed(1)))])]");
    duel(&format!("{own}, {ping}"), enemy).edit(0.0, "A", "Hitpoints(900)").play(7.0).times("A heals")
}

#[test]
fn each_trigger_fires_at_its_moment() {
    let (double, wild) = (
        "hitter, attack_interval: 3, specials: [(hits: 2)]",
        "hitter, attack_interval: 3, rules: Plain(hit_chance: 0)",
    );
    let prey = "dummy, hitpoints: 100, respawn: 3";
    assert_eq!(firings("FightStart", "hitter", prey), [0, 5000]);
    assert_eq!(firings("Kill", "hitter", prey), [2000, 7000]);
    assert_eq!(firings("Attack", wild, BAG), [3000, 6000]);
    assert_eq!(firings("Miss", wild, BAG), [3000, 6000]);
    assert_eq!(firings("Hit", wild, BAG), [0; 0]);
    assert_eq!(firings("Hit", double, BAG), [3000, 3200, 6200, 6400]);
    assert_eq!(firings("FirstHit", double, BAG), [3000, 6200]);
    assert_eq!(firings("Turns(2)", double, BAG), [6400]);
    assert_eq!(firings("Struck", "dummy", double), [3000, 3200, 6200, 6400]);
    assert_eq!(firings("FirstStruck", "dummy", double), [3000, 6200]);
    assert_eq!(firings("Evade", "dummy", wild), [3000, 6000]);
    assert_eq!(firings("HealthBelow(70)", "dummy", "hitter"), [6000]);
}

#[test]
fn a_boss_hardens_once_for_three_turns() {
    let boss = "hitter, hitpoints: 2000, triggers: [(when: HealthBelow(90),
        effects: [(effect: Status(name: 'Hard', kind: Buff, turns: 3, modifiers: (damage_reduction: 40)))])]";
    let fight = duel("hitter, attack_interval: 1.5", boss).play(13.5);
    // It hardens at 4.5 s, and its turns end at 6, 8 and 10 s.
    assert_eq!(fight.damages("A"), [100, 100, 100, 60, 60, 60, 100, 100, 100]);
}

#[test]
fn a_phase_holds_below_half_health_and_ends_with_healing() {
    let boss =
        "hitter, passives: [(name: 'Rage', only_while: HealthBelow(50), modifiers: (damage_dealt: 50))]";
    let setup = duel(boss, BAG)
        .edit(1.0, "A", "Hitpoints(500)")
        .edit(3.0, "A", "Hitpoints(499)")
        .edit(5.0, "A", "Heal");
    let fight = setup.play(6.0);
    assert_eq!(fight.damages("A"), [100, 150, 100]);
    assert_eq!([fight.times("Rage begins"), fight.times("Rage ends")], [[3000], [5000]]);
}

#[test]
fn a_statuss_triggers_and_modifiers_count_in_every_one_of_its_turns() {
    let blessing = "Apply(Status(name: 'Zeal', kind: Buff, turns: 2, modifiers: (damage_dealt: 10),
        triggers: [(when: Hit, effects: [(effect: Hurt(amount: Fixed(5)))])]))";
    let fight = duel("hitter", BAG).edit(1.0, "A", blessing).play(6.0);
    assert_eq!((fight.damages("A"), fight.times("Zeal hurts B")), (vec![110, 110, 100], vec![2000, 4000]));
}

#[test]
fn stacks_add_up_to_their_most_and_do_not_renew_the_time() {
    let sunder = giving(
        "hitter, attack_interval: 1",
        "Status(name: 'Sunder', seconds: 4.5, max_stacks: 3, modifiers: (damage_taken: 10))",
    );
    assert_eq!(duel(&sunder, BAG).play(7.0).damages("A"), [10, 11, 12, 13, 13, 10, 11]);
}

#[test]
fn a_cure_ends_the_statuses_of_its_kind_alone() {
    let setup = duel("dummy", "dummy").edit(1.0, "A", "Apply(Poison)").edit(1.0, "A", "Apply(Burn)");
    let fight = setup.edit(2.1, "A", "Apply(Cure(kind: Poison))").play(12.0);
    assert_eq!((fight.count("Poison hurts"), fight.count("Burn hurts")), (0, 10));
}

#[test]
fn a_special_that_cannot_be_paid_for_becomes_a_normal_attack() {
    let smiter = "hitter, prayer_points: 5, specials: [(damage: Fixed(7), costs: [(spends: PrayerPoints, amount: 2)])]";
    assert_eq!(duel(smiter, BAG).play(6.0).damages("A"), [7, 7, 100]);
}

#[test]
fn enemy_modifiers_follow_their_owners_target() {
    let armoured = "dummy, hitpoints: 200, damage_reduction: 50";
    let fight = Setup::default()
        .team(&[("A", "hitter, targeting: FirstAlive, enemy_modifiers: (damage_reduction: -50)")])
        .team(&[("B", armoured), ("C", armoured), ("D", armoured)])
        .play(6.0);
    assert_eq!((fight.damages("A"), fight.sheet("D").modifiers.damage_reduction), (vec![100; 3], 50.0));
}

#[test]
fn a_perk_that_changes_the_maximum_is_judged_without_it() {
    let vigour =
        "dummy, passives: [(name: 'Vigour', only_while: HealthAtLeast(80), modifiers: (hitpoints: 100))]";
    // It starts at 2,000, and the thirteenth hit is the first to leave it below 800.
    let fight = duel("hitter", vigour).play(60.0);
    assert_eq!((fight.times("Vigour ends"), fight.count("Vigour begins")), (vec![26_000], 0));
}
