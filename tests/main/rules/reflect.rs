//! Lifesteal and reflect.

use crate::support::duel;

#[test]
fn lifesteal_sums_the_attacks_own_with_the_modifiers_and_rounds_down() {
    let thief = "hitter, lifesteal: 5, modifiers: (melee_lifesteal: 7.5, magic_lifesteal: 50),
        specials: [(name: 'Life Leech', lifesteal: 20)]";
    let fight = duel(thief, "dummy").edit(1.0, "A", "Hitpoints(500)").play(2.0);
    assert_eq!(fight.timed("by lifesteal"), [(2000, 32)]);
}

#[test]
fn lifesteal_takes_nothing_from_overkill() {
    let fight =
        duel("hitter, lifesteal: 50", "dummy, hitpoints: 10").edit(1.0, "A", "Hitpoints(500)").play(2.0);
    assert_eq!(fight.amounts("by lifesteal"), [5]);
}

#[test]
fn reflect_adds_its_share_and_its_flat_part_and_does_not_lessen_the_hit() {
    let fight = duel("hitter", "dummy, reflect: (percent: 25, flat: 3)").play(2.0);
    assert_eq!((fight.hitpoints("A"), fight.hitpoints("B")), (972, 900));
}

#[test]
fn random_reflect_runs_from_nothing_to_its_top() {
    let fight = duel("hitter, rules: Plain(damage: 1)", "dummy, reflect: (random: 3)").play(200.0);
    let amounts = fight.amounts("reflects");
    assert_eq!((amounts.iter().min(), amounts.iter().max()), (Some(&1), Some(&3)));
    assert!(amounts.len() < 100, "a roll of 0 reflects nothing");
}

#[test]
fn reflect_is_ready_again_exactly_two_seconds_later() {
    let attacker = "hitter, attack_interval: 0.5";
    assert_eq!(duel(attacker, "dummy, reflect: (flat: 1)").play(4.5).times("reflects"), [500, 2500, 4500]);
    let quick = duel(attacker, "dummy, reflect: (flat: 1, cooldown: 1)").play(2.5);
    assert_eq!(quick.times("reflects"), [500, 1500, 2500]);
}

#[test]
fn the_wiki_limits_reflect_by_its_cooldown_and_the_game_to_once_a_turn() {
    let barrage = "player, attack_interval: 0.5,
        specials: [(hits: 4, gap: 1, damage: Fixed(10), cannot_miss: true)]";
    let setup = duel(barrage, "monster, attack_interval: 60, reflect: (flat: 1)");
    assert_eq!(setup.play(5.0).times("reflects"), [500, 2500, 5000]);
    assert_eq!(setup.rulings("reading: Game").play(5.0).times("reflects"), [500, 4000]);
}

#[test]
fn the_wiki_reduces_a_reflect_by_the_receivers_reduction_and_the_game_by_the_reflectors() {
    let reflector = "monster, attack_interval: 60, damage_reduction: 50, reflect: (flat: 40)";
    let setup = duel("player, damage_reduction: 25", reflector);
    assert_eq!(setup.play(2.0).amounts("reflects"), [30]);
    assert_eq!(setup.rulings("reading: Game").play(2.0).amounts("reflects"), [20]);
}

#[test]
fn the_triangle_counts_for_a_players_reflect_and_it_earns_no_experience() {
    let archer = "monster, rules: MelvorMonster(attack_type: Ranged)";
    let fight = duel("player, attack_interval: 60, reflect: (flat: 100)", archer).play(2.0);
    assert_eq!(fight.amounts("reflects"), [110]);
    assert_eq!(fight.tally("A").experience.hitpoints, 0.0);
}

#[test]
fn reflect_leaves_one_hitpoint() {
    let fight = duel("hitter, hitpoints: 30", "dummy, reflect: (percent: 100)").play(4.0);
    assert_eq!((fight.hitpoints("A"), fight.sheet("A").hitpoints), (1, 30));
}
