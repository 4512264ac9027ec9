//! Building a dragon, its attacks, initiative and defence.

use fightlab::content::model::Severity;
use fightlab::rules::units::Percent;
use fightlab::sim::{EventKind, Outcome, Who};

use crate::support::{Played, Setup, assert_rate, duel};

pub fn dragon(build: &str) -> String {
    format!("rules: Dragon({build})")
}

/// It cannot be dodged or blocked, and deals 10.
fn racer(agility: i64, hitpoints: i64) -> String {
    let build = dragon(&format!("flights: [Blue], strength: 1, agility: {agility}"));
    format!("hitpoints: {hitpoints}, specials: [(cannot_miss: true)], {build}")
}

/// What a physical attack of this element deals, and what the dragon takes of 100 of it.
fn with_element(build: &str, element: &str, rulings: &str) -> (i64, i64) {
    let own = dragon(&format!("{build}, attacks: [(element: '{element}')]")) + ", hitpoints: 1000";
    let enemy = format!("hitter, specials: [(cannot_miss: true, element: '{element}')]");
    let fight = duel(&own, &enemy).rulings(rulings).play(3.0);
    (fight.damages("A")[0], fight.damages("B")[0])
}

fn attackers(fight: &Played) -> String {
    let names = fight.events.iter().filter_map(|event| match event.kind {
        EventKind::Hit { attacker, .. } => Some(fight.fight.plan().name_of(attacker)),
        _ => None,
    });
    names.collect()
}

#[test]
fn each_age_has_its_hitpoints_and_its_budget() {
    let ages = [
        ("Whelp", 10, 100),
        ("Drake", 13, 200),
        ("Dragon", 15, 300),
        ("Wyrm", 17, 400),
        ("Ancient", 20, 500),
    ];
    for (age, points, base) in ages {
        let spending = |points: i64, earned: i64| {
            let build = format!("age: {age}, flights: [Black], endurance: {points}, earned_points: {earned}");
            duel(&dragon(&build), "dummy")
        };
        let problems = |setup: Setup| setup.load().unwrap().value.problems();
        assert_eq!(spending(points, 0).sheet("A").hitpoints, base * (points + 1));
        assert!(problems(spending(points, 0)).is_empty() && problems(spending(points + 2, 2)).is_empty());
        let over = &problems(spending(points + 2, 0))[0];
        assert_eq!((over.severity, over.message.contains("2 over")), (Severity::Failure, true));
        assert_eq!(spending(points + 2, 0).play(3.0).damages("A"), [10], "it still fights");
    }
}

#[test]
fn endurance_is_at_least_one_and_a_ruling_keeps_the_flights_point_out_of_hitpoints() {
    assert_eq!(duel(&dragon("flights: [Nether]"), "dummy").sheet("A").hitpoints, 100);
    let red = duel(&dragon("age: Drake, flights: [Red], endurance: 3"), "dummy");
    assert_eq!(red.rulings("bonus_adds_hitpoints: false").sheet("A").hitpoints, 600);
}

#[test]
fn each_flight_doubles_and_resists_its_own_elements_and_no_other() {
    let flights = [
        ("Black", 1, "Earth Fire"),
        ("Blue", 0, "Ice Magic"),
        ("Green", 0, "Nature Poison"),
        ("Bronze", 0, "Sand Electric"),
        ("Red", 0, "Fire Nature"),
        ("Twilight", 1, ""),
        ("Nether", 1, ""),
    ];
    for (flight, bonus, own) in flights {
        for element in "Earth Fire Ice Magic Nature Poison Sand Electric".split(' ') {
            let plain = 10 * (3 + bonus);
            let expected = if own.contains(element) { (2 * plain, 80) } else { (plain, 100) };
            let build = format!("flights: [{flight}], strength: 3");
            assert_eq!(with_element(&build, &element.to_lowercase(), ""), expected, "{flight}, {element}");
        }
    }
}

#[test]
fn a_hybrid_has_both_flights_elements_at_half_again_and_15_percent() {
    let found =
        ["Ice", "Nature", "Fire"].map(|it| with_element("flights: [Blue, Green], strength: 2", it, ""));
    assert_eq!(found, [(30, 85), (30, 85), (20, 100)]);
}

#[test]
fn a_hybrid_must_pick_one_point_from_each_flight() {
    let picking = |picks| duel(&dragon(&format!("flights: [Blue, Black], hybrid_bonus: [{picks}]")), "dummy");
    let stats = picking("Intelligence, Endurance").sheet("A").offence.dragon_stats().unwrap();
    assert_eq!((stats.strength, stats.intelligence, stats.endurance), (0, 1, 1));
    assert!(picking("Intelligence, Intelligence").load().unwrap_err().contains("Black flight gives"));
    assert!(picking("Strength, Endurance").load().unwrap_err().contains("Blue flight gives"));
}

#[test]
fn training_gives_half_again_without_resistance_and_stacks_only_by_a_ruling() {
    let red = "flights: [Red], strength: 2, trained: ['ice', 'Fire']";
    assert_eq!(with_element(red, "Ice", ""), (30, 100));
    assert_eq!(with_element(red, "Fire", ""), (40, 80));
    assert_eq!(with_element(red, "Fire", "training_stacks: true"), (60, 80));
}

#[test]
fn an_element_of_both_flights_counts_twice_only_by_a_ruling() {
    let hybrid = "flights: [Black, Red], strength: 3";
    assert_eq!(with_element(hybrid, "Fire", ""), (60, 85));
    assert_eq!(with_element(hybrid, "Fire", "shared_elements_stack: true"), (90, 70));
}

#[test]
fn damage_is_rounded_down_after_the_bonus_and_again_after_resistance() {
    let attacker =
        dragon("flights: [Blue, Red], intelligence: 1, attacks: [(kind: Magical, element: 'Ice')]");
    let fight = duel(&attacker, "dummy, resistances: {'Ice': 4}").rulings("damage_per_point: 7").play(3.0);
    // 7 × 3 × 1.5 is 31.5, and 96% of 31 is 29.76. Rounded once it would be 30.
    assert_eq!(fight.damages("A"), [29]);
}

#[test]
fn attacks_are_picked_by_weight_or_by_what_hurts_the_target_most() {
    let red = |choice| {
        let attacks = "[(name: 'Flame', kind: Magical, element: 'Fire', weight: 3), (name: 'Bite')]";
        dragon(&format!("flights: [Red], strength: 3, intelligence: 1, attacks: {attacks}, {choice}"))
    };
    let bag = "dummy, hitpoints: 1000000";
    assert_rate(duel(&red(""), bag).play(3000.0).count("Flame"), 1000, 0.75);
    assert_eq!(duel(&red("attack_choice: Best"), bag).play(30.0).damages("A"), [40; 10]);
    let fireproof = duel(&red(""), "dummy, resistances: {'Fire': 50}").rulings("attack_choice: Best");
    assert_eq!(fireproof.play(30.0).damages("A"), [30; 10]);
}

#[test]
fn everyone_acts_once_in_a_round_of_three_seconds_from_the_highest_agility_down() {
    let [a, b, c, d] = [1, 5, 3, 4].map(|agility| racer(agility, 1000));
    let setup = Setup::default().team(&[("A", &a), ("B", &b)]).team(&[("C", &c)]).team(&[("D", &d)]);
    let fight = setup.play(6.0);
    assert_eq!((attackers(&fight).as_str(), fight.hits("A")), ("BDCABDCA", vec![(3000, 10), (6000, 10)]));
    assert_eq!(setup.rulings("round: 2.5").play(6.0).hits("A"), [(2500, 10), (5000, 10)]);
}

#[test]
fn a_dragon_that_is_dead_by_its_turn_does_not_act() {
    assert_eq!(attackers(&duel(&racer(1, 10), &racer(2, 10)).play(3.0)), "B");
}

#[test]
fn not_even_the_first_dragon_acts_after_a_tick_has_killed_it() {
    let fight = duel(&racer(2, 1), &racer(1, 10)).edit(2.75, "A", "Apply(Burn)").play(3.0);
    assert_eq!(fight.outcome(), Outcome::Win(1));
}

#[test]
fn dice_break_ties_unless_a_ruling_has_tied_dragons_act_together() {
    let setup = duel(&racer(3, 30), &racer(3, 30));
    assert_eq!(setup.fights_in_which(400, |fight| fight.outcome() == Some(Outcome::Draw)), 0);
    assert_rate(setup.fights_in_which(400, |fight| fight.tally(Who(0)).kills == 1), 400, 0.5);
    assert_eq!(setup.rulings("dice_break_ties: false").play(9.0).outcome(), Outcome::Draw);
}

#[test]
fn the_order_is_set_at_the_start_unless_a_ruling_has_it_follow_agility() {
    let setup = duel(&racer(2, 100), &racer(1, 100)).set(4.0, "B", "rules.agility", "9");
    assert_eq!(attackers(&setup.play(6.0)), "ABAB");
    assert_eq!(attackers(&setup.rulings("fixed_initiative: false").play(6.0)), "ABBA");
}

#[test]
fn each_defence_setting_dodges_and_blocks_at_the_tables_rates() {
    let settings = [
        ("Better", 0.0, 0.41),
        ("DodgeOnly", 0.21, 0.0),
        ("BlockOnly", 0.0, 0.41),
        ("Both", 0.21, 0.79 * 0.41),
    ];
    let against = |own: &str| {
        let target = dragon(&format!("flights: [Blue], agility: 3, endurance: 5, {own}"));
        duel("hitter, attack_interval: 0.05, rules: Plain(damage: 0)", &target)
    };
    for (setting, dodges, blocks) in settings {
        let choice = format!("defence: {setting}");
        for fight in [against(&choice), against("").rulings(&choice)].map(|setup| setup.play(50.0)) {
            assert_rate(fight.count("B dodges"), 1000, dodges);
            assert_rate(fight.count("B blocks"), 1000, blocks);
        }
    }
}

#[test]
fn rulings_set_the_ends_of_the_table() {
    let dodge = |agility, rulings| {
        let target = dragon(&format!("flights: [Blue], agility: {agility}, defence: DodgeOnly"));
        duel(&target, "dummy").rulings(rulings).sheet("A").guard.unwrap().dodge
    };
    let found = [dodge(0, ""), dodge(0, "lowest_row: 1"), dodge(12, ""), dodge(12, "highest_row: 11")];
    assert_eq!(found, [0.0, 6.0, 91.0, 100.0].map(Percent));
}
