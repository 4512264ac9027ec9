//! The Design tab, driven by name as a user would drive it.

use std::time::Duration;

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{Event, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fightlab::overlay::Overlay;
use fightlab::workbench::{Host, MemoryHost, Workbench};

/// The Ogre takes 10 a second off the Wall, which never strikes back.
const SIEGE: &str = r#"(
    teams: [
        (members: [(name: "Ogre", hitpoints: 500, attack_interval: 1, rules: Plain(damage: 10))]),
        (members: [(name: "Wall", hitpoints: 200, rules: Plain(damage: 0))]), // it is thick
    ],
    expect: [(duration: (44, 46))],
)"#;

type Window = Harness<'static, (Workbench, Overlay)>;

fn click(window: &mut Window, name: &str) {
    window.query_all_by_label(name).next_back().unwrap_or_else(|| panic!("no `{name}`")).click();
    window.run_steps(3);
}

/// The names of the widgets that have `text` in them, from the top down.
fn saying(window: &Window, text: &str) -> Vec<String> {
    let nodes = window.query_all_by(|node| node.role() != Role::TextRun);
    let words = nodes.filter_map(|node| node.accesskit_node().label().or_else(|| node.value()));
    words.filter(|words| words.contains(text)).collect()
}

fn wall(window: &Window) -> Option<i64> {
    window.state().0.scenario().teams[1].members[0].hitpoints
}

#[test]
fn a_design_is_checked_swept_tuned_saved_weighed_and_ranked() {
    let host = MemoryHost::default();
    host.write("siege.ron", SIEGE);
    let bench = Workbench::new(host.files().load_fight(&["siege.ron"]).unwrap(), host.clone()).unwrap();
    let window = &mut Harness::builder().with_size(vec2(1600.0, 1200.0)).build_ui_state(
        |ui, (bench, overlay): &mut (Workbench, Overlay)| {
            bench.advance(Duration::ZERO, &|| false);
            bench.advance_tools(&|| true);
            overlay.show(ui, bench);
        },
        (bench, Overlay::default()),
    );
    window.run_steps(3);
    ["Design tab", "Check", "Run"].into_iter().for_each(|name| click(window, name));
    assert_eq!(saying(window, "the mean fight"), ["the mean fight lasts 44 s to 46 s: 20 s (exact)"]);

    ["Sweep", "Result", "fight length", "Range"].into_iter().for_each(|name| click(window, name));
    window.event(Event::Text("100..300:100".to_owned()));
    ["Run", "Sort by fight length"].into_iter().for_each(|name| click(window, name));
    assert_eq!(saying(window, "(exact)"), ["300, 30 s (exact)", "200, 20 s (exact)", "100, 10 s (exact)"]);
    click(window, "300, 30 s (exact)");
    assert_eq!(wall(window), Some(300));
    // The middle of the chart is the middle point.
    click(window, "Chart");
    assert_eq!(wall(window), Some(200));

    ["Tune", "Goal", "fight length", "Run", "Apply and save"]
        .into_iter()
        .for_each(|name| click(window, name));
    let tuned = wall(window).unwrap();
    assert!((441..=450).contains(&tuned), "45 blows fell {tuned}");
    assert_eq!(host.read("siege.ron").unwrap(), SIEGE.replace("200", &tuned.to_string()));

    click(window, "Check");
    assert_eq!(saying(window, "Stale: the design").len(), 1);
    click(window, "Run");
    assert_eq!(
        (saying(window, "Stale: the design").len(), saying(window, "Every expectation holds").len()),
        (0, 1)
    );

    ["Weights", "Result", "fight length", "Run"].into_iter().for_each(|name| click(window, name));
    assert_eq!(saying(window, "attack_interval, "), ["attack_interval, +4.5, 1 s, +0.1 s, +4.5, "]);

    ["Matrix", "Run"].into_iter().for_each(|name| click(window, name));
    assert_eq!(saying(window, "dominates"), ["Ogre dominates: it beats every other."]);

    ["New", "Open it"].into_iter().for_each(|name| click(window, name));
    assert_eq!(window.state().0.title(), "New Monster vs Knight");
}
