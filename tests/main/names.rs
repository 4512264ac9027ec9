//! A name means one thing: what it would mean in the file, however it arrives.

use fightlab::Matchup;
use fightlab::content::Files;
use fightlab::workbench::{MemoryHost, Workbench};

use crate::program::Desk;

const MONK: &str = r#"(name: "Monk", hitpoints: 100, attack_interval: 1, rules: Plain(damage: 10))"#;
const DUMMY: &str = r#"(name: "Dummy", hitpoints: 120, rules: Plain(damage: 0))"#;
/// With it the monk deals 40, and wins in 3 s. With the bundled Piety it deals 12.
const PIETY: &str = r#"(name: "Piety", modifiers: (max_hit: 300, flat_min_hit: 30))"#;
const TEAMS: &str = r#"teams: [(members: "monk"), (members: "dummy")]"#;
const PRAY: &str = "Monk.prayers=Piety";

fn replay() -> String {
    format!(r#"({TEAMS}, edits: [(at: 0, fighter: "Monk", change: Set(path: "prayers", value: "Piety"))])"#)
}

fn camp() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("camp")).unwrap();
    desk.write("camp/monk.ron", MONK);
    desk.write("camp/dummy.ron", DUMMY);
    desk.write("camp/piety.ron", PIETY);
    desk.write("camp/fight.ron", format!("({TEAMS})"));
    desk.write("camp/replay.ron", replay());
    // The working folder has a namesake, and a name that the camp lacks.
    desk.write("piety.ron", r#"(name: "Piety", modifiers: (max_hit: 9000, flat_min_hit: 900))"#);
    desk.write("zeal.ron", PIETY);
    desk
}

#[test]
fn every_command_looks_a_name_up_from_the_file() {
    let desk = camp();
    let length = |arguments: &[&str]| desk.json(arguments)["duration"]["mean"].as_f64();
    for fight in [&["camp/monk.ron", "camp/dummy.ron"][..], &["camp/fight.ron"]] {
        for set in [
            PRAY,
            r#"Monk.prayers=["Piety"]"#,
            "teams.0.members.0.prayers=piety.ron",
            "Monk.prayers=zeal.ron",
        ] {
            assert_eq!(length(&[&["odds"], fight, &["--set", set]].concat()), Some(3.0), "{fight:?} {set}");
        }
        let sweep = ["--vary", "Monk.prayers", "--range", "Piety,None", "--measure", "duration"];
        let points = &desk.json(&[&["sweep"], fight, &sweep].concat())["points"];
        assert_eq!([0, 1].map(|at| points[at]["duration"].as_f64()), [Some(3.0), Some(12.0)], "{points}");
        let link = desk.run(&[&["link"], fight, &["--set", PRAY]].concat());
        assert_eq!(length(&["sim", link.trim(), "-n", "1"]), Some(3.0));
        desk.assert_refuses(
            &[&["run"], fight, &["--set", "Monk.prayers=zeal"]].concat(),
            "`zeal` is not a file",
        );
    }
    assert_eq!(desk.json(&["sheet", "camp/monk.ron", "--set", PRAY])["max_hit"], 40);
    assert_eq!(
        desk.json(&["sheet", "camp/dummy.ron", "--set", "Dummy.from=monk", "--set", PRAY])["max_hit"],
        40
    );
    // A bundled creature has no file, so it stands in the working folder.
    desk.run(&["sheet", "knight", "--set", "Knight.prayers=zeal"]);
}

#[test]
fn an_edit_looks_a_name_up_from_its_file_and_a_link_keeps_what_it_found() {
    let desk = camp();
    let link = desk.run(&["link", "camp/replay.ron"]);
    let typed = r#"edits=(at: 0, fighter: "Monk", change: Set(path: "prayers", value: "Piety"))"#;
    for fight in [&["camp/replay.ron"][..], &[link.trim()], &["camp/fight.ron", "--set", typed]] {
        assert_eq!(desk.json(&[&["sim", "-n", "1"], fight].concat())["duration"]["mean"], 3.0, "{fight:?}");
    }
    desk.write("camp/piety.ron", "(modifers: ())");
    desk.assert_refuses(&["run", "camp/replay.ron"], "piety.ron:1:2");
}

#[test]
fn the_library_and_the_window_look_a_name_up_from_the_file() {
    let desk = camp();
    let paths = ["camp/monk.ron", "camp/dummy.ron"];
    let matchup = Matchup::load(&paths.map(|it| desk.path(it).display().to_string())).unwrap();
    assert_eq!(matchup.with(PRAY).unwrap().run(0).last().unwrap().seconds(), 3.0);

    let (host, texts) = (MemoryHost::default(), [(paths[0], MONK), (paths[1], DUMMY)]);
    let files = texts.iter().fold(Files::none(), |files, (path, text)| files.with(path, text));
    texts.iter().for_each(|(path, text)| host.write(path, text));
    let mut bench = Workbench::new(files.load_fight(&paths).unwrap(), host.clone()).unwrap();
    host.write("camp/piety.ron", PIETY);
    bench.set("Monk.prayers", "Piety").unwrap();
    assert_eq!(bench.scenario().teams[0].members[0].prayers[0].modifiers.max_hit, 300.0);
}

#[test]
fn a_team_keeps_the_name_that_it_is_given() {
    let desk = camp();
    for team in ["Dummy", "Dummy 1"] {
        let teams = r#"teams: [(name: "Dummy", members: "monk"), (members: "dummy")]"#;
        desk.write("camp/clash.ron", format!(r#"({teams}, expect: [(team: "{team}", win_rate: 100)])"#));
        assert!(desk.run(&["check", "camp/clash.ron"]).contains("ok     Dummy wins"));
    }
    assert_eq!(
        desk.json(&["sim", "camp/clash.ron", "-n", "1"])["teams"],
        serde_json::json!(["Dummy", "Dummy 2"])
    );
}

#[test]
fn none_takes_out_any_field_in_a_file_and_on_the_command_line() {
    let desk = camp();
    desk.write(
        "camp/abbot.ron",
        r#"(from: "monk", prayers: "piety", resistances: {"Ice": 5}, runes: {"Air": 1})"#,
    );
    desk.write("camp/novice.ron", r#"(from: "abbot", prayers: None, resistances: None, runes: None)"#);
    let sets = ["--set", "Monk.prayers=None", "--set", "Monk.resistances=None", "--set", "Monk.runes=None"];
    let plain = desk.json(&["sheet", "camp/monk.ron"]);
    assert_ne!(desk.json(&["sheet", "camp/abbot.ron"]), plain);
    assert_eq!(desk.json(&[&["sheet", "camp/abbot.ron"][..], &sets].concat()), plain);
    assert_eq!(desk.json(&["sheet", "camp/novice.ron"]), plain);
    desk.assert_refuses(&["sheet", "camp/monk.ron", "--set", "Monk.rules=None"], "not a choice");
}

#[test]
fn every_spelling_of_a_name_finds_the_users_own_file_before_the_bundled_one() {
    let desk = Desk::new();
    desk.write("bog_troll.ron", DUMMY);
    desk.write("Trooper.ron", DUMMY);
    desk.write("heir.ron", r#"(from: "Trooper")"#);
    for name in ["bog_troll", "Bog Troll", "bog-troll", "Trooper", "heir"] {
        assert_eq!(desk.json(&["sheet", name])["hitpoints"], 120, "{name}");
    }
}

#[test]
fn a_change_that_would_be_dropped_is_refused() {
    let desk = camp();
    desk.assert_refuses(
        &["check", "camp/monk.ron", "camp/dummy.ron", "--set", "Monk.hitpoints=5"],
        "checked alone",
    );
    desk.assert_refuses(
        &["sim", "camp/fight.ron", "--set", "time_limit=10", "--time-limit", "50"],
        "leave one out",
    );
}
