//! How time grows with the size of a design: each workload next to one that is ten times as large.
//!
//! `cargo bench --no-default-features --bench scaling`

use std::sync::Arc;

use cpu_time::ThreadTime;
use fightlab::analysis::tools::weights::WeightsRequest;
use fightlab::analysis::{Enough, Job, Report, Sampler, Totals};
use fightlab::content::{Files, Scenario};
use fightlab::sim::Plan;

const FIGHTER: &str = "hitpoints: 200, attack_interval: 1, rules: Plain(damage: (1, 20), hit_chance: 80)";
const ROUNDS: usize = 3;

fn main() {
    let status = |place| format!(r#"(effect: Status(name: "S{place}", turns: 3, modifiers: (accuracy: 1)))"#);
    let statuses = |count| duel(&format!("specials: [(chance: 50, effects: [{}])]", list(count, status)));
    compare("statuses from one special", 100, statuses, sim);

    let team = |place| format!(r#"(members: [(name: "F{place}", {FIGHTER})])"#);
    compare("teams", 200, |count| scenario(&list(count, team)), sim);

    for (kind, lifesteal) in [("exact", 0), ("sampled", 10)] {
        let specials = |count| {
            let special =
                |place| format!("(chance: {}, damage: Normal({}))", 60.0 / count as f64, 100 + place);
            duel(&format!("lifesteal: {lifesteal}, specials: [{}]", list(count, special)))
        };
        compare(&format!("specials under `weights`, {kind}"), 10, specials, weights);
    }
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn scenario(teams: &str) -> Scenario {
    Files::none().with("it.ron", format!("(teams: [{teams}])")).load_fight(&["it.ron"]).unwrap().value
}

fn duel(fields: &str) -> Scenario {
    scenario(&format!(
        r#"(members: [(name: "A", {FIGHTER}, {fields})]), (members: [(name: "B", {FIGHTER})])"#
    ))
}

fn sim(scenario: &Scenario) {
    let plan = Arc::new(Plan::new(scenario).unwrap());
    let mut sampler = Sampler::new(plan.clone(), 0, Enough::fights(200), Totals::new(&plan));
    sampler.finish();
    std::hint::black_box(Report::new(&sampler));
}

fn weights(scenario: &Scenario) {
    let mut job =
        WeightsRequest { fights: Some(2_000), ..WeightsRequest::default() }.start(scenario).unwrap();
    job.finish();
    assert!(!job.weights().is_empty());
}

fn compare(what: &str, count: usize, design: impl Fn(usize) -> Scenario, work: fn(&Scenario)) {
    let [small, large] = [count, 10 * count].map(|count| {
        let scenario = design(count);
        let times = (0..ROUNDS).map(|_| {
            let start = ThreadTime::now();
            work(&scenario);
            start.elapsed().as_secs_f64() * 1000.0
        });
        times.fold(f64::INFINITY, f64::min)
    });
    println!(
        "{what}: {large:.0} ms for {}, {small:.0} ms for {count}: {:.1}× (target: at most 15×)",
        10 * count,
        large / small
    );
}
