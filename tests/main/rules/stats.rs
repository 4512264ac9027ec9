//! Melvor's sheet: styles, hidden levels, modifiers, equipment and game modes.

use fightlab::rules::sheet::Sheet;
use fightlab::rules::units::Millis;
use fightlab::sim::Outcome;

use crate::support::duel;

fn sheet(fighter: &str) -> Sheet {
    duel(fighter, "dummy").sheet("A")
}

#[test]
fn each_style_has_its_bonus_and_its_hidden_levels() {
    let styles = [
        ("Stab", 55 * 74, 49, 63, 3000),
        ("Slash", 49 * 84, 49, 69, 3000),
        ("Block", 49 * 94, 55, 63, 3000),
        ("Accurate", 55 * 104, 49, 69, 3000),
        ("Rapid", 49 * 104, 49, 63, 2600),
        ("Longrange", 52 * 104, 52, 66, 3000),
        ("Magic", 55 * 114, 49, 124, 3000),
        ("Defensive", 52 * 114, 52, 123, 3000),
    ];
    for (style, accuracy, defence, max_hit, interval) in styles {
        let found = sheet(&format!(
            "attack_interval: 3, rules: MelvorPlayer(style: {style}, spell_max_hit: 101,
                levels: (attack: 40, strength: 40, defence: 40, ranged: 40, magic: 40),
                bonuses: (stab: 10, slash: 20, block: 30, ranged_attack: 40, magic_attack: 50,
                    melee_strength: 2, ranged_strength: 2))"
        ));
        assert_eq!(
            (found.accuracy.unwrap(), found.evasion.unwrap().melee, found.max_hit, found.attack_interval.0),
            (accuracy, defence * 64, max_hit, interval),
            "{style}"
        );
    }
}

#[test]
fn hidden_levels_add_up_past_the_cap_and_leave_the_combat_level_alone() {
    let found = sheet(
        "modifiers: (hidden_attack: 3, hidden_share: 10),
        rules: MelvorPlayer(levels: (attack: 119), hidden_levels: (attack: 5))",
    );
    assert_eq!(found.accuracy, Some((119 + 6 + 5 + 3 + 11 + 9) * 64));
    assert_eq!(found.combat_level, Some(39));
}

#[test]
fn a_real_level_above_120_gets_a_warning() {
    let problems = |level| {
        let player = format!("rules: MelvorPlayer(levels: (magic: {level}))");
        duel(&player, "dummy").load().unwrap().value.problems().len()
    };
    assert_eq!([120, 121].map(problems), [0, 1]);
}

#[test]
fn percentages_to_one_stat_are_summed_and_applied_once() {
    let player = "player, modifiers: (accuracy: 25, ranged_accuracy: 99), passives: [(modifiers: (melee_accuracy: 25))]";
    assert_eq!(sheet(player).accuracy, Some(16 * 64 * 3 / 2));
}

#[test]
fn flat_hitpoints_go_in_before_the_percentage_and_ten_are_always_left() {
    assert_eq!(sheet("player, modifiers: (flat_hitpoints: 100, hitpoints: 50)").hitpoints, 1650);
    assert_eq!(sheet("player, modifiers: (hitpoints: -100)").hitpoints, 10);
}

#[test]
fn the_flat_max_hit_goes_in_after_the_percentage_and_the_min_hit_follows_it() {
    let hits = |modifiers| {
        let found = sheet(&format!("player, modifiers: ({modifiers})"));
        (found.min_hit, found.max_hit)
    };
    assert_eq!(hits(""), (1, 23));
    assert_eq!(
        hits("max_hit: 50, flat_max_hit: 10, min_hit_from_max: 25, flat_min_hit: 5"),
        (1 + 11 + 5, 34 + 10)
    );
    assert_eq!(hits("flat_min_hit: 500"), (23, 23));
    assert_eq!(hits("max_hit: -100, flat_min_hit: -5"), (1, 1));
}

#[test]
fn a_normal_hit_is_anything_from_the_min_hit_to_the_max_hit() {
    let player = "player, specials: [], modifiers: (flat_min_hit: 10)";
    let mut damages = duel(player, "dummy, hitpoints: 100000").play(600.0).damages("A");
    damages.sort_unstable();
    damages.dedup();
    assert_eq!(damages, Vec::from_iter(11..=23));
}

#[test]
fn a_boost_to_the_strength_bonus_comes_before_the_formula() {
    let player =
        "player, modifiers: (strength_bonus: 50), rules: MelvorPlayer(bonuses: (melee_strength: 41))";
    // 10 × (1.3 + 1 + 61 / 80 + 610 / 640)
    assert_eq!(sheet(player).max_hit, 40);
}

#[test]
fn the_interval_takes_its_percentage_then_flat_time_then_halving_then_whole_ticks() {
    let player = "player, attack_interval: 3, rules: MelvorPlayer(style: Rapid),
        modifiers: (attack_interval: 25, flat_attack_interval: -0.03, halve_attack_interval: 1)";
    assert_eq!(sheet(player).attack_interval, Millis(1650));
}

#[test]
fn the_gap_of_a_melvor_multi_hit_is_whole_ticks_too() {
    let fight = duel("monster, specials: [(hits: 3, gap: 0.14)]", "dummy").play(3.0);
    assert_eq!(fight.times("hits B"), [2000, 2100, 2200]);
}

#[test]
fn items_add_their_bonuses_and_the_weapon_gives_the_speed_and_the_attack_type() {
    let armed = |style| {
        format!(
            "rules: MelvorPlayer(style: {style}, bonuses: (stab: 1)), equipment: [
                (name: 'Dirk', slot: Weapon, attack_type: Melee, attack_interval: 2.2, bonuses: (stab: 10)),
                (slot: Gloves, bonuses: (stab: 5, melee_defence: 6))]"
        )
    };
    let found = sheet(&armed("Stab"));
    assert_eq!((found.accuracy, found.evasion.unwrap().melee), (Some(16 * 80), 10 * 70));
    assert_eq!(found.attack_interval, Millis(2200));
    assert!(duel(&armed("Rapid"), "dummy").load().unwrap_err().contains("Dirk is a Melee weapon"));
}

#[test]
fn changing_gear_keeps_the_share_of_hitpoints_and_restarts_the_attack() {
    let fight = duel("player", "dummy")
        .edit(0.5, "A", "Hitpoints(333)")
        .set(1.0, "A", "equipment", "[(name: \\'Ring\\', modifiers: (hitpoints: 50))]")
        .set(4.0, "A", "equipment.Ring.bonuses.stab", "5")
        .play(5.0);
    assert_eq!(fight.hitpoints("A"), 500);
    assert_eq!(fight.times("hits B"), [3000, 5000], "tuning an item is not a change of gear");
}

#[test]
fn an_ancient_magick_ignores_levels_and_max_hit_modifiers() {
    let mage = "modifiers: (max_hit: 50, flat_max_hit: 10), spell: (ancient: true, spell_max_hit: 200),
        rules: MelvorPlayer(style: Magic, levels: (magic: 99), bonuses: (magic_damage: 40))";
    assert_eq!(sheet(mage).max_hit, 200);
}

#[test]
fn abyssal_levels_count_only_with_abyssal_or_eternal_damage() {
    let figures = |damage_type| {
        let found = sheet(&format!(
            "damage_type: {damage_type}, rules: MelvorPlayer(style: Magic, spell_max_hit: 101,
                levels: (hitpoints: 120, magic: 43), abyssal_levels: (hitpoints: 2, magic: 50))"
        ));
        (found.hitpoints, found.accuracy.unwrap(), found.max_hit)
    };
    assert_eq!(figures("Normal"), (1200, 58 * 64, 126));
    assert_eq!(figures("Abyssal"), ((990 + 400) * 10, 108 * 64, 151));
    assert_eq!(figures("Eternal"), ((990 + 400) * 10, 108 * 64, 126));
}

#[test]
fn adventure_mode_multiplies_every_figure_by_ten_and_no_reward() {
    let player = "player, food: [(heals: 30)], reflect: (flat: 2), modifiers: (flat_max_hit: 10),
        rules: MelvorPlayer(bonuses: (melee_strength: 2))";
    let fight = duel(player, "monster").rulings("game_mode: Adventure").edit(3.0, "A", "Eat").play(3.0);
    assert_eq!((fight.sheet("A").hitpoints, fight.sheet("A").max_hit), (10_000, 235 + 100));
    assert_eq!(
        [fight.amounts("hits A"), fight.amounts("reflects"), fight.amounts("eats")],
        [[1000], [20], [300]]
    );
    assert_eq!(fight.tally("A").experience.attack, 40.0);
}

#[test]
fn hardcore_mode_has_no_regeneration_and_one_life() {
    let setup =
        duel("player, respawn: 1", "dummy").rulings("game_mode: Hardcore").edit(1.0, "A", "Hitpoints(5)");
    assert_eq!(setup.play(15.0).hitpoints("A"), 5);
    assert_eq!(setup.edit(2.0, "A", "Kill").play(15.0).outcome(), Outcome::Win(1));
}
