use proptest::prelude::*;

use super::*;
use crate::content::{Change, to_ron};

const CAVE: &str = "// A test of the ogre.
(
    name: \"Cave\",
    teams: [
        (members: [(from: \"ogre.ron\")]), // the boss
        (members: [(from: \"knight\"), (from: \"wall.ron\")]),
    ],
)
";

fn cave() -> (Workbench, MemoryHost) {
    let (_, host) = duel();
    host.write("cave.ron", CAVE);
    (open(&host, &["cave.ron"]), host)
}

fn save_as(bench: &mut Workbench, path: &str) {
    frame(bench);
    let Some(Question::Path { typed, .. }) = &mut bench.question else { panic!("no file was asked for") };
    *typed = path.to_owned();
    bench.answer(Answer::Yes);
}

#[test]
fn saving_a_live_edit_changes_that_value_in_its_own_file_and_nothing_else() {
    let (mut bench, host) = duel();
    seek(&mut bench, 3_000);
    edit(&mut bench, OGRE_ID, "attack_interval", "2.5");
    assert!(bench.has_unsaved_work());
    bench.save();
    assert_eq!(host.read("ogre.ron").unwrap(), OGRE.replace("attack_interval: 1,", "attack_interval: 2.5,"));
    assert_eq!(host.read("wall.ron").unwrap(), WALL);
    frame(&mut bench);
    assert!(!bench.has_unsaved_work() && bench.scenario().edits.is_empty());
}

#[test]
fn what_a_flag_changed_is_played_but_not_saved() {
    let (_, host) = duel();
    let mut loaded = host.files().load_fight(&["ogre.ron", "wall.ron"]).unwrap();
    loaded.value.set_all(&["Ogre.lifesteal=50", "time_limit=15"]).unwrap();
    let mut bench = Workbench::new(loaded, host.clone()).unwrap();
    bench.set("Ogre.hitpoints", "600").unwrap();
    bench.save();
    frame(&mut bench);
    assert_eq!(host.read("ogre.ron").unwrap(), OGRE.replace("500", "600"));
    assert_eq!((combatant(&bench, OGRE_ID).lifesteal.0, length(&bench)), (50.0, Millis(15_000)));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_save_round_trips_and_keeps_comments_and_from(
        edits in prop::collection::vec(
            (0..9_000_i64, 0..3_usize, prop::sample::select(&["hitpoints", "lifesteal", "reflect.flat", "resistances.Fire"][..]), 1..100_u32),
            1..5,
        ),
    ) {
        let (mut bench, host) = cave();
        for (time, who, path, value) in edits {
            seek(&mut bench, time);
            let id = bench.playback.scene().views[who].id;
            edit(&mut bench, id, path, &value.to_string());
        }
        let design = bench.design();
        bench.save();
        prop_assert_eq!(to_ron(&host.files().load_fight(&["cave.ron"]).unwrap().value), to_ron(&design));
        let saved = host.read("cave.ron").unwrap();
        for kept in ["// A test of the ogre.", "// the boss", "from: \"ogre.ron\"", "from: \"knight\""] {
            prop_assert!(saved.contains(kept), "{} is gone from {}", kept, saved);
        }
    }
}

#[test]
fn a_changed_base_is_reloaded_under_unsaved_changes() {
    let (mut bench, host) = cave();
    edit(&mut bench, OGRE_ID, "lifesteal", "30");
    bench.add_fighter(0, bundled_creature(0), Scope::FromStart).unwrap();
    host.write("ogre.ron", &OGRE.replace("500", "900"));
    frame(&mut bench);
    let ogre = combatant(&bench, OGRE_ID);
    assert_eq!((ogre.hitpoints, ogre.lifesteal.0), (Some(900), 30.0));
    assert_eq!(bench.scenario().teams[0].members.len(), 2);
    assert!(bench.has_unsaved_work());
}

#[test]
fn a_value_changed_on_both_sides_is_the_files_and_undo_brings_back_the_other() {
    let (mut bench, host) = duel();
    edit(&mut bench, OGRE_ID, "hitpoints", "700");
    host.write("ogre.ron", &OGRE.replace("500", "900"));
    frame(&mut bench);
    assert_eq!((hitpoints(&bench, OGRE_ID), bench.notices()[0].is_warning), (900, true));
    bench.undo();
    frame(&mut bench);
    assert_eq!(hitpoints(&bench, OGRE_ID), 700);
}

#[test]
fn a_broken_file_shows_its_line_and_a_suggestion_while_the_last_good_one_fights_on() {
    let (mut bench, host) = duel();
    host.write("ogre.ron", &OGRE.replace("hitpoints", "hitpionts"));
    seek(&mut bench, 5_000);
    let fault = bench.fault.clone().unwrap();
    assert!(fault.contains("ogre.ron:5:5") && fault.contains("`hitpoints`"), "{fault}");
    assert_eq!(hitpoints(&bench, WALL_ID), 150);

    host.write("ogre.ron", OGRE);
    frame(&mut bench);
    assert_eq!((bench.fault.as_ref(), bench.has_unsaved_work()), (None, false));
}

#[test]
fn a_file_that_changed_on_the_disk_is_replaced_only_after_a_yes() {
    let (mut bench, host) = duel();
    edit(&mut bench, OGRE_ID, "hitpoints", "700");
    host.write("ogre.ron", "(half typed");
    for (answer, expected) in [(Answer::Cancel, "(half typed"), (Answer::Yes, &OGRE.replace("500", "700"))] {
        bench.save();
        assert!(matches!(bench.question, Some(Question::Overwrite { .. })));
        bench.answer(answer);
        assert_eq!(host.read("ogre.ron").unwrap(), expected);
    }
}

#[test]
fn quitting_with_unsaved_work_waits_for_the_save() {
    let host = MemoryHost::default();
    let mut bench = open(&host, &["swamp_ambush"]);
    edit(&mut bench, OGRE_ID, "lifesteal", "30");
    bench.quit();
    bench.answer(Answer::Cancel);
    assert!(!bench.has_quit());
    bench.quit();
    bench.answer(Answer::Yes);
    assert!(!bench.has_quit(), "a bundled fight has no file yet");
    save_as(&mut bench, "mine.ron");
    assert!(bench.has_quit());
    assert_eq!(scenario_in(&host.read("mine.ron").unwrap()).teams[0].members[0].lifesteal.0, 30.0);
    assert_eq!(host.clone().old_draft(), None);
}

#[test]
fn a_scenario_saved_in_another_folder_still_loads() {
    let (_, host) = duel();
    host.write("pit/boss.ron", OGRE);
    host.write(
        "pit/pit.ron",
        "(teams: [(members: [(from: \"boss.ron\")]), (members: [(from: \"knight\")])])",
    );
    let mut bench = open(&host, &["pit/pit.ron"]);
    bench.browse(FilePurpose::SaveAs);
    save_as(&mut bench, "elsewhere/pit.ron");
    assert_eq!(scenario_in(&host.read("elsewhere/pit.ron").unwrap()).teams[0].members[0].name, "Ogre");
}

#[test]
fn work_that_was_never_saved_is_offered_to_the_next_session() {
    let (mut bench, host) = cave();
    edit(&mut bench, OGRE_ID, "hitpoints", "700");
    seek(&mut bench, 4_000);
    bench.act(WALL_ID, Change::Hitpoints(9)).unwrap();
    frame(&mut bench);
    let (scenario, playhead) = (bench.scenario().clone(), bench.playback.playhead());
    drop(bench);

    let mut next = open(&host, &["swamp_ambush"]);
    assert_eq!(next.recoverable(), Some("Cave"));
    next.recover();
    frame(&mut next);
    assert_eq!((next.scenario(), next.playback.playhead()), (&scenario, playhead));
    next.save();
    assert_eq!(host.read("cave.ron").unwrap(), CAVE.replace("\"ogre.ron\"", "\"ogre.ron\", hitpoints: 700"));
}

#[test]
fn stored_work_from_a_later_release_is_refused_by_name_and_left_alone() {
    let mut host = MemoryHost::default();
    host.keep_draft(Some("{\"version\": 2}")).unwrap();
    let mut bench = open(&host, &["swamp_ambush"]);
    bench.recover();
    assert!(bench.fault.unwrap().contains("format 2") && host.old_draft().is_some());
}

#[test]
fn typed_text_plays_at_once_and_is_saved_with_its_comments() {
    let (mut bench, host) = duel();
    let typed = OGRE.replace("(10, 10)),", "(100, 100)), // ouch");
    bench.type_text(0, &typed[..40]);
    assert!(bench.texts()[0].error.is_some() && bench.has_unsaved_work());
    bench.type_text(0, &typed);
    frame(&mut bench);
    assert_eq!(length(&bench), Millis(2_000));
    bench.save();
    assert_eq!(host.read("ogre.ron").unwrap(), typed);
}

#[test]
fn a_lone_creature_gets_an_opponent_and_a_scenario_is_picked_from_among_its_bases() {
    let (mut bench, _) = cave();
    bench.open_files(&["ogre.ron".into()]);
    assert_eq!(bench.title(), "Ogre vs Knight");
    bench.open_files(&["ogre.ron".into(), "cave.ron".into(), "wall.ron".into()]);
    assert_eq!(bench.title(), "Cave");
}

#[test]
fn restored_work_that_no_file_can_hold_is_still_unsaved() {
    let (mut bench, host) = duel();
    bench.add_fighter(0, combatant(&bench, WALL_ID), Scope::FromStart).unwrap();
    frame(&mut bench);
    let mut later = open(&host, &["swamp_ambush"]);
    later.recover();
    assert_eq!(later.scenario().headcount(), 3);
    later.quit();
    assert!(!later.has_quit());
}

#[test]
fn saving_on_the_way_out_does_not_leave_with_actions_that_were_not_saved() {
    let (mut bench, _) = duel();
    seek(&mut bench, 3_000);
    bench.act(WALL_ID, crate::content::Change::Heal).unwrap();
    bench.quit();
    bench.answer(Answer::Yes);
    assert!(!bench.has_quit());
}

#[test]
fn an_edit_of_a_newcomer_is_not_saved_onto_the_copies_that_share_its_name() {
    let scenario = scenario_in(
        r#"(teams: [(name: "Pond", members: [(from: "bog_troll", count: 2)]), (members: ["knight"])], edits: [
            (at: 1, change: Add(team: "Pond", combatant: "bog_troll")),
            (at: 2, fighter: "Bog Troll", change: Set(path: "hitpoints", value: "5")),
        ])"#,
    );
    assert_eq!(crate::workbench::editing::reshape::with_edits_applied(&scenario, |_| true), scenario);
}
