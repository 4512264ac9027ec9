//! Auto-eat, eating by hand and regeneration.

use fightlab::rules::units::Millis;
use fightlab::sim::Outcome;

use crate::support::{Setup, assert_rate, duel};

const PIES: &str = "food: [(name: 'Pie', heals: 100)]";

/// A takes `damage` every 2 s.
fn struck(eater: &str, damage: i64) -> Setup {
    duel(&format!("dummy, {eater}"), &format!("hitter, rules: Plain(damage: {damage})"))
}

fn after_a_hit(eater: &str, damage: i64) -> i64 {
    struck(eater, damage).play(2.0).hitpoints("A")
}

#[test]
fn each_tier_eats_at_its_threshold_and_up_to_its_limit_at_its_efficiency() {
    for (tier, threshold, meal) in [(1, 200, 4 * 60), (2, 300, 4 * 80), (3, 400, 4 * 100)] {
        let eater = format!("{PIES}, auto_eat: (tier: {tier})");
        assert_eq!(after_a_hit(&eater, 1000 - threshold), threshold + meal);
        assert_eq!(after_a_hit(&eater, 999 - threshold), threshold + 1);
        assert_eq!(
            struck(&eater, 1000 - threshold).rulings("eat_at_threshold: false").play(2.0).hitpoints("A"),
            threshold
        );
    }
}

#[test]
fn modifiers_move_the_threshold_the_limit_the_efficiency_and_the_food() {
    let with = |more, damage| after_a_hit(&format!("{PIES}, auto_eat: (tier: 3), {more}"), damage);
    assert_eq!(with("passives: ['wasteful_ring']", 550), 450 + 5 * 75);
    assert_eq!(with("prayers: ['redemption']", 600), 1000);
    assert_eq!(with("modifiers: (food_healing: 25)", 600), 400 + 4 * 125);
    let queasy = struck(&format!("{PIES}, auto_eat: (tier: 3), modifiers: (auto_eat_efficiency: -500)"), 600);
    assert_eq!(queasy.play(2.0).tally("A").food_eaten, 400, "efficiency is at least 1%");
}

#[test]
fn a_meal_can_pass_the_limit_but_not_the_maximum() {
    assert_eq!(after_a_hit("food: [(heals: 900)], auto_eat: (tier: 3)", 600), 1000);
}

#[test]
fn a_lethal_hit_cannot_be_eaten_through() {
    let fight = struck(&format!("{PIES}, auto_eat: (tier: 3)"), 1000).play(2.0);
    assert_eq!((fight.outcome(), fight.tally("A").food_eaten), (Outcome::Win(1), 0));
}

#[test]
fn it_eats_between_two_hits_of_one_instant() {
    let (eater, ogre) = (format!("dummy, {PIES}, auto_eat: (tier: 3)"), "hitter, rules: Plain(damage: 600)");
    let fight = Setup::default().team(&[("A", &eater)]).team(&[("B", ogre), ("C", ogre)]).play(2.0);
    assert_eq!(fight.timed("eats"), [(2000, 400), (2000, 600)]);
}

#[test]
fn it_eats_after_each_hit_tick_and_reflect_but_not_on_a_miss_or_a_timer() {
    let meals = |own: &str, enemy| {
        let eater = format!("{own}, food: [(heals: 1, count: 1000)], auto_eat: (threshold: 100, limit: 100)");
        duel(&eater, enemy).edit(1.0, "A", "Hitpoints(900)").play(3.0).times("eats")
    };
    assert_eq!(meals("dummy", "hitter, specials: [(hits: 3)]"), [2000, 2200, 2400]);
    assert_eq!(
        meals("dummy", "hitter, specials: [(damage: [], effects: [(effect: Burn)])]"),
        [2250, 2500, 2750, 3000]
    );
    assert_eq!(meals("hitter", "dummy, reflect: (flat: 5)"), [2000]);
    assert_eq!(meals("dummy", "hitter, rules: Plain(hit_chance: 0)"), [0; 0]);
}

#[test]
fn auto_eating_leaves_the_attack_timer_alone() {
    let eater = format!("hitter, attack_interval: 3, {PIES}, auto_eat: (threshold: 100, limit: 100)");
    let fight = duel(&eater, "hitter").play(6.0);
    assert_eq!((fight.times("eats"), fight.times("hits B")), (vec![2000, 4000, 6000], vec![3000, 6000]));
}

#[test]
fn foods_are_eaten_in_order_until_they_run_out() {
    let larder = "auto_eat: (tier: 3), food: [(name: 'Pie', heals: 100, count: 1), (name: 'Ham', heals: 200, count: 3)]";
    let fight = struck(larder, 600).play(60.0);
    assert_eq!(
        (fight.timed("Pie and"), fight.timed("Ham and")),
        (vec![(2000, 100)], vec![(2000, 400), (4000, 200)])
    );
    assert_eq!((fight.tally("A").out_of_food, fight.times("A is killed")), (Some(Millis(4000)), vec![6000]));
}

#[test]
fn one_preservation_roll_of_at_most_80_percent_covers_a_meal() {
    let eater =
        format!("{PIES}, auto_eat: (threshold: 100, limit: 100), modifiers: (food_preservation: 100)");
    let fight = struck(&eater, 300).play(2000.0);
    assert_rate(fight.count("preserved"), 1000, 0.8);
    assert_eq!(fight.tally("A").food_eaten as usize, 3 * (1000 - fight.count("preserved")));
}

#[test]
fn eating_by_hand_takes_one_whole_piece_and_restarts_the_attack_and_the_summons() {
    let eater = format!("hitter, {PIES}, auto_eat: (tier: 1), summons: [(name: 'Wolf', max_hit: 1)]");
    let fight = duel(&eater, "dummy").edit(1.0, "A", "Hitpoints(500)").edit(1.5, "A", "Eat").play(4.5);
    assert_eq!(
        (fight.timed("eats 1 Pie"), fight.hits("A")),
        (vec![(1500, 100)], vec![(3500, 100), (4500, 1)])
    );
}

#[test]
fn eating_by_hand_does_nothing_at_full_hitpoints() {
    let fight = duel(&format!("hitter, {PIES}"), "dummy").edit(1.5, "A", "Eat").play(2.0);
    assert_eq!((fight.tally("A").food_eaten, fight.times("hits B")), (0, vec![2000]));
}

#[test]
fn eating_by_hand_cancels_a_multi_hit_and_the_next_special_unless_that_is_the_spell() {
    let hits = |source: &str| {
        let setup = duel(&format!("hitter, {PIES}, {source}"), "dummy").edit(1.0, "A", "Hitpoints(500)");
        setup.edit(2.3, "A", "Eat").play(4.4).hits("A")
    };
    let barrage = "specials: [(hits: 5, damage: Fixed(7))]";
    assert_eq!(hits(barrage), [(2000, 7), (2200, 7), (4300, 100)]);
    assert_eq!(hits(&format!("spell: (ancient: true, {barrage})")), [(2000, 7), (2200, 7), (4300, 7)]);
}

fn regeneration(fighter: &str) -> Vec<(i64, i64)> {
    duel(fighter, "dummy, hitpoints: 100000")
        .edit(1.0, "A", "Hitpoints(500)")
        .play(20.0)
        .timed("by regeneration")
}

#[test]
fn a_player_regenerates_one_percent_every_ten_seconds_and_nobody_else_does() {
    assert_eq!(regeneration("player"), [(10_000, 10), (20_000, 10)]);
    assert_eq!([regeneration("monster"), regeneration("hitter")], [[], []]);
}

#[test]
fn flat_regeneration_goes_in_before_the_percentage_and_its_period_stops_at_two_and_a_half_seconds() {
    assert_eq!(
        regeneration("player, prayers: ['rapid_heal'], modifiers: (regeneration: 50)")[0],
        (10_000, 30)
    );
    assert_eq!(regeneration("player, modifiers: (regeneration_interval: -9)")[..2], [(2500, 10), (5000, 10)]);
}

#[test]
fn anyone_can_regenerate_a_flat_amount_and_a_share_up_to_what_is_missing() {
    assert_eq!(
        regeneration("monster, regeneration: (amount: 5, percent: 30.05, every: 4)"),
        [(4000, 305), (8000, 195)]
    );
}

#[test]
fn regeneration_runs_on_between_fights() {
    let fight =
        duel("player", "dummy, hitpoints: 1, respawn: 30").edit(1.0, "A", "Hitpoints(500)").play(40.0);
    assert_eq!(fight.times("by regeneration"), [10_000, 20_000, 30_000, 40_000]);
}

#[test]
fn food_that_heals_nothing_is_left_uneaten() {
    let fight = duel("hitter", "dummy, food: [(heals: 0, count: 100)], auto_eat: (tier: 3)").play(60.0);
    assert_eq!((fight.tally("B").healed, fight.tally("B").food_eaten), (0, 0));
}
