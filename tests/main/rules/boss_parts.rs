//! The parts that Melvor's bosses are made of, each on a fight with no dice in it.

use std::sync::Arc;

use fightlab::content::Files;
use fightlab::rules::attack_type::AttackType;
use fightlab::rules::units::Millis;
use fightlab::sim::*;

const HERO: Who = Who(0);
const BOSS: Who = Who(1);

/// A fight between two who have 1,000 hitpoints and hit for 10 every second, unless their fields say otherwise.
fn numbered(number: u64, hero: &str, boss: &str) -> Fight {
    let base = "(hitpoints: 1000, attack_interval: 1, rules: Plain(damage: 10))";
    let member = |name, fields| format!("(members: [(from: \"base\", name: \"{name}\", {fields})])");
    let text = format!("(teams: [{}, {}])", member("Hero", hero), member("Boss", boss));
    let scenario =
        Files::none().with("base.ron", base).with("fight.ron", text).load_fight(&["fight.ron"]).unwrap();
    Fight::new(Arc::new(Plan::new(&scenario.value).unwrap()), 0, number, Detail::Events)
}

fn fight(hero: &str, boss: &str) -> Fight {
    numbered(0, hero, boss)
}

/// When `who` hits in the first `seconds`, in milliseconds, and for how much.
fn hits(mut fight: Fight, who: Who, seconds: i64) -> Vec<(i64, i64)> {
    fight.run_until(Millis(seconds * 1000));
    let hit = |event: Event| match event.kind {
        EventKind::Hit { attacker, harm, .. } if attacker == who => Some((event.time.0, harm.damage)),
        _ => None,
    };
    fight.take_events().into_iter().filter_map(hit).collect()
}

fn damages(fight: Fight, who: Who, seconds: i64) -> Vec<i64> {
    hits(fight, who, seconds).into_iter().map(|(_, damage)| damage).collect()
}

fn healed(mut fight: Fight, seconds: i64) -> i64 {
    fight.run_until(Millis(seconds * 1000));
    fight.state().tally(BOSS).healed
}

#[test]
fn rebirth_turns_a_lethal_wound_into_full_hitpoints_without_a_death() {
    let mut fight = fight("", "hitpoints: 15, modifiers: (rebirth_chance: 100)");
    fight.run_until(Millis(4_000));
    let tally = fight.state().tally(BOSS);
    assert_eq!((tally.damage_taken, tally.healed, tally.deaths), (30, 30, 0));
}

#[test]
fn evasion_by_hitpoints_falls_with_each_wound() {
    let mut fight =
        fight("", "hitpoints: 40, evasion: (melee: 1000), modifiers: (evasion_by_hitpoints: 130)");
    let evasions = [0, 1_000, 2_000].map(|time| {
        fight.run_until(Millis(time));
        fight.sheet(BOSS).0.evasion.unwrap().melee
    });
    assert_eq!(evasions, [1300, 975, 650]);
}

#[test]
fn damage_against_an_ailment_counts_only_while_the_target_has_it() {
    let boss = "specials: [(damage: [Fixed(10), Against(ailment: Cursed, damage: Fixed(7))])],
        triggers: [(when: FightStart, effects: [(effect: Status(name: \"Hex\", kind: Curse, seconds: 2.5))])]";
    assert_eq!(damages(fight("", boss), BOSS, 4), [17, 17, 10, 10]);
}

#[test]
fn a_mark_builds_to_its_most_turns_and_each_is_one_more_hit_that_it_still_weakens() {
    let mark = "(effect: Status(name: \"Mark\", turns: 1, max_turns: 3, modifiers: (damage_taken: 100)))";
    let boss = format!(
        "specials: [(consumes: \"Mark\", gap: 0.1)], triggers: [(when: FightStart, effects: [{mark}, {mark}, {mark}, {mark}])]"
    );
    let expected = [(1000, 20), (1100, 20), (1200, 20), (1300, 20), (2300, 10)];
    assert_eq!(hits(fight("attack_interval: 60", &boss), BOSS, 3), expected);
}

#[test]
fn a_status_of_no_turns_ends_with_the_attack_that_gave_it() {
    let boss =
        "specials: [(hits: 2, gap: 1.5, before_hit: [(effect: Status(name: \"Gale\", kind: Buff, turns: 0,
        modifiers: (damage_reduction: 50)))])]";
    // The gale blows from 1 s to 2.5 s, and again from 3.5 s.
    assert_eq!(damages(fight("attack_interval: 0.8", boss), HERO, 4), [10, 5, 5, 10, 5]);
}

#[test]
fn a_status_can_count_the_turns_of_whoever_gave_it() {
    let boss = "triggers: [(when: FightStart, effects: [(effect: Status(name: \"Dread\", turns: 2,
        counts_source_turns: true, modifiers: (max_hit: -50)))])]";
    assert_eq!(damages(fight("attack_interval: 0.45", boss), HERO, 3), [5, 5, 5, 5, 10, 10]);
}

#[test]
fn healing_over_time_comes_to_its_total_whatever_the_defences() {
    let boss =
        "damage_reduction: 50, triggers: [(when: HealthBelow(100), effects: [(effect: Status(name: \"Mend\",
        kind: Buff, over_time: (total: Fixed(43), ticks: 4, every: 0.25, heals: true)))])]";
    assert_eq!(healed(fight("rules: Plain(damage: 200)", boss), 3), 43);
}

#[test]
fn area_negation_takes_points_off_a_negatable_heal() {
    let boss = "attack_interval: 1.5, triggers: [(when: Turns(1), effects: [(effect: Heal(negatable: true,
        amount: Share(percent: 20, of: Hitpoints)))])]";
    let healed = |negation| {
        let hero = format!(
            "attack_interval: 1.2, rules: Plain(damage: 500), modifiers: (area_negation: {negation})"
        );
        healed(fight(&hero, boss), 2)
    };
    assert_eq!([0, 15, 25].map(healed), [100, 25, 0]);
}

#[test]
fn the_moments_after_an_attack_come_on_a_miss_too() {
    let hurt_by = |when: &str| {
        let boss = format!(
            "rules: Plain(damage: 10, hit_chance: 0), specials: [(hits: 3)],
            triggers: [(when: {when}, effects: [(effect: Hurt(amount: Fixed(1)))])]"
        );
        let mut fight = fight("", &boss);
        fight.run_until(Millis(2_000));
        fight.state().tally(HERO).damage_taken
    };
    assert_eq!(["AfterAttack", "AfterFirstAttack", "Hit"].map(hurt_by), [3, 1, 0]);
}

#[test]
fn an_effect_waits_for_its_condition_on_the_enemy() {
    let boss = "specials: [(effects: [(effect: Sleep(turns: 9), only_if_enemy: HealthBelow(50))])]";
    // The hit at 3 s takes the hero from 20 of 40 to 10, after four attacks of its own.
    assert_eq!(damages(fight("hitpoints: 40, attack_interval: 0.7", boss), HERO, 4).len(), 4);
}

#[test]
fn no_status_lands_on_one_who_is_immune_to_its_source() {
    let boss = "specials: [(before_hit: [(effect: Freeze(turns: 9))])]";
    assert_eq!(
        damages(fight("attack_interval: 1.5, modifiers: (melee_protection: 100)", boss), HERO, 3),
        [10, 10]
    );
}

#[test]
fn a_conditional_part_of_a_perk_comes_and_goes_by_itself() {
    let hero = "hitpoints: 40, attack_interval: 0.9, equipment: [(modifiers: (flat_max_hit: 1, flat_min_hit: 99), conditional: [
        (only_while: HealthBelow(75), modifiers: (flat_max_hit: 5)), (only_while: Using(Magic), modifiers: (flat_max_hit: 50))])]";
    assert_eq!(damages(fight(hero, ""), HERO, 3), [11, 11, 16]);
}

#[test]
fn a_random_attack_type_is_drawn_evenly() {
    let boss = "rules: MelvorMonster(random_attack_type: true, spell_max_hit: 10)";
    let drawn = |number| {
        let mut fight = numbered(number, "", boss);
        fight.run_until(Millis::ZERO);
        fight.sheet(BOSS).0.attack_type
    };
    let draws: Vec<_> = (0..60).map(drawn).collect();
    for attack_type in AttackType::ALL {
        // Three standard deviations around 20.
        assert!((9..=31).contains(&draws.iter().filter(|&&it| it == attack_type).count()), "{draws:?}");
    }
}
