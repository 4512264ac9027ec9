//! MUD swings, saber moves and armour.

use std::collections::BTreeSet;

use fightlab::rules::mud::SaberMove;
use fightlab::sim::EventKind;

use crate::support::{Played, Setup, assert_rate, duel};

pub const BAG: &str = "dummy, hitpoints: 1000000000";
const CUTLASS: &str = "skills: (melee: 100), weapon: (skill: Melee, wc: 20)";
const MASTER: &str = "strength: 100, dexterity: 100, weapon: (skill: Saber, wc: 50),
    skills: (melee: 100, unarmed: 100, saber: 100, dodge: 100)";

/// It swings 20 times a second.
pub fn mud(build: &str) -> String {
    format!("hitpoints: 1000000000, attack_interval: 0.05, rules: Mud({build})")
}

fn without_wear(a: &str, b: &str) -> Setup {
    duel(a, b).rulings("hits_per_wear: 1000000000, damage_per_wear: 1000000000")
}

fn every_damage(setup: &Setup) -> BTreeSet<i64> {
    setup.play(50.0).damages("A").into_iter().collect()
}

/// The top of the damage roll in each line that says `text`.
fn tops(fight: &Played, text: &str) -> BTreeSet<i64> {
    let steps = fight.saying(text).flat_map(|event| &event.trace);
    steps.filter(|step| step.name == "top").map(|step| step.value as i64).collect()
}

#[test]
fn a_swing_deals_anything_from_nothing_to_its_top() {
    let setup = without_wear(&mud(&format!("strength: 72, {CUTLASS}")), BAG);
    assert_eq!(every_damage(&setup), (0..=20 + 22 + 6 + 5).collect());
    assert_eq!(every_damage(&setup.rulings("roll_includes_top: false")), (0..20 + 22 + 6 + 5).collect());
}

#[test]
fn there_is_no_roll_to_hit_and_one_swing_every_two_seconds() {
    let setup = duel("hitpoints: 1, rules: Mud()", "dummy, evasion: (melee: 1000000)");
    assert_eq!(setup.play(6.0).times("hits B"), [2000, 4000, 6000]);
    assert_eq!(setup.rulings("mud_attack_interval: 2.5").play(6.0).times("hits B"), [2500, 5000]);
}

#[test]
fn bare_hands_are_class_3_and_use_the_unarmed_skill() {
    let setup = duel(&mud("skills: (unarmed: 100, melee: 20)"), BAG);
    assert_eq!(setup.sheet("A").max_hit, 3 + 3 + 5);
    assert_eq!(setup.rulings("bare_hands_wc: 10").sheet("A").max_hit, 10 + 11 + 5);
}

#[test]
fn a_shot_has_its_extra_damage_as_often_as_four_skills_allow_and_strength_counts() {
    let gunner =
        "strength: 24, skills: (blaster: 100, melee: 20), weapon: (skill: Blaster, wc: 10, uses_ammo: true)";
    let fight = without_wear(&mud(gunner), BAG).play(100.0);
    assert_eq!(tops(&fight, "hits B"), [10 + 2 + 5, 10 + 3 + 2 + 5].into());
    assert_rate(
        fight
            .saying("hits B")
            .filter(|hit| hit.trace.iter().any(|step| (step.name, step.value) == ("extra", 3.0)))
            .count(),
        2000,
        120.0 / 400.0,
    );
}

#[test]
fn a_gun_without_ammunition_loses_its_turns() {
    let fight =
        duel(&(mud("weapon: (skill: Projectile, uses_ammo: true)") + ", ammunition: 2"), BAG).play(0.2);
    assert_eq!(fight.times("hits B"), [50, 100]);
    assert_eq!(fight.times("loses a turn (ammunition)"), [150, 200]);
}

#[test]
fn resistance_to_the_weapons_skill_or_element_cuts_the_extra_damage_alone() {
    let target = format!("{BAG}, resistances: {{'melee': 50, 'Fire': 100}}");
    assert_eq!(every_damage(&without_wear(&mud(CUTLASS), &target)), (0..=20 + 11 + 5).collect());
    let torch = mud("skills: (melee: 100), weapon: (wc: 20, element: 'FIRE')");
    assert_eq!(every_damage(&without_wear(&torch, &target)), (0..=20 + 5).collect());
}

#[test]
fn above_138_one_swing_in_a_hundred_doubles_its_extra_damage() {
    let setup = without_wear(&mud("skills: (melee: 140), weapon: (wc: 20)"), BAG);
    let fight = setup.play(250.0);
    assert_rate(fight.count("double extra"), 5000, 0.01);
    assert_eq!(tops(&fight, "double extra"), [20 + 60 + 7].into());
    assert_eq!(setup.rulings("double_chance: 100").play(1.0).count("double extra"), 20);
}

#[test]
fn a_sabers_gain_stops_at_20_percent_unless_a_ruling_lifts_the_cap() {
    let setup = duel(&mud("skills: (saber: 120), weapon: (skill: Saber, wc: 50)"), BAG);
    assert_eq!(setup.sheet("A").max_hit, 3 + 24 + 6);
    assert_eq!(setup.rulings("saber_cap_holds: false").sheet("A").max_hit, 3 + 28 + 6);
}

#[test]
fn a_master_makes_each_of_the_five_moves_in_one_turn_of_fifty() {
    let fight = without_wear(&mud(MASTER), BAG).play(300.0);
    for (words, extra) in [("flurry", 26), ("block 10", 26), ("throw", 52), ("kick", 43), ("glancing", 27)] {
        assert_rate(fight.count(words), 6000, 0.02);
        assert_eq!(tops(&fight, words), [3 + extra + 8 + 5].into(), "{words}");
    }
    assert_rate(fight.count("flurry of 3"), fight.count("flurry"), 100.0 / 300.0);
}

#[test]
fn each_swing_of_a_flurry_has_its_own_rolls_and_no_further_move() {
    let fight = without_wear(&mud(MASTER), &format!("{BAG}, armor: [(ac: 3)]")).play(300.0);
    assert_eq!(fight.times("#2"), fight.times("flurry"));
    assert_eq!(fight.times("#3"), fight.times("flurry of 3"));
    assert_eq!(fight.tally("A").attacks as usize, 6000 + fight.count("#"));
    for swing in fight.saying("#") {
        assert!(matches!(swing.kind, EventKind::Hit { flair, .. } if flair.saber_move.is_none()));
        assert!(["damage", "armour"].iter().all(|&roll| swing.trace.iter().any(|step| step.name == roll)));
    }
}

#[test]
fn a_block_takes_a_tenth_of_the_dodge_skill_off_the_next_hit_alone() {
    let master = mud(MASTER).replace("0.05", "0.1");
    let setup = without_wear(&master, "hitter, hitpoints: 1000000, attack_interval: 0.1");
    let (mut block, mut blocked) = (0, 0);
    for event in setup.edit(0.01, "B", "AttackIn(0.14)").play(100.0).events {
        let EventKind::Hit { attacker, flair, harm, .. } = event.kind else { continue };
        if let Some(SaberMove::Block { .. }) = flair.saber_move {
            (block, blocked) = (10, blocked + 1);
        } else if attacker.0 == 1 {
            // Besides the block: roll(1), 8 for DEX and roll(5).
            assert!((86..=92).contains(&(harm.damage + std::mem::take(&mut block))), "{event:?}");
        }
    }
    assert!(blocked > 5);
}

#[test]
fn rulings_set_the_odds_and_the_sizes_of_the_moves() {
    let play = |rulings| without_wear(&mud(MASTER), BAG).rulings(rulings).play(50.0);
    let fight = play("triple_divisor: 100, block_divisor: 5, glancing_percent: 150");
    assert!(fight.count("flurry of 3") > 0 && fight.count("flurry of 2") == 0);
    assert!(fight.count("block 20") > 0);
    assert_eq!(tops(&fight, "glancing"), [3 + 39 + 8 + 5].into());
    assert_eq!(play("saber_move_band: 100").count("glancing"), 0);
}

#[test]
fn armour_dexterity_and_dodge_each_take_their_part_of_a_hit() {
    let target = mud("dexterity: 60, skills: (dodge: 40), armor: [(ac: 8), (slot: Boots, ac: 1)]");
    let setup = without_wear("hitter, hitpoints: 1000000, attack_interval: 0.05", &target);
    assert_eq!(every_damage(&setup), (100 - 10 - 5 - 2..=100 - 5).collect());
}

#[test]
fn anyone_can_wear_armour() {
    let setup = without_wear("hitter, attack_interval: 0.05", &format!("{BAG}, armor: [(ac: 4)]"));
    assert_eq!(every_damage(&setup), (95..=100).collect());
}

#[test]
fn an_absorbed_hit_deals_nothing_and_sets_nothing_off() {
    let attacker = "hitter, rules: Plain(damage: 5), specials: [(effects: [(effect: Burn)])]";
    let target = "hitpoints: 100, attack_interval: 60, reflect: (flat: 5), rules: Mud(dexterity: 60)";
    let fight = duel(attacker, target).play(10.0);
    assert_eq!(fight.count("absorbed"), 5);
    assert_eq!((fight.hitpoints("A"), fight.hitpoints("B")), (1000, 100));
}
