//! A figure comes with its horizon, its interval, and the timeouts and deaths behind it.

use fightlab::analysis::Job;
use fightlab::analysis::tools::check::check;
use fightlab::analysis::tools::matrix::{self, Matrix};
use fightlab::content::load_fight;
use serde_json::json;

use super::{Lab, number};
use crate::support::duel;

/// Dummy has too many hitpoints to fall in time. Lifesteal rules out exact odds.
#[test]
fn every_command_gives_the_time_limit_and_the_timeouts_and_no_sampled_0_or_100() {
    let lab = Lab::new()
        .with("wall", "(from: 'dummy', hitpoints: 900000)")
        .with("leech", "(from: 'hero', lifesteal: 1)")
        .with(
            "siege",
            "(teams: [(members: ['leech']), (members: ['wall'])], expect: [(duration: (1, 120))])",
        );
    for (command, place) in [
        ("sim siege.ron -n 50", ""),
        ("tune siege.ron --vary Dummy.hitpoints --duration 120", ""),
        ("sweep siege.ron --vary Dummy.hitpoints --range 5000,6000 --measure duration -n 50", "/points/0"),
        ("sweep siege.ron --vary Hero.targeting --range Weakest,Strongest -n 50", "/points/0"),
        ("weights siege.ron -n 50", ""),
        ("check siege.ron", "/files/0/expectations/0"),
        ("matrix leech.ron wall.ron -n 50", "/ranking/0"),
    ] {
        let line = format!("{command} --time-limit 120");
        let (text, json) = (lab.text(&format!("{line} --verbose")), lab.json(&line));
        assert!(text.contains("2 min") && text.to_lowercase().replace(' ', "").contains("timeout"), "{text}");
        // A stat's own value, in a row of weights, is no measurement.
        let mut measured =
            text.lines().filter(|line| !line.ends_with("noise") && !line.ends_with("no effect"));
        assert!(
            !measured.any(|line| [" 0%", " 0.0%", "100%", "100.0%"].iter().any(|it| line.contains(it))),
            "{text}"
        );
        let figures = json.pointer(place).unwrap();
        assert_eq!(figures["timeout_rate"], 1.0, "{line}");
        assert!(number(&figures["timeout_rate_ci"][0]) < 1.0, "{line}");
        assert!([figures, &json].iter().any(|it| it["time_limit"] == 120.0), "{line}");
    }
}

#[test]
fn a_goal_that_only_timeouts_meet_and_a_proof_name_their_horizon() {
    let lab = Lab::new();
    let timeouts = "; 100% of fights time out at 10 min.";
    lab.assert_says("tune hero.ron dummy.ron --vary Dummy.hitpoints --duration 600", timeouts);
    lab.assert_says(
        "tune farm.ron --vary Hero.hitpoints --cannot-die",
        "Goal met: Hero cannot die in 8 h, with",
    );
}

/// Two kills in eight hours.
#[test]
fn a_farmer_who_dies_earns_nothing_for_the_rest_of_the_time_in_every_command() {
    let lab = Lab::new().with("rat", "(from: 'hero', name: 'Rat', hitpoints: 50)");
    for (command, place, rate) in [
        ("sim farm.ron", "/combatants/0", "/per_hour/kills"),
        ("sweep farm.ron --vary Rat.damage --range 10", "/points/0", "/kills_per_hour"),
        ("weights farm.ron", "", "/result"),
        ("matrix --hero hero.ron rat.ron", "/monsters/0", "/kills_per_hour"),
    ] {
        let json = lab.json(&format!("{command} -n 2"));
        let figures = json.pointer(place).unwrap();
        assert_eq!(
            (figures.pointer(rate), &figures["death_rate"]),
            (Some(&json!(0.25)), &json!(1.0)),
            "{command}"
        );
    }
    let sweep = "sweep farm.ron --vary Rat.damage --range 0,10 -n 2";
    lab.assert_says(sweep, "goes from 450 at 0 down to 0.25 at 10.");
    lab.assert_says(sweep, "deaths");
}

#[test]
fn a_rare_stalemate_fails_a_check_on_every_seed() {
    let lab = Lab::new();
    let mut scenario = load_fight(&[lab.0.path("stalemate.ron").to_str().unwrap()]).unwrap().value;
    for seed in 0..4 {
        scenario.seed = seed;
        let mut task = check(&scenario).unwrap();
        task.finish();
        let verdict = &task.result().unwrap().expectations[0];
        assert!(!verdict.passed && verdict.found.contains("time out"), "seed {seed}: {verdict:?}");
    }
}

/// A mean of 60 s takes a stalemate in 50 fights of 590.
#[test]
fn a_search_among_rare_stalemates_ends_near_the_true_value() {
    let tuned =
        Lab::new().json("tune stalemate.ron --vary Dummy.triggers.0.chance --duration 60 --tolerance 10");
    assert!(tuned["ending"] == "met" && (number(&tuned["value"]) - 5_000.0 / 590.0).abs() < 1.2, "{tuned}");
}

#[test]
fn luck_does_not_make_one_clone_beat_another() {
    let clone = "hitpoints: 30, lifesteal: 10, rules: Plain(damage: (5, 25), hit_chance: 80)";
    let mut scenario = duel(clone, clone).load().unwrap().value;
    for seed in 0..60 {
        scenario.seed = seed;
        let mut job = Matrix::start(scenario.clone(), matrix::USUAL.or_work(8_000)).unwrap();
        job.finish();
        assert_eq!(job.ranking()[0].beats, 0, "seed {seed}");
    }
}

/// Hero wins one fight in 17, and the rest run out of time.
#[test]
fn a_stalemate_is_no_win() {
    let lab = Lab::new().with("lucky", "(from: 'hero', rules: Plain(damage: 1000, hit_chance: 0.01))");
    lab.assert_says("matrix lucky.ron dummy.ron", "Nobody dominates");
    lab.assert_says("matrix hero.ron dummy.ron", "Hero dominates");
}

#[test]
fn a_sweep_of_four_fights_has_student_s_interval() {
    let lab = Lab::new().with("gambler", "(from: 'hero', lifesteal: 1, rules: Plain(hit_chance: 50))");
    let lengths = &lab.json("sim gambler.ron dummy.ron -n 4")["duration"];
    let sweep =
        lab.json("sweep gambler.ron dummy.ron --vary Dummy.hitpoints --range 1000 --measure duration -n 4");
    let [low, high] = [0, 1].map(|end| number(&sweep["points"][0]["duration_ci"][end]));
    let (mean, margin) = (number(&lengths["mean"]), 3.182 * number(&lengths["std_dev"]) / 2.0);
    assert!(((mean - low).min(high - mean) - margin).abs() < 1e-6, "{low} to {high}, not ±{margin}");
}

#[test]
fn each_reason_for_a_timeout_has_its_share() {
    let troll = "(from: 'hero', name: 'Troll', rules: Plain(damage: 1), regeneration: (amount: 10, every: 1), triggers: [(
        when: FightStart, chance: 50, effects: [(effect: Status(name: 'Mist', kind: Buff, modifiers: (dodge_chance: 100)))])])";
    let (lab, sim) = (Lab::new().with("troll", troll), "sim hero.ron troll.ron --time-limit 60 -n 400");
    let json = lab.json(sim);
    let [one, other] = &json["timeout_reasons"].as_array().unwrap()[..] else { panic!("{json}") };
    for reason in [one, other] {
        assert!((number(&reason["share"]) - 0.5).abs() < 0.1, "{reason}");
        lab.assert_says(sim, reason["reason"].as_str().unwrap());
    }
}

#[test]
fn a_histogram_reaches_from_the_shortest_fight_to_the_longest() {
    let lengths = &Lab::new().json("sim knight bog_troll -n 5000")["duration"];
    let bins = lengths["histogram"].as_array().unwrap();
    assert_eq!([&bins[0]["from"], &bins[bins.len() - 1]["to"]], [&lengths["min"], &lengths["max"]]);
}

/// The first wave takes 12 s and the second comes 3 s later. King then lands five blows of 8 in the 5 s that he lives.
#[test]
fn a_late_arrival_also_has_figures_for_its_time_on_the_field() {
    let den = "(teams: [(members: ['hero']), (waves: [(members: [(from: 'dummy', hitpoints: 120)]),
        (members: [(from: 'hero', name: 'King', hitpoints: 50, rules: Plain(damage: 8),
            triggers: [(when: FightStart, effects: [(effect: Status(name: 'Rage', kind: Buff))])])])])])";
    let lab = Lab::new().with("den", den);
    let king = &lab.json("sim den.ron -n 2")["combatants"][2];
    assert_eq!([&king["dps"], &king["dps_on_field"], &king["time_on_field"]].map(number), [2.0, 8.0, 5.0]);
    lab.assert_says("sim den.ron -n 2", "Rage 25.0% (100% on field)");
}

/// 450 kills an hour give 225 gold and 0.045 gems.
#[test]
fn hourly_figures_have_intervals_and_a_drop_that_was_not_seen_has_a_bound() {
    let prey = "(from: 'dummy', hitpoints: 50, respawn: 3, drops: (gold: (0, 1), loot_chance: 0.01, loot: [(name: 'Gem')]))";
    let (lab, sim) = (Lab::new().with("prey", prey), "sim hero.ron prey.ron -n 10");
    let hero = &lab.json(sim)["combatants"][0];
    assert!(number(&hero["per_hour_ci"]["gold"][1]) > number(&hero["per_hour"]["gold"]) + 5.0, "{hero}");
    assert!(hero["per_hour"]["loot"]["Gem"] == 0.0 && number(&hero["per_hour_ci"]["loot"]["Gem"][1]) > 0.045);
    lab.assert_says(sim, "Gem not seen (below about 2.2)");
}

#[test]
fn a_rare_miss_crit_or_rebirth_that_a_sample_never_saw_still_widens_its_interval() {
    let lab = Lab::new();
    let arrow = "--set Hero.attack_type=Ranged --set Hero.ammunition=1 --set Hero.hit_chance=99.5";
    // One fight in 200 lasts 600 s; one in 100 takes a second hit; and one in 100 is a hit shorter.
    for (changes, mean) in [
        (format!("--set Dummy.hitpoints=10 {arrow}"), 3.995),
        ("--set Dummy.hitpoints=10 --set Dummy.modifiers.rebirth_chance=1".to_owned(), 1.01),
        ("--set Dummy.hitpoints=15 --set Hero.modifiers.crit_chance=1".to_owned(), 1.99),
    ] {
        for seed in 0..4 {
            let json = lab.json(&format!("sim hero.ron dummy.ron -n 30 --seed {seed} {changes}"));
            let [low, high] = [0, 1].map(|end| number(&json["duration"]["mean_ci"][end]));
            assert!(low < mean && mean < high, "{changes}: {low} to {high}");
        }
    }
}

#[test]
fn a_timeout_names_the_supply_that_ran_out() {
    let line = "sim hero.ron dummy.ron -n 2 --set Hero.attack_type=Ranged --set Hero.ammunition=5";
    Lab::new().assert_says(line, "Hero ran out of ammunition");
}

#[test]
fn a_sheet_a_swing_and_the_fight_agree_on_what_is_unpaid_and_on_what_lands_at_the_start() {
    let rage = "(effect: Status(name: 'Rage', kind: Buff, modifiers: (damage_dealt: 100)), on: Owner)";
    for (fields, damage) in [
        (
            "runes: {'Fire': 0}, specials: [(chance: 100, damage: Fixed(50), costs: [(spends: Rune('Fire'))])]",
            10.0,
        ),
        ("attack_type: Ranged, ammunition: 0", 0.0),
        (
            "prayer_points: 0, prayers: [(name: 'Zeal', costs: [(spends: PrayerPoints)], modifiers: (damage_dealt: 100))]",
            10.0,
        ),
        (&format!("triggers: [(when: FightStart, effects: [{rage}])]"), 20.0),
    ] {
        let lab = Lab::new().with("own", &format!("(from: 'hero', {fields})"));
        assert_eq!(
            lab.json("sheet own.ron --against dummy.ron")["against"]["dealt"]["dps"],
            damage,
            "{fields}"
        );
        lab.assert_says("odds own.ron dummy.ron -n 2 --verbose", &format!("{damage} off Dummy on average"));
        let fight = lab.json("sim own.ron dummy.ron -n 1 --time-limit 1");
        assert_eq!(fight["combatants"][0]["damage_dealt"], damage, "{fields}");
    }
}

#[test]
fn a_largest_hit_leaves_out_what_can_never_come() {
    let phase = |condition| {
        format!("(name: '{condition}', only_while: {condition}(50), modifiers: (damage_dealt: 100))")
    };
    for (fields, largest) in [
        (
            "runes: {'Fire': 0}, specials: [(chance: 50, damage: Fixed(90), costs: [(spends: Rune('Fire'))])]",
            10,
        ),
        ("triggers: [(when: Kill, effects: [(effect: Hurt(amount: Fixed(90)))])]", 10),
        (&format!("passives: [{}, {}]", phase("HealthBelow"), phase("HealthAtLeast")), 20),
    ] {
        let lab = Lab::new().with("boss", &format!("(from: 'hero', name: 'Boss', {fields})"));
        assert_eq!(
            lab.json("odds hero.ron boss.ron -n 2")["combatants"][0]["largest_hit"]["damage"],
            largest,
            "{fields}"
        );
    }
}

#[test]
fn a_range_that_is_cut_says_so_and_a_goal_that_is_met_gives_its_value() {
    let (lab, range) = (Lab::new(), "hero.ron dummy.ron --vary Hero.hit_chance --range 80..150");
    for line in [format!("sweep {range}:10 -n 2"), format!("tune {range} --win-rate 100")] {
        lab.assert_says(&line, "takes only 80..100");
    }
    let tune = "tune hero.ron dummy.ron --vary Dummy.hitpoints --range 500..500 --duration 52 --tolerance 10";
    lab.assert_says(tune, "Goal met: fight length 50 s, with Dummy.hitpoints=500.");
}
