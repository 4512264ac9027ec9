//! Prayers, curses, auroras, runes and ammunition, and paying for them.

use crate::support::{assert_rate, duel};

const BAG: &str = "dummy, hitpoints: 1000000";
const MAGE: &str = "player, rules: MelvorPlayer(style: Magic)";
const ARCHER: &str = "player, rules: MelvorPlayer(style: Accurate)";
const THREE_MISSES: &str = "accuracy: 0, specials: [(hits: 3)]";
const ELUSIVE: &str = "dummy, evasion: (melee: 1, ranged: 1, magic: 1)";

#[test]
fn prayers_are_paid_once_for_an_own_turn_and_for_every_enemy_attempt_hit_or_miss() {
    let spent = |prayer, enemy: &str| {
        let player = format!("player, {THREE_MISSES}, prayers: ['{prayer}']");
        duel(&player, enemy).play(3.0).spent("A", "prayer points")
    };
    assert_eq!(spent("piety", ELUSIVE), 7);
    assert_eq!(spent("stone_skin", &format!("monster, {THREE_MISSES}")), 3 * 3);
}

#[test]
fn a_regeneration_prayer_is_paid_only_while_hurt() {
    let fight = duel("player, prayers: ['rapid_heal']", BAG).edit(15.0, "A", "Hitpoints(970)").play(50.0);
    assert_eq!((fight.amounts("by regeneration"), fight.spent("A", "prayer points")), (vec![20, 10], 2 * 4));
}

#[test]
fn a_prayers_cost_takes_its_flat_change_then_its_percentage_and_is_at_least_one() {
    let cost = |modifiers| {
        duel(&format!("player, prayers: ['piety'], modifiers: ({modifiers})"), BAG)
            .play(2.0)
            .spent("A", "prayer points")
    };
    assert_eq!([cost("flat_prayer_cost: -2, prayer_cost: 50"), cost("prayer_cost: -100")], [7, 1]);
}

#[test]
fn all_prayers_end_when_the_points_fall_below_the_dearest() {
    let fight = duel("player, prayers: ['piety', 'safeguard'], prayer_points: 22", "monster").play(6.0);
    // 7 for its own turn and 1 for the monster's leave 14, and then 6.
    assert_eq!([fight.times("Piety ends"), fight.times("Safeguard ends")], [[4000], [4000]]);
    assert_eq!((fight.damages("B"), fight.spent("A", "prayer points")), (vec![99, 99, 100], 16));
}

#[test]
fn preservation_of_each_supply_stops_at_80_percent() {
    let cases = [
        ("player, prayers: ['thick_skin']".to_owned(), "prayer", "prayer points"),
        (ARCHER.to_owned(), "ammunition", "ammunition"),
        (format!("{MAGE}, spell: (costs: [(spends: Rune('Air'))])"), "rune", "Air Rune"),
    ];
    for (fighter, kind, supply) in cases {
        let fight = duel(&format!("{fighter}, modifiers: ({kind}_preservation: 100)"), BAG).play(2000.0);
        assert_rate(fight.spent("A", supply) as usize, 1000, 0.2);
    }
}

#[test]
fn a_turn_takes_one_piece_of_ammunition_and_without_it_only_the_monster_attacks() {
    let fight = duel(&format!("{ARCHER}, {THREE_MISSES}, ammunition: 2"), "monster").play(10.0);
    assert_eq!(fight.times("misses B"), [2000, 2200, 2400, 4400, 4600, 4800]);
    assert_eq!(fight.count("hits A"), 5);
}

#[test]
fn a_spell_is_paid_each_turn_a_staff_lowers_its_cost_to_no_less_than_one_and_it_needs_every_rune() {
    let mage = format!(
        "{MAGE}, runes: {{'Air': 100, 'Fire': 2}}, equipment: [(provides_runes: {{'Air': 3, 'Fire': 3}})],
        spell: (costs: [(spends: Rune('Air'), amount: 5), (spends: Rune('Fire'), amount: 2)]), specials: [(hits: 2)]"
    );
    let fight = duel(&mage, BAG).play(7.0);
    assert_eq!((fight.spent("A", "Air Rune"), fight.spent("A", "Fire Rune")), (2 * 2, 2));
    assert_eq!((fight.count("hits B"), fight.times("loses a turn (Fire Rune)")), (4, vec![6400]));
}

#[test]
fn one_preservation_roll_covers_all_of_a_spells_runes() {
    let mage = format!(
        "{MAGE}, modifiers: (rune_preservation: 50), spell: (costs: [(spends: Rune('Air')), (spends: Rune('Fire'))])"
    );
    let fight = duel(&mage, BAG).play(2000.0);
    assert_rate(fight.spent("A", "Air Rune") as usize, 1000, 0.5);
    assert_eq!(fight.spent("A", "Air Rune"), fight.spent("A", "Fire Rune"));
}

#[test]
fn an_aurora_is_paid_on_every_attempt_and_ends_without_its_runes() {
    let aurora = "aurora: (name: 'Glow', costs: [(spends: Rune('Light'), amount: 2, per: Attack)])";
    let fight = duel(&format!("{MAGE}, {THREE_MISSES}, {aurora}, runes: {{'Light': 9}}"), ELUSIVE).play(5.0);
    assert_eq!((fight.spent("A", "Light Rune"), fight.times("Glow ends")), (8, vec![4400]));
}

#[test]
fn a_curse_lands_on_a_miss_lasts_three_of_the_targets_turns_and_is_paid_per_cast() {
    let curse = "curse: (triggers: [(when: Attack, costs: [(spends: Rune('Mind'), amount: 2)],
        effects: [(effect: Status(name: 'Hex', kind: Curse, turns: 3))])])";
    let fight = duel(&format!("{MAGE}, accuracy: 0, specials: [], {curse}"), "monster, attack_interval: 3")
        .play(10.0);
    assert_eq!((fight.times("gets Hex"), fight.times("Hex ends")), (vec![2000, 10_000], vec![9000]));
    assert_eq!((fight.count("misses B"), fight.spent("A", "Mind Rune")), (5, 2 * 2));
}

#[test]
fn a_curse_counts_for_the_hit_that_it_is_cast_with() {
    assert_eq!(duel(&format!("{MAGE}, curse: 'anguish_ii'"), BAG).play(2.0).damages("A"), [110]);
}

#[test]
fn a_target_bears_one_curse_at_a_time() {
    let witches = [("A", "hitter, curse: 'anguish_i'"), ("C", "hitter, attack_interval: 3, curse: 'decay'")];
    let fight = crate::support::Setup::default().team(&witches).team(&[("B", BAG)]).play(6.0);
    assert_eq!((fight.count("gets Anguish"), fight.count("gets Decay")), (1, 0));
}

#[test]
fn a_curse_needs_a_standard_spell_and_an_aurora_needs_magic() {
    let ancient = format!("{MAGE}, spell: 'gust', curse: 'anguish_i'");
    for fighter in ["player, curse: 'anguish_i'", &ancient] {
        assert_eq!(duel(fighter, BAG).play(2.0).count("gets Anguish"), 0);
    }
    assert_eq!(duel("player, aurora: 'fury_i'", BAG).sheet("A").max_hit, 23);
}

#[test]
fn confusion_and_decay_hurt_on_the_first_landed_hit_of_each_of_three_turns() {
    let hurts = |curse, victim| {
        let witch = format!(
            "hitter, hitpoints: 100000, attack_interval: 1, rules: Plain(damage: 0), curse: '{curse}'"
        );
        duel(&witch, victim).edit(1.5, "A", "AttackIn(60)").play(10.0).timed("hurts B")
    };
    assert_eq!(hurts("confusion", "hitter"), [(2000, 20), (4000, 19), (6000, 19)]);
    assert_eq!(hurts("decay", "hitter, specials: [(hits: 2)]"), [(2000, 25), (4200, 24), (6400, 23)]);
    assert_eq!(hurts("confusion", "hitter, hitpoints: 1000000, damage_reduction: 50")[0], (2000, 5000));
    assert_eq!(hurts("confusion", "hitter, rules: Plain(hit_chance: 0)"), []);
}
