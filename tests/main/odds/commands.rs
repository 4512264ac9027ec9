//! `sim` and `odds`, run as a user runs them.

use std::process::{Command, Output};

use serde_json::Value;

use super::duel_text;

const DUEL: [&str; 2] = ["ember_drake", "dusk_hybrid"];

fn command(name: &str, arguments: &[&[&str]]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fightlab"));
    command.arg(name).args(arguments.concat());
    command
}

#[track_caller]
pub(super) fn text(name: &str, arguments: &[&[&str]]) -> String {
    let Output { status, stdout, stderr } = command(name, arguments).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
pub(super) fn json(name: &str, arguments: &[&[&str]]) -> Value {
    serde_json::from_str(&text(name, &[&arguments.concat(), &["--json"]])).unwrap()
}

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    keys.split(' ').for_each(|key| assert!(!object[key].is_null(), "no `{key}` in {object}"));
}

#[test]
fn the_json_has_the_keys_that_scripts_rely_on() {
    let sim = json("sim", &[&DUEL, &["-n", "50"]]);
    assert_keys(&sim, "fights win_rate win_rate_ci draw_rate timeout_rate");
    assert_keys(&sim["duration"], "mean median p5 p95 histogram");
    assert_keys(
        &sim["combatants"][1],
        "name attacks hits damage_dealt damage_taken overkill healed food_eaten kills deaths",
    );
    for (fight, method) in [(&["ember_drake", "trooper"][..], "exact"), (&["swamp_ambush"], "sampled")] {
        let odds = json("odds", &[fight, &["-n", "20"]]);
        assert_eq!(odds["method"], method);
        assert_keys(&odds, "win_rate draw_rate timeout_rate");
        assert_keys(&odds["duration"], "mean");
        for fighter in odds["combatants"].as_array().unwrap() {
            assert!(fighter["name"].is_string() && fighter["can_die"].is_boolean());
            let total: f64 = fighter["hit"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
            assert!((total - 1.0).abs() < 1e-9, "{fighter}");
        }
    }
}

#[test]
fn one_two_and_eight_threads_print_the_same_bytes() {
    for (name, size) in [("sim", ["-n", "300"]), ("sim", ["--precision", "5"]), ("odds", ["-n", "300"])] {
        let [one, two, eight] = ["1", "2", "8"].map(|threads| {
            text(name, &[&["swamp_ambush", "--json", "--seed", "7", "--threads", threads], &size])
        });
        assert!(one == two && two == eight, "{name} {size:?}");
    }
}

#[test]
fn precision_stops_once_every_interval_is_that_tight() {
    let sim = json("sim", &[&["ember_drake", "ember_drake", "--precision", "2"]]);
    for team in 0..2 {
        let [rate, low, high] =
            [&sim["win_rate"][team], &sim["win_rate_ci"][team][0], &sim["win_rate_ci"][team][1]]
                .map(|number| number.as_f64().unwrap());
        assert!(rate - low <= 0.02 && high - rate <= 0.02);
    }
    // An even duel needs 1.96² × 0.25 / 0.02² fights.
    assert!((2_200..2_600).contains(&sim["fights"].as_u64().unwrap()), "{}", sim["fights"]);
}

#[test]
fn run_replays_each_notable_fight_as_the_batch_played_it() {
    let fight = ["ember_drake", "ember_drake", "--seed", "4"];
    let sim = json("sim", &[&fight, &["-n", "200"]]);
    for name in ["closest", "shortest", "longest", "first_lost"] {
        let notable = &sim["notable"][name];
        let log = text("run", &[&fight, &["--json", "--fight", &notable["fight"].to_string()]]);
        let end: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
        assert_eq!(
            (end["t"].as_f64(), &end["outcome"]),
            (notable["duration"].as_f64(), &notable["outcome"]),
            "{end}"
        );
    }
}

#[test]
fn tables_and_csv_keep_a_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("duel.ron");
    let fighter = "hitpoints: 20, rules: Plain(damage: (1, 9))";
    std::fs::write(&file, duel_text(fighter, fighter, 60.0).replace("\"A\"", "\"=1+1\"")).unwrap();
    for name in ["sim", "odds"] {
        let arguments = [file.to_str().unwrap(), "-n", "20"];
        assert!(text(name, &[&arguments]).contains("=1+1 wins"));
        let csv = text(name, &[&arguments, &["--csv"]]);
        let rows: Vec<_> =
            csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
        assert_eq!(rows.iter().map(|row| &row[0]).collect::<Vec<_>>(), ["'=1+1", "B"]);
    }
}

#[test]
fn a_size_that_makes_no_sense_is_refused_with_its_range() {
    for (flag, value, range) in
        [("-n", "0", "from 1 to"), ("--precision", "0", "from 0.001"), ("--threads", "0", "1..=")]
    {
        let output = command("sim", &[&DUEL, &[flag, value]]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(range), "{flag}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_figures_of_the_fights_so_far() {
    use std::process::Stdio;

    let mut sim = command("sim", &[&DUEL, &["-n", "1000000000", "--threads", "1", "--json"]]);
    let child = sim.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // By the processor's time that it has had, in hundredths of a second, so that a busy machine is no matter.
    let time_used = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<_> = stat.split(' ').collect();
        assert_ne!(fields[2], "Z", "it ended by itself");
        fields[13].parse::<u64>().unwrap()
    };
    while time_used() < 30 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let so_far: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("Stopped after"));
    assert_eq!(so_far, json("sim", &[&DUEL, &["-n", &so_far["fights"].to_string()]]));
}
