//! The window's time machine, without the window: seeking in an hour, and memory over eight.
//!
//! `cargo bench --no-default-features --bench workbench`

mod support;

use std::time::Duration;

use cpu_time::ThreadTime;
use fightlab::rules::units::Millis;
use fightlab::workbench::Workbench;
use support::{FRAME, open, watch_overnight};

const HOUR: Millis = Millis(3_600_000);
const ROUNDS: usize = 5;
/// Whoever falls comes back, so each lasts its hour.
const DUELS: [[&str; 2]; 4] = [
    ["knight", "hill_brute"],
    ["saber_adept", "trooper"],
    ["ember_drake", "dusk_hybrid"],
    ["bog_troll", "dire_wolf"],
];

fn main() {
    // First, while the allocator has no spare pages that would hide growth.
    let mut bench = open(support::FARM);
    watch_overnight(|| {
        bench.playback.set_speed(1000.0);
        bench.advance(FRAME, &|| true);
        bench.playback.take_new_events();
        bench.playback.playhead()
    });

    println!("The slowest seek in a one-hour duel, with its log (target: under 50 ms)");
    for pair in DUELS {
        let [first, second] = pair.map(|name| format!(r#"(members: [(from: "{name}", respawn: 3)])"#));
        let mut bench = open(&format!("(time_limit: 3600, teams: [{first}, {second}])"));
        bench.playback.playing = false;
        // Going back plays again from the start, so the worst case is a small step back from the end.
        let moments = (1..=12).map(|twelfth| Millis(HOUR.0 * twelfth / 12 - 10_000));
        let slowest = moments.map(|to| (0..ROUNDS).map(|_| seek_back(&mut bench, to)).min()).max().flatten();
        let (millis, lines) = (slowest.unwrap().as_secs_f64() * 1e3, bench.playback.log().total());
        println!("  {:<28}{millis:5.1} ms for {lines} lines", pair.join(" vs "));
    }
}

/// The CPU time of a seek from the end of the hour.
fn seek_back(bench: &mut Workbench, to: Millis) -> Duration {
    let mut seek = |to| {
        let start = ThreadTime::now();
        bench.playback.seek(to);
        bench.advance(Duration::ZERO, &|| true);
        assert_eq!(bench.playback.scene().time, to, "the duel ended early");
        start.elapsed()
    };
    seek(HOUR);
    seek(to)
}
