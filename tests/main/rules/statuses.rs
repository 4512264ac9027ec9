//! Statuses that are counted in turns.

use crate::support::{Setup, assert_rate, duel};

/// B, who strikes every 2 s, gets `effect` at 1 s.
fn under(effect: &str) -> Setup {
    duel("dummy, hitpoints: 100000", "hitter").edit(1.0, "B", &format!("Apply({effect})"))
}

/// A fighter each of whose hits gives `effect`.
pub fn giving(fighter: &str, effect: &str) -> String {
    format!("{fighter}, specials: [(damage: Fixed(10), cannot_miss: true, effects: [(effect: {effect})])]")
}

#[test]
fn the_helpless_restart_their_timer_and_lose_their_turns() {
    for effect in ["Stun", "Freeze", "Crystallize"] {
        let fight = under(&format!("{effect}(turns: 2)")).play(9.0);
        assert_eq!(
            (fight.times("loses a turn"), fight.times("hits A")),
            (vec![3000, 5000], vec![7000, 9000])
        );
    }
}

#[test]
fn the_helpless_cannot_evade_and_take_more_damage() {
    let taken = |effects: &[&str]| {
        let setup = duel("hitter, accuracy: 0", "hitter, evasion: (melee: 1)");
        effects
            .iter()
            .fold(setup, |setup, it| setup.edit(1.0, "B", &format!("Apply({it})")))
            .play(4.0)
            .damages("A")
    };
    assert_eq!(
        ["Stun", "Freeze", "Crystallize", "Sleep"].map(|it| taken(&[it])),
        [[130], [130], [150], [120]]
    );
    assert_eq!(taken(&["Stun", "Sleep"]), [150]);
    assert_eq!(taken(&["Freeze", "Crystallize", "Stun"]), [130], "these three exclude one another");
}

#[test]
fn a_stunned_dragon_neither_dodges_nor_blocks() {
    let setup = duel("hitter", "hitpoints: 1000, rules: Dragon(flights: [Blue], agility: 11)")
        .rulings("highest_row: 11");
    assert_eq!(setup.edit(3.0, "B", "Apply(Stun)").play(4.0).hits("A"), [(4000, 130)]);
}

#[test]
fn a_stun_does_not_boost_the_hit_that_gave_it() {
    assert_eq!(duel(&giving("hitter", "Stun"), "dummy").play(4.0).damages("A"), [10, 13]);
}

#[test]
fn a_sure_stun_of_one_turn_costs_exactly_one_turn_however_often_it_is_reapplied() {
    let fight = duel(&giving("hitter, attack_interval: 0.3", "Stun"), "hitter").play(10.5);
    // Stunned at 0.3 s, immune for three turns from then, and stunned again as the third ends.
    assert_eq!(fight.times("loses a turn"), [2300, 8300]);
    assert_eq!(fight.times("hits A"), [4300, 6300, 10_300]);
}

#[test]
fn a_freeze_gives_no_immunity_and_stun_immunity_does_not_block_it() {
    let fight = duel(&giving("hitter, attack_interval: 0.7", "Freeze"), "hitter").play(5.0);
    assert_eq!((fight.times("loses a turn"), fight.count("hits A")), (vec![2700, 4800], 0));
    let fight = under("Stun").edit(3.5, "B", "Apply(Stun)").edit(4.0, "B", "Apply(Freeze)").play(8.0);
    assert_eq!(fight.times("loses a turn"), [3000, 6000]);
}

#[test]
fn only_in_the_game_is_a_monsters_first_stunned_turn_a_tick_short() {
    let setup = duel(&giving("player, attack_interval: 3", "Stun(turns: 2)"), "monster");
    assert_eq!(setup.play(8.0).times("loses a turn"), [5000, 7000]);
    assert_eq!(setup.rulings("reading: Game").play(8.0).times("loses a turn"), [4950, 6950]);
    let reversed = duel(&giving("monster, attack_interval: 3", "Stun"), "player").rulings("reading: Game");
    assert_eq!(reversed.play(5.0).times("loses a turn"), [5000]);
}

#[test]
fn a_stun_in_answer_to_the_monsters_own_hit_is_not_short() {
    let thorny = "player, attack_interval: 60, triggers: [(when: Struck, effects: [(effect: Stun)])]";
    assert_eq!(duel(thorny, "monster").rulings("reading: Game").play(4.0).times("loses a turn"), [4000]);
}

#[test]
fn damage_does_not_wake_a_sleeper_who_is_then_drowsy_and_sleepless_for_two_turns() {
    let setup =
        duel("hitter", "hitter").edit(1.0, "B", "Apply(Sleep(turns: 2))").edit(8.0, "B", "Apply(Sleep)");
    let fight = setup.play(12.0);
    assert_eq!(
        (fight.times("loses a turn"), fight.times("hits A")),
        (vec![3000, 5000], vec![7200, 9400, 11_400])
    );
}

#[test]
fn a_sleeper_who_wakes_as_it_is_hit_is_already_drowsy() {
    let fight = duel(&giving("hitter", "Sleep"), "hitter").play(8.4);
    assert_eq!((fight.times("loses a turn"), fight.times("hits A")), (vec![4000], vec![2000, 6200, 8400]));
}

#[test]
fn a_slow_spares_the_running_turn_and_is_not_refreshed() {
    let slow = "Slow(percent: 50, turns: 2)";
    let fight = under(slow).edit(6.0, "B", &format!("Apply({slow})")).play(10.0);
    assert_eq!(fight.times("hits A"), [2000, 5000, 8000, 10_000]);
}

#[test]
fn a_slow_that_lands_as_a_turn_ends_slows_the_next_unless_that_has_begun() {
    let attacks = |a, b| {
        let setup = duel(&giving(a, "Slow(percent: 50, turns: 2)"), b);
        setup.edit(2.5, "A", "AttackIn(60)").play(10.0).times("hits A")
    };
    assert_eq!([attacks("hitter", "hitter"), attacks("player", "monster")], [[2000, 5000, 8000, 10_000]; 2]);
    // A player goes first, so its timer is running again when the monster's slow lands.
    assert_eq!(attacks("monster", "player"), [2000, 4000, 7000, 10_000]);
}

#[test]
fn frostburn_slows_two_turns_and_takes_three_percent_after_those_and_the_running_one() {
    let fight = under("Frostburn").play(9.0);
    assert_eq!(fight.times("hits A"), [2000, 4200, 6400, 8400]);
    assert_eq!(fight.timed("Frostburn hurts"), [(2000, 30), (4200, 29), (6400, 28)]);
    let giant = duel("dummy", "hitter, hitpoints: 1000000, damage_reduction: 25");
    assert_eq!(giant.edit(1.0, "B", "Apply(Frostburn)").play(2.0).amounts("Frostburn hurts"), [1500]);
}

#[test]
fn affliction_takes_one_percent_of_the_maximum_a_stack_up_to_fifty() {
    let plague = "hitter, attack_interval: 0.05, specials: [(damage: [], effects: [(effect: Affliction)])]";
    let found = [0.5, 5.0]
        .map(|at| duel(plague, "dummy").play(at))
        .map(|it| (it.hitpoints("B"), it.sheet("B").hitpoints));
    assert_eq!(found, [(900, 900), (500, 500)]);
}

#[test]
fn what_is_counted_in_turns_ends_with_the_fight() {
    let fight = duel("hitter", "dummy, hitpoints: 1, respawn: 3")
        .edit(1.0, "A", "Apply(Slow(percent: 50, turns: 9))")
        .edit(1.0, "A", "Apply(Affliction)")
        .play(7.0);
    assert_eq!((fight.times("hits B"), fight.sheet("A").hitpoints), (vec![2000, 7000], 1000));
}

#[test]
fn each_status_can_be_ignored_or_be_immune_to() {
    let statuses = [
        ("Stun", "stun"),
        ("Freeze", "stun"),
        ("Crystallize", "stun"),
        ("Sleep", "sleep"),
        ("Slow(percent: 5)", "slow"),
        ("Frostburn", "frostburn"),
        ("Affliction", "debuff"),
        ("Burn", "burn"),
        ("Poison", "poison"),
        ("DeadlyPoison", "poison"),
        ("Bleed", "bleed"),
    ];
    for (effect, family) in statuses {
        let lands = |target: &str| duel(&giving("hitter", effect), target).play(2.0).count("B gets") > 0;
        let kind = effect.split('(').next().unwrap();
        assert!(lands("dummy"), "{effect}");
        assert!(!lands(&format!("dummy, modifiers: (ignore_{family}: 100)")), "{effect}");
        assert!(!lands(&format!("dummy, immune_to: [{kind}]")), "{effect}");
    }
}

#[test]
fn the_sources_chance_and_the_targets_chance_to_ignore_are_separate_rolls() {
    let attacker =
        "hitter, specials: [(damage: [], effects: [(effect: Status(name: 'Hex', seconds: 1), chance: 60)])]";
    let fight = duel(attacker, "dummy, modifiers: (ignore_debuff: 50)").play(2000.0);
    assert_rate(fight.count("gets Hex"), 1000, 0.3);
}

#[test]
fn a_stun_in_seconds_pauses_the_timer() {
    let dazer = "hitter, attack_interval: 1, rules: Plain(damage: 1),
        specials: [(name: 'Tap', effects: [(effect: Status(name: 'Daze', kind: Stun, seconds: 0.05))])]";
    // Held for 0.05 s at each whole second.
    assert_eq!(duel(dazer, "hitter").play(4.5).times("B hits"), [2_100, 4_200]);
    let nap = duel("dummy", "hitter").edit(1.5, "B", "Apply(Status(name: 'Nap', kind: Sleep, seconds: 5))");
    assert_eq!(nap.play(9.0).times("B hits"), [7_000, 9_000]);
    assert_eq!(nap.edit(3.0, "B", "Clear('Nap')").play(4.0).times("B hits"), [3_500]);
}

#[test]
fn the_log_says_when_one_status_keeps_another_out() {
    let slower = "hitter, triggers: [(when: FightStart, effects: [(effect: Slow(percent: 1, turns: 100))]),
        (when: Hit, effects: [(effect: Slow(percent: 100, turns: 100))])]";
    let fight = duel(slower, "dummy").play(2.0);
    assert_eq!(fight.times("B does not get Slow, because an earlier Slow still holds"), [2_000]);
}

#[test]
fn hitpoints_that_go_with_the_maximum_are_counted() {
    const WITHER: &str = r#"Bog Troll.triggers=[(when: FightStart, effects: [(effect: Status(name: "Wither", modifiers: (hitpoints: -50)))])]"#;
    let wither = "Apply(Status(name: 'Wither', modifiers: (hitpoints: -50)))";
    let fight = duel("hitter", "dummy").edit(1.0, "B", wither).play(60.0);
    assert_eq!((fight.tally("B").damage_taken, fight.tally("B").lost_with_maximum), (500, 500));
    let withered = crate::program::json(&["sim", "trooper", "bog_troll", "-n", "1", "--set", WITHER]);
    assert_eq!(withered[0]["combatants"][0]["lost_with_maximum"], 125.0);
}
