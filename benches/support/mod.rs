//! What the benchmarks of the workbench and of a frame share.

use std::time::Duration;

use fightlab::content::Files;
use fightlab::rules::units::Millis;
use fightlab::workbench::{MemoryHost, Workbench};

pub const FRAME: Duration = Duration::from_micros(16_667);
/// Eight hours of hits, meals, deaths and loot.
pub const FARM: &str = include_str!("../../assets/scenarios/overnight_farm.ron");

pub fn open(scenario: &str) -> Workbench {
    let fight = Files::none().with("bench.ron", scenario).load_fight(&["bench.ron"]).unwrap();
    Workbench::new(fight, MemoryHost::default()).unwrap()
}

/// Runs frames until eight hours have been played, and prints the process's memory after each hour.
pub fn watch_overnight(mut frame: impl FnMut() -> Millis) {
    let mut playhead = Millis::ZERO;
    let after_hour = |hour: i64| {
        while playhead.0 < hour * 3_600_000 {
            let before = std::mem::replace(&mut playhead, frame());
            assert!(playhead > before || playhead == Millis::ZERO, "the fight stopped at {playhead}");
        }
        resident_mebibytes()
    };
    match (1..=8).map(after_hour).collect::<Option<Vec<_>>>() {
        Some(sizes) => {
            println!("Memory after each of eight hours at 1000× (target: flat)\n  {sizes:.1?} MiB")
        }
        None => println!("Memory is measured on Linux only"),
    }
}

fn resident_mebibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(size.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}
