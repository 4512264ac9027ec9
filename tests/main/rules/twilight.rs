//! Drained flights, the Realm and the Drain.

use fightlab::sim::EventKind;

use super::dragon::dragon;
use crate::support::{Played, Setup, assert_rate, duel};

/// STR 5, INT 6, AGI 0 and END 4, with 800 hitpoints.
const VICTIM: &str = "rules: Dragon(age: Drake, flights: [Red], strength: 5, intelligence: 5, endurance: 3)";
const OUTSIDER: &str = "hitter, accuracy: 1000, evasion: (melee: 200), specials: [(cannot_miss: true)]";

fn twilight(build: &str) -> String {
    dragon(&format!("flights: [Twilight], agility: 5, {build}")) + ", hitpoints: 100000"
}

/// The power lands at 3 s, before the victim's first turn.
fn caught_by(power: &str, victim: &str) -> Setup {
    duel(&twilight(&format!("attacks: [(kind: {power})]")), victim).rulings("twilight_avoidable: false")
}

fn held_by(power: &str, victim: &str) -> Setup {
    caught_by(power, victim).rulings("twilight_breakable: false")
}

fn stats(fight: &Played, name: &str) -> [i64; 4] {
    let stats = fight.sheet(name).offence.dragon_stats().unwrap();
    [stats.strength, stats.intelligence, stats.agility, stats.endurance]
}

fn resistance(fight: &Played, element: &str) -> f64 {
    let plan = fight.fight.plan();
    let element = plan.words.native_elements.iter().find(|&&id| &plan.names[id] == element);
    fight.fight.resistance(fight.who("A"), *element.unwrap())
}

#[test]
fn a_drain_takes_a_point_off_every_stat_each_second() {
    let setup = held_by("Drain", VICTIM);
    assert_eq!(
        [3.999, 4.0, 5.0].map(|at| stats(&setup.play(at), "B")),
        [[5, 6, 0, 4], [4, 5, 0, 3], [3, 4, 0, 2]]
    );
}

#[test]
fn the_other_reading_of_the_drain_is_every_second_turn() {
    let setup = held_by("Drain", VICTIM).rulings("drain_pace: EverySecondTurn");
    assert_eq!([5.0, 6.0, 11.0, 12.0].map(|at| stats(&setup.play(at), "B")[0]), [5, 4, 4, 3]);
}

#[test]
fn the_realm_takes_a_point_every_three_of_the_victims_turns() {
    let setup = held_by("Realm", VICTIM);
    assert_eq!([8.0, 9.0, 17.0, 18.0].map(|at| stats(&setup.play(at), "B")[0]), [5, 4, 4, 3]);
}

#[test]
fn stats_stop_at_nothing_and_hitpoints_stay_unless_rulings_say_otherwise() {
    let setup = held_by("Drain", VICTIM);
    let fight = setup.play(12.0);
    assert_eq!((stats(&fight, "B"), fight.sheet("B").hitpoints), ([0; 4], 800));
    assert_eq!(stats(&setup.clone().rulings("lowest_stat: 1").play(12.0), "B"), [1, 1, 0, 1]);
    assert_eq!(setup.rulings("hitpoints_stay: false").play(5.0).sheet("B").hitpoints, 400);
}

#[test]
fn a_power_costs_the_turn_unless_a_ruling_has_it_come_with_a_hit() {
    let setup = held_by("Realm", "dummy");
    assert_eq!(setup.play(6.0).hits("A"), [(3000, 0), (6000, 10)]);
    let fight = setup.rulings("twilight_costs_turn: false").play(3.0);
    assert_eq!((fight.damages("A"), fight.times("B gets Twilight Realm")), (vec![10], vec![3000]));
}

#[test]
fn a_power_can_be_blocked() {
    let setup = duel(&twilight("attacks: [(kind: Drain)]"), VICTIM).with("time_limit: 3");
    let caught = |event: &fightlab::sim::Event| matches!(event.kind, EventKind::Status { .. });
    assert_rate(setup.fights_in_which(1000, |fight| fight.events().iter().any(caught)), 1000, 0.69);
}

#[test]
fn on_each_turn_a_dragon_breaks_free_by_its_best_stat_and_an_outsider_on_70() {
    let freed = |setup: Setup| {
        let is_free = |event: &fightlab::sim::Event| {
            matches!(event.kind, EventKind::StatusEnd { broke_free: true, .. })
        };
        setup.with("time_limit: 4").fights_in_which(1000, |fight| fight.events().iter().any(is_free))
    };
    assert_rate(freed(caught_by("Realm", VICTIM)), 1000, 0.51);
    assert_rate(freed(caught_by("Realm", OUTSIDER)), 1000, 0.31);
    assert_rate(freed(caught_by("Realm", OUTSIDER).rulings("outsider_breaks_on: 11")), 1000, 0.9);
}

#[test]
fn breaking_free_gives_the_stats_back_unless_a_ruling_keeps_them_lost() {
    let setup = caught_by("Drain", OUTSIDER).rulings("outsider_breaks_on: 1");
    let fight = setup.play(4.0);
    assert_eq!((fight.damages("B"), fight.sheet("B").accuracy), (vec![100, 95], Some(1000)));
    assert_eq!(setup.rulings("stats_return: false").play(5.0).sheet("B").accuracy, Some(950));
}

#[test]
fn the_twilight_dragons_death_gives_the_stats_back() {
    let setup = held_by("Drain", VICTIM)
        .edit(4.0, "", "Add(team: 'A', combatant: (name: 'C', from: 'dummy.ron'))")
        .edit(5.5, "A", "Kill");
    assert_eq!([5.0, 5.5].map(|at| stats(&setup.play(at), "B")), [[3, 4, 0, 2], [5, 6, 0, 4]]);
}

#[test]
fn under_other_rules_each_point_is_five_percent_of_damage_and_ratings() {
    let setup = held_by("Drain", OUTSIDER);
    let fight = setup.play(6.0);
    assert_eq!(fight.damages("B"), [100, 95, 85]);
    assert_eq!((fight.sheet("B").accuracy, fight.sheet("B").evasion.unwrap().melee), (Some(850), 170));
    assert_eq!(setup.rulings("penalty_per_point: 10").play(6.0).damages("B"), [100, 90, 70]);
}

#[test]
fn draining_a_dragon_gains_its_flights_points_resistance_and_damage() {
    let thief = twilight("attacks: [(kind: Drain), (kind: Magical, element: 'Fire', weight: 0.000001)]");
    let fight = duel(&thief, &dragon("flights: [Red], defence: DodgeOnly"))
        .rulings("twilight_breakable: false")
        .play(6.0);
    assert_eq!((stats(&fight, "A"), resistance(&fight, "Nature")), ([1, 2, 5, 1], 20.0));
    // 10 × INT 2, doubled, less the Red dragon's 20%.
    assert_eq!(fight.damages("A"), [0, 32]);
}

#[test]
fn drained_resistance_fades_by_a_tenth_of_a_point_every_three_encounters() {
    let setup = duel(&twilight("drained: [Blue], role_plays: 30"), "dummy, hitpoints: 1, respawn: 1");
    assert_eq!([1.0, 7.0, 11.0].map(|at| resistance(&setup.play(at), "Ice")), [19.0, 19.0, 18.9]);
    assert_eq!(resistance(&setup.rulings("role_plays_per_encounter: 30").play(3.0), "Ice"), 18.0);
}

#[test]
fn a_new_drain_replenishes_faded_resistance() {
    let faded = twilight("drained: [Blue], role_plays: 300, attacks: [(kind: Drain)]");
    let setup = duel(&faded, VICTIM).rulings("twilight_avoidable: false");
    assert_eq!([2.0, 3.0].map(|at| resistance(&setup.play(at), "Ice")), [10.0, 20.0]);
}
