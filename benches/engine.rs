//! The engine's speed, as ratios measured in one run.
//!
//! `cargo bench --no-default-features --bench engine [farm|crowd]`

mod farm;

use std::hint::black_box;
use std::sync::Arc;

use cpu_time::ThreadTime;
use farm::{FARM, bare_farm};
use fightlab::content::{Content, load_text};
use fightlab::sim::{Batch, Plan};

const ROUNDS: usize = 7;

fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 2] = [("farm", farm), ("crowd", crowd)];
    for (name, part) in parts {
        if only.as_deref().is_none_or(|only| only == name) {
            part();
        }
    }
}

fn plan(text: &str) -> Arc<Plan> {
    let Content::Scenario(scenario) = load_text("bench", text).unwrap().value else {
        panic!("not a scenario")
    };
    Arc::new(Plan::new(&scenario).unwrap())
}

/// Plays fights on this thread, and returns the attacks in them.
fn play(plan: &Arc<Plan>, fights: u64) -> i64 {
    let mut attacks = 0;
    Batch::new(plan.clone(), Batch::slots_for(plan)).play(0, 0..fights, |fight| {
        attacks += plan.roster().map(|who| fight.tally(who).attacks).sum::<i64>();
    });
    attacks
}

/// The least CPU time an attack, in nanoseconds, of two workloads that take turns.
fn side_by_side(workloads: [&dyn Fn() -> i64; 2]) -> [f64; 2] {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (best, workload) in best.iter_mut().zip(workloads) {
            let start = ThreadTime::now();
            let attacks = black_box(workload());
            *best = best.min(start.elapsed().as_nanos() as f64 / attacks as f64);
        }
    }
    best
}

fn farm() {
    let plan = plan(FARM);
    let [engine, bare] = side_by_side([&|| play(&plan, 512), &|| (0..2_048).map(bare_farm).sum()]);
    let (ours, theirs) = (play(&plan, 512) / 512, (0..512).map(bare_farm).sum::<i64>() / 512);
    assert!(
        (ours - theirs).abs() < 10,
        "the bare loop plays another fight: {theirs} attacks an hour, not {ours}"
    );
    println!(
        "farm: {engine:.1} ns an attack, bare loop {bare:.1} ns: {:.1}× (target: at most 12×)",
        engine / bare
    );
}

fn crowd() {
    let sides = [
        ("Plain", r#"hitpoints: 300, attack_interval: 1.7, rules: Plain(damage: (5, 25), hit_chance: 80)"#),
        ("dragons", r#"rules: Dragon(age: Drake, flights: [Red], strength: 5, agility: 3, endurance: 2)"#),
    ];
    for (kind, fields) in sides {
        let of = |count| {
            plan(&format!(
                "(teams: [{}])",
                format!("(members: [(name: \"A\", count: {count}, {fields})]),").repeat(2)
            ))
        };
        let (small, large) = (of(100), of(1_000));
        let [hundred, thousand] = side_by_side([&|| play(&small, 40), &|| play(&large, 4)]);
        println!(
            "crowd of {kind}: {thousand:.0} ns an attack at 1,000 a side, {hundred:.0} ns at 100: {:.2}× (target: at most 2×)",
            thousand / hundred
        );
    }
}
