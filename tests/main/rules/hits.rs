//! One hit: the roll, crits, the triangle, damage reduction and damage types.

use crate::support::{assert_rate, duel};

/// How many of 1,000 attacks hit.
fn hits(attacker: &str, target: &str) -> usize {
    let attacker = format!("hitter, attack_interval: 0.05, {attacker}");
    duel(&attacker, &format!("dummy, hitpoints: 1000000, {target}")).play(50.0).count("hits B")
}

/// What a player with 40 reduction deals to a monster with none, and takes from it, of 100.
fn exchange(style: &str, attack_type: &str, rulings: &str) -> (i64, i64) {
    let player = format!("player, damage_reduction: 40, rules: MelvorPlayer(style: {style})");
    let monster = format!("monster, rules: MelvorMonster(attack_type: {attack_type})");
    let fight = duel(&player, &monster).rulings(rulings).play(2.0);
    (fight.damages("A")[0], fight.damages("B")[0])
}

fn triangle(rulings: &str) -> [[(i64, i64); 3]; 3] {
    ["Stab", "Accurate", "Magic"]
        .map(|style| ["Melee", "Ranged", "Magic"].map(|it| exchange(style, it, rulings)))
}

#[test]
fn accuracy_is_rolled_against_the_evasion_of_its_own_attack_type() {
    let target = "evasion: (melee: 3000, ranged: 500)";
    assert_rate(hits("accuracy: 1000", target), 1000, 1.0 / 6.0);
    assert_rate(hits("accuracy: 1000, attack_type: Ranged", target), 1000, 0.75);
}

#[test]
fn ratings_count_only_when_both_sides_have_one_and_plains_own_chance_always_does() {
    assert_eq!((hits("accuracy: 1", ""), hits("", "evasion: (melee: 9999)")), (1000, 1000));
    assert_rate(hits("rules: Plain(hit_chance: 60)", ""), 1000, 0.6);
    assert_rate(hits("accuracy: 5, rules: Plain(hit_chance: 60)", "evasion: (melee: 5)"), 1000, 0.3);
}

#[test]
fn a_protection_prayer_makes_the_chance_20_percent_even_when_it_was_lower() {
    for (prayer, attack_type) in [("melee", "Melee"), ("ranged", "Ranged"), ("magic", "Magic")] {
        let target = format!("evasion: (melee: 9, ranged: 9, magic: 9), prayers: ['protect_from_{prayer}']");
        assert_rate(hits(&format!("accuracy: 0, attack_type: {attack_type}"), &target), 1000, 0.2);
    }
    assert_eq!(hits("", "prayers: ['protect_from_magic']"), 1000);
}

#[test]
fn an_attack_that_cannot_miss_beats_a_prayer_but_not_a_dodge_or_full_protection() {
    let sure = "specials: [(cannot_miss: true)]";
    assert_eq!(hits(sure, "prayers: ['protect_from_melee']"), 1000);
    assert_eq!(hits(sure, "modifiers: (melee_protection: 100)"), 0);
    assert_rate(hits(sure, "modifiers: (dodge_chance: 30)"), 1000, 0.7);
}

#[test]
fn some_attacks_cannot_miss_only_from_an_accuracy_of_their_own() {
    let gust =
        |accuracy| format!("accuracy: {accuracy}, specials: [(cannot_miss: true, min_accuracy: 20000)]");
    assert_eq!(hits(&gust(20_000), "evasion: (melee: 19999)"), 1000);
    assert_rate(hits(&gust(19_999), "evasion: (melee: 19999)"), 1000, 0.5);
}

#[test]
fn there_are_two_tries_at_most_and_then_a_chance_to_turn_the_miss() {
    let even = |modifiers| hits(&format!("accuracy: 5, modifiers: ({modifiers})"), "evasion: (melee: 5)");
    assert_rate(even("extra_hit_rolls: 3"), 1000, 0.75);
    assert_rate(even("extra_hit_rolls: 1, miss_to_hit: 60"), 1000, 0.9);
}

#[test]
fn a_crit_is_half_again_and_its_chance_belongs_to_an_attack_type() {
    let archer = "hitter, attack_interval: 0.05, attack_type: Ranged, passives: ['deadeye_amulet']";
    let bag = "dummy, hitpoints: 1000000";
    let crits = duel(archer, bag).play(50.0).amounts("critical");
    assert_rate(crits.len(), 1000, 0.25);
    assert!(crits.iter().all(|&damage| damage == 150));
    assert_eq!(duel(&archer.replace("Ranged", "Melee"), bag).play(5.0).count("critical"), 0);
}

const LOADED: &str =
    "slayer_task: true, modifiers: (target_hitpoints_damage: 1, crit_chance: 100, crit_damage: 10,
    damage_dealt: 10, damage_to_all: 5, damage_to_bosses: 5, damage_to_tasks: 5, damage_to_area: 5)";
const BREATH: &str = "[(damage: Fixed(100), cannot_miss: true, dragonbreath: true)]";
const EXPOSED: &str =
    "boss: true, damage_reduction: 25, modifiers: (damage_taken: 10, dragonbreath_damage_taken: -50)";

#[test]
fn a_hit_goes_through_every_factor_and_is_rounded_once() {
    let monster = format!("monster, rules: MelvorMonster(attack_type: Ranged), {EXPOSED}");
    let fight = duel(&format!("player, {LOADED}, specials: {BREATH}"), &monster)
        .with("area: (slayer: true)")
        .play(2.0);
    // (100 + 10) × 1.6 × 1.1 × 1.1 × 1.3 × 0.5 × 0.75 is 103.8. Rounded at each step it would be 102.
    assert_eq!(fight.damages("A"), [103]);
}

#[test]
fn an_ancient_magick_skips_flat_bonuses_and_damage_modifiers_but_not_crits_or_the_triangle() {
    let mage = format!(
        "player, {LOADED}, rules: MelvorPlayer(style: Magic), spell: (ancient: true, specials: {BREATH})"
    );
    // 100 × 1.6 × 1.1 × 0.5 × 0.75
    assert_eq!(duel(&mage, &format!("monster, {EXPOSED}")).play(2.0).damages("A"), [66]);
}

#[test]
fn the_standard_triangle_changes_the_players_damage_and_reduction() {
    let expected = [
        [(100, 60), (110, 50), (85, 70)],
        [(85, 62), (100, 60), (110, 50)],
        [(110, 50), (85, 66), (100, 60)],
    ];
    assert_eq!(triangle(""), expected);
}

#[test]
fn hardcore_and_adventure_have_the_harsher_triangle() {
    let expected = [
        [(100, 60), (110, 50), (75, 80)],
        [(75, 70), (100, 60), (110, 50)],
        [(110, 50), (75, 70), (100, 60)],
    ];
    assert_eq!(triangle("game_mode: Hardcore"), expected);
    assert_eq!(
        triangle("game_mode: Adventure"),
        expected.map(|row| row.map(|(dealt, taken)| (dealt * 10, taken * 10)))
    );
}

#[test]
fn the_reversed_triangle_puts_melee_ahead_of_magic() {
    assert_eq!(exchange("Stab", "Magic", "reversed_triangle: true"), (110, 50));
}

#[test]
fn the_triangle_leaves_monsters_and_other_rule_sets_alone() {
    let archer = "monster, damage_reduction: 40, rules: MelvorMonster(attack_type: Ranged)";
    for (a, b, damages) in
        [("monster", archer, [[60], [100]]), ("player", "hitter, attack_type: Ranged", [[100], [100]])]
    {
        let fight = duel(a, b).play(2.0);
        assert_eq!([fight.damages("A"), fight.damages("B")], damages);
    }
}

#[test]
fn the_wiki_rounds_reduction_down_and_computes_exactly_and_the_game_does_neither() {
    let taken = |damage, attack_type, reduction| {
        let monster = format!(
            "monster, rules: MelvorMonster(attack_type: {attack_type}), specials: [(damage: Fixed({damage}), cannot_miss: true)]"
        );
        let setup = duel(&monster, &format!("player, damage_reduction: {reduction}"));
        [setup.clone(), setup.rulings("reading: Game")].map(|setup| setup.play(2.0).damages("A")[0])
    };
    assert_eq!(taken(501, "Ranged", 30), [315, 313]);
    assert_eq!(taken(100, "Melee", 34), [66, 65]);
}

#[test]
fn reduction_stays_between_nothing_and_95_and_a_hit_can_deal_nothing() {
    let dealt = |attacker, target| duel(attacker, target).play(2.0).damages("A")[0];
    assert_eq!(dealt("hitter", "dummy, damage_reduction: 120"), 5);
    assert_eq!(
        dealt("hitter, enemy_modifiers: (damage_reduction: -30)", "monster, damage_reduction: 10"),
        100
    );
    assert_eq!(
        dealt("monster, specials: [(damage: Fixed(1), cannot_miss: true)]", "player, damage_reduction: 1"),
        0
    );
}

#[test]
fn penalties_come_off_before_scaling_halving_and_the_triangle() {
    let archer =
        "monster, rules: MelvorMonster(attack_type: Ranged), enemy_modifiers: (damage_reduction: -10)";
    let taken = |modifiers| {
        duel(archer, &format!("player, damage_reduction: 50, modifiers: ({modifiers})"))
            .play(2.0)
            .damages("A")[0]
    };
    assert_eq!(taken(""), 100 - 50);
    assert_eq!(taken("scale_reduction: 50, halve_reduction: 1"), 100 - 37);
}

#[test]
fn each_damage_type_has_its_own_reduction_and_cap() {
    let dealt = |damage_type, reductions| {
        let target = format!("dummy, damage_type: Pure, modifiers: ({reductions})");
        duel(&format!("hitter, equipment: [(damage_type: {damage_type})]"), &target).play(2.0).damages("A")[0]
    };
    let types = ["Normal", "Pure", "Abyssal", "Eternal"];
    let some = "damage_reduction: 10, abyssal_reduction: 20, eternal_reduction: 30";
    let all = "damage_reduction: 100, abyssal_reduction: 100, eternal_reduction: 100";
    assert_eq!(types.map(|it| dealt(it, some)), [90, 100, 80, 70]);
    assert_eq!(types.map(|it| dealt(it, all)), [5, 100, 5, 1]);
}

#[test]
fn attacks_on_the_immune_miss_and_apply_nothing() {
    let immunities =
        [("Normal", "Abyssal"), ("Pure", ""), ("Abyssal", "Normal"), ("Eternal", "Normal Abyssal")];
    for (own, immune_to) in immunities {
        for (incoming, _) in immunities {
            let attacker =
                format!("hitter, damage_type: {incoming}, specials: [(before_hit: [(effect: Burn)])]");
            let fight = duel(&attacker, &format!("dummy, damage_type: {own}")).play(3.0);
            assert_eq!(fight.hitpoints("B") == 1000, immune_to.contains(incoming), "{incoming} on {own}");
        }
    }
}

#[test]
fn damage_reduction_is_whole_and_at_least_0_only_under_melvors_rules() {
    let hit = |target: &str| {
        duel("hitter, rules: Plain(damage: 1000)", &format!("{target}, hitpoints: 9000"))
            .play(2.0)
            .damages("A")
    };
    assert_eq!(hit("dummy, modifiers: (damage_reduction: -50)"), [1_500]);
    assert_eq!(hit("dummy, damage_reduction: 12.9"), [871]);
    assert_eq!(hit("monster, modifiers: (damage_reduction: -50)"), [1_000]);
    assert_eq!(hit("monster, damage_reduction: 12.9"), [880]);
}
