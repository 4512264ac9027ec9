//! Past a limit comes a refusal that names it, by whichever way the value came. Up to it, the fight is played.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fightlab::sim::Outcome;

use crate::program::Desk;
use crate::support::duel;

const MIB: usize = 1 << 20;
const BILLION: i64 = 1_000_000_000;

/// A fight whose first fighter has `own` fields besides those of the knight, and which has `general` ones itself.
fn fight(own: &str, general: &str) -> String {
    format!(r#"(teams: [(members: [(from: "knight", {own})]), (members: ["bog_troll"])], {general})"#)
}

fn link(ron: &str) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(format!("0\n{ron}").as_bytes(), 1);
    format!("#fight=1.{}", URL_SAFE_NO_PAD.encode(packed))
}

#[test]
fn a_file_a_link_a_flag_and_a_live_edit_are_refused_alike() {
    let nest = |inner: String| {
        format!(r#"[(when: Hit, effects: [(effect: Status(name: "X", triggers: {inner}))])]"#)
    };
    let endless = (0..13).fold("[]".to_owned(), |inner, _| nest(inner));
    let desk = Desk::new();
    for (field, value, named) in [
        ("hitpoints", "1000000001", "1,000,000,000"),
        ("rules", "Plain(damage: (1, 1000000001))", "1,000,000,000"),
        ("food", "[(heals: 5, count: 1000000001)]", "1,000,000,000"),
        ("specials", "[(hits: 1000000001)]", "1,000,000,000"),
        ("count", "2001", "2,000"),
        ("attack_interval", "0.049", "0.05 s"),
        ("regeneration", "(every: 0)", "0.05 s"),
        ("respawn", "0.01", "0.05 s"),
        ("specials", "[(hits: 2, gap: 0)]", "0.05 s"),
        ("triggers", &endless, "64 deep"),
        ("attack_interval", "2,4", "with a point"),
    ] {
        let text = fight(&format!("{field}: {value}"), "");
        desk.write("fight.ron", &text);
        desk.assert_refuses(&["run", "fight.ron"], named);
        desk.assert_refuses(&["run", &link(&text)], named);
        desk.assert_refuses(
            &["run", "knight", "bog_troll", "--set", &format!("Knight.{field}={value}")],
            named,
        );
        let edit =
            format!(r#"edits: [(at: 1, fighter: "Knight", change: Set(path: "{field}", value: {value:?}))]"#);
        desk.assert_refuses(&["run", &link(&fight("", &edit))], named);
    }
}

#[test]
fn the_limits_on_a_whole_fight_are_refused_alike() {
    let desk = Desk::new();
    for (text, setting, named) in [
        (fight("count: 2000", ""), "Knight.count=2000", "the limit is 2,000"),
        (fight("", "time_limit: 2592001"), "time_limit=2592001", "30 days"),
    ] {
        desk.write("fight.ron", &text);
        desk.assert_refuses(&["run", "fight.ron"], named);
        desk.assert_refuses(&["run", &link(&text)], named);
        desk.assert_refuses(&["run", "knight", "bog_troll", "--set", setting], named);
    }
    desk.assert_refuses(&["run", "knight", "bog_troll", "--time-limit", "31d"], "30 days");
}

#[test]
fn each_kind_of_file_is_refused_past_its_size() {
    let desk = Desk::new();
    let file_of =
        |bytes: usize| std::fs::File::create(desk.path("big")).unwrap().set_len(bytes as u64).unwrap();
    file_of(8 * MIB + 1);
    desk.assert_refuses(&["sheet", "big"], "8 MiB");
    desk.assert_refuses(&["run", "knight", "bog_troll", "--set", "Knight.from=./big"], "8 MiB");
    desk.assert_refuses(&["import", "csv", "big", "--out", "."], "8 MiB");
    file_of(64 * MIB + 1);
    desk.assert_refuses(&["import", "melvor", "big", "--out", "."], "64 MiB");
    desk.write("big", format!("[{}]", "{},".repeat(1_000_001)));
    desk.assert_refuses(&["import", "melvor", "big", "--out", "."], "1,000,000 objects");
    desk.assert_refuses(&["run", &link(&fight(&" ".repeat(MIB), ""))], "1 MiB");
}

#[test]
fn a_short_link_cannot_multiply_into_gigabytes() {
    let desk = Desk::new();
    let triggers = format!("triggers: [{}]", "(when: Hit, effects: (effect: Burn)),".repeat(300));
    let members = "(hitpoints: 1, rules: Mud),".repeat(500);
    let text =
        format!("(area: (residents: ({triggers})), teams: [(members: \"knight\"), (members: [{members}])])");
    desk.assert_refuses(&["run", &link(&text)], "64 MiB");

    let notes = format!("incomplete: [{}]", format!("\"{}\",", "x".repeat(1000)).repeat(500));
    let edit = r#"(at: 1, fighter: "Knight", change: Set(path: "boss", value: "true")),"#;
    desk.assert_refuses(
        &["run", &link(&fight(&notes, &format!("edits: [{}]", edit.repeat(5000))))],
        "64 MiB",
    );
}

#[test]
#[cfg(unix)]
fn a_cycle_is_found_through_a_symbolic_link_and_from_a_flag() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(".", desk.path("here")).unwrap();
    desk.write("a.ron", r#"(from: "here/a.ron")"#);
    desk.assert_refuses(&["sheet", "a.ron"], "cycle");
    desk.assert_refuses(&["run", "knight", "bog_troll", "--set", "Knight.from=a.ron"], "cycle");
}

#[test]
fn effects_that_answer_each_other_come_to_an_end() {
    let thorny = "hitter, reflect: (percent: 100, cooldown: 0), triggers: [
        (when: Struck, effects: [(effect: Hurt(amount: Fixed(1)))]),
        (when: HealthBelow(99), effects: [(effect: Heal(amount: Fixed(1000))), (effect: Hurt(amount: Fixed(20)))])]";
    // Each takes the hit, one reflection and one of each hurt, and none of those is answered.
    assert_eq!(duel(thorny, thorny).play(2.0).tally("A").damage_taken, 100 + 100 + 1 + 20);

    let landing = |inner: &str| {
        format!(
            "(effect: Status(name: 'X', kind: Buff, max_stacks: 1000, triggers: [(when: Landed, effects: [{inner}])]))"
        )
    };
    let namesakes = landing(&landing(&landing("(effect: Cure(kind: Buff))")));
    let played =
        duel(&format!("hitter, triggers: [(when: Hit, effects: [{namesakes}])]"), "dummy").play(30.0);
    assert_eq!(played.fight.outcome(), Some(Outcome::Win(0)));
}

#[test]
fn a_billion_of_everything_is_added_up_without_overflow() {
    let titan = format!(
        "hitpoints: {BILLION}, attack_interval: 0.05, rules: Plain(damage: {BILLION}), respawn: 0.05,
         modifiers: (max_hit: 10000, crit_chance: 100, crit_damage: 10000, damage_dealt: 10000, gold: 10000),
         drops: (gold: {BILLION}, always: [(name: 'Ore', count: {BILLION})])"
    );
    // Both die at 0.05 s, and again every 0.1 s.
    let played = duel(&titan, &titan).play(100.0);
    assert_eq!((played.tally("A").deaths, played.tally("A").damage_dealt), (1000, 1000 * BILLION));
}

#[test]
fn two_thousand_fight_and_so_do_two_for_thirty_days() {
    let crowd = "hitter, count: 1000, hitpoints: 100";
    assert!(matches!(duel(crowd, crowd).play(600.0).fight.outcome(), Some(Outcome::Win(_) | Outcome::Draw)));
    let played = duel("hitter, attack_interval: 3600, rules: Plain(damage: 1)", "dummy").play(2_592_000.0);
    assert_eq!((played.fight.outcome(), played.hitpoints("B")), (Some(Outcome::Timeout), 1000 - 30 * 24));
}
