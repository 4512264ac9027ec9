//! Wear and repair of MUD weapons and armour.

use super::mud::{BAG, mud};
use crate::support::{Played, duel};

fn swordsman(weapon: &str) -> String {
    mud(&format!("skills: (melee: 100), weapon: (name: 'Sword', wc: 20, {weapon})"))
}

fn wear(fight: &Played, name: &str) -> Vec<i64> {
    fight.view(name).gear.iter().map(|gear| gear.wear).collect()
}

#[test]
fn a_weapon_gains_one_wear_for_every_fifty_hits() {
    let setup = duel(&swordsman(""), BAG);
    assert_eq!([4.95, 5.0].map(|seconds| wear(&setup.play(seconds), "A")), [[1], [2]]);
    assert_eq!(wear(&setup.rulings("hits_per_wear: 10").play(5.0), "A"), [10]);
}

#[test]
fn a_weapon_passes_each_stage_and_loses_base_damage_but_no_extra_damage() {
    let setup = duel(&swordsman("hits_per_wear: 1"), BAG);
    let stages = [
        (1, "Perfect"),
        (20, "Slightly worn"),
        (40, "Worn"),
        (60, "Battered"),
        (80, "Failing"),
        (100, "Broken"),
    ];
    for (lost, (hits, stage)) in (0..).zip(stages) {
        let fight = setup.play(hits as f64 / 20.0);
        assert_eq!(fight.times(&format!("Sword is now {stage}")), [hits * 50]);
        assert_eq!(fight.sheet("A").max_hit, 20 - lost + 22 + 5);
    }
    assert_eq!(wear(&setup.play(10.0), "A"), [100]);
}

#[test]
fn base_damage_stops_at_nothing() {
    assert_eq!(duel(&mud("weapon: (wc: 3, wear: 100)"), BAG).sheet("A").max_hit, 3 * 210 / 300);
}

#[test]
fn rulings_set_the_width_of_a_stage_and_the_frailty_of_armour() {
    let setup = duel(&swordsman("wear: 25"), "dummy, armor: [(ac: 10, wear: 50)]");
    let figures = |setup: &crate::support::Setup| {
        (setup.sheet("A").max_hit, setup.sheet("B").protection.unwrap().armor_class)
    };
    assert_eq!(figures(&setup), (47 - 1, 10 - 7));
    assert_eq!(figures(&setup.rulings("wear_per_stage: 10, armor_frailty: 0")), (47 - 2, 10 - 5));
}

#[test]
fn each_piece_gains_one_wear_for_every_200_damage_taken_and_loses_class_as_it_does() {
    let target = format!("{BAG}, armor: [(ac: 10), (slot: Boots, ac: 1, damage_per_wear: 50)]");
    let setup = duel("hitter", &target);
    let fight = setup.play(36.0);
    // 18 hits of 88 to 100.
    let taken = fight.tally("B").damage_taken;
    assert_eq!(wear(&fight, "B"), [taken / 200, taken / 50]);
    assert_eq!((taken / 200, fight.sheet("B").protection.unwrap().armor_class), (8, 9));
    let frail = setup.rulings("damage_per_wear: 100").play(36.0);
    assert_eq!(wear(&frail, "B")[0], frail.tally("B").damage_taken / 100);
}

#[test]
fn a_repair_makes_everything_new() {
    let worn = swordsman("wear: 55") + ", armor: [(ac: 10, wear: 90)]";
    let fight = duel(&worn, BAG).edit(0.5, "A", "Repair").play(0.5);
    assert_eq!(wear(&fight, "A"), [0, 0]);
    assert_eq!((fight.sheet("A").max_hit, fight.sheet("A").protection.unwrap().armor_class), (47, 10));
}

#[test]
fn each_past_repair_makes_a_weapon_wear_a_quarter_faster() {
    let after_20_hits = |setup: crate::support::Setup| wear(&setup.play(1.0), "A")[0];
    let sword = |state| duel(&swordsman(&format!("hits_per_wear: 5, {state}")), BAG);
    assert_eq!(after_20_hits(sword("")), 4);
    assert_eq!(after_20_hits(sword("wear: 50").edit(0.0, "A", "Repair")), 5);
    assert_eq!(after_20_hits(sword("repairs: 4")), 8);
    assert_eq!(after_20_hits(sword("repairs: 2").rulings("repair_ageing: 100")), 12);
}

#[test]
fn wear_lasts_from_one_enemy_to_the_next() {
    let fight = duel(&swordsman("hits_per_wear: 1"), "dummy, hitpoints: 1, respawn: 0.25").play(6.0);
    assert!(fight.tally("A").kills > 10);
    assert_eq!(wear(&fight, "A"), [fight.count("hits B") as i64]);
}
