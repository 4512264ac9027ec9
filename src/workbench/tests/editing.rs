use proptest::prelude::*;

use super::*;
use crate::content::Change;
use crate::sim::Outcome;

#[test]
fn an_edit_branches_the_fight_at_the_playhead_and_leaves_a_ghost() {
    let (mut bench, _) = duel();
    seek(&mut bench, 10_000);
    let past = log(&bench);
    edit(&mut bench, OGRE_ID, "damage", "(50, 50)");
    assert_eq!(log(&bench)[..past.len()], past);
    assert_eq!(length(&bench), Millis(12_000), "100 hitpoints are left, for two hits of 50");
    assert_eq!(bench.playback.ghost().unwrap().until, Millis(20_000));
}

#[test]
fn a_change_from_the_start_replays_the_fight_and_keeps_the_playhead() {
    let (mut bench, _) = duel();
    seek(&mut bench, 5_000);
    bench.scope = Scope::FromStart;
    edit(&mut bench, OGRE_ID, "damage", "(20, 20)");
    assert_eq!((bench.playback.playhead(), hitpoints(&bench, WALL_ID)), (Millis(5_000), 100));
    assert!(bench.scenario().edits.is_empty());
}

#[test]
fn a_drag_is_one_edit_one_undo_and_one_ghost() {
    let (mut bench, _) = duel();
    seek(&mut bench, 10_000);
    ["(10, 20)", "(10, 30)", "(10, 99)"]
        .iter()
        .for_each(|damage| drag(&mut bench, OGRE_ID, "damage", damage));
    frame(&mut bench);
    let edited = bench.scenario().clone();
    assert_eq!((edited.edits.len(), bench.playback.ghost().unwrap().until), (1, Millis(20_000)));

    bench.undo();
    assert!(bench.scenario().edits.is_empty() && !bench.has_unsaved_work());
    assert_eq!(bench.history().undoable(), None);
    bench.redo();
    assert_eq!(*bench.scenario(), edited);
}

#[test]
fn healing_at_the_end_takes_the_death_back() {
    let (mut bench, _) = duel();
    seek(&mut bench, 60_000);
    assert_eq!(bench.playback.scene().outcome, Some(Outcome::Win(0)));
    bench.act(WALL_ID, Change::Heal).unwrap();
    frame(&mut bench);
    assert_eq!((hitpoints(&bench, WALL_ID), length(&bench)), (190, Millis(39_000)));
}

#[test]
fn a_refused_change_leaves_no_trace() {
    let (mut bench, _) = duel();
    let (before, revision) = (combatant(&bench, OGRE_ID), bench.revision());
    let refusal = bench.edit_fighter(OGRE_ID, &before, &Combatant { hitpoints: None, ..before.clone() });
    assert!(refusal.unwrap_err().0.contains("needs `hitpoints`"));
    assert!(bench.remove_fighter(WALL_ID).unwrap_err().0.contains("two teams"));
    assert_eq!((bench.revision(), bench.history().undoable()), (revision, None));
}

#[test]
fn a_renamed_fighter_keeps_its_edits_and_a_removed_one_takes_them_along() {
    let (mut bench, _) = duel();
    bench
        .add_fighter(1, Combatant { name: "Gate".into(), ..combatant(&bench, WALL_ID) }, Scope::FromStart)
        .unwrap();
    seek(&mut bench, 3_000);
    bench.act(WALL_ID, Change::Heal).unwrap();
    frame(&mut bench);
    edit(&mut bench, WALL_ID, "name", "Rampart");
    assert_eq!(bench.scenario().edits[0].fighter, "Rampart");

    bench.remove_fighter(WALL_ID).unwrap();
    assert!(bench.scenario().edits.is_empty() && bench.notices()[0].is_warning);
}

#[test]
fn a_newcomer_joins_at_the_playhead_and_is_selected() {
    let (mut bench, _) = duel();
    seek(&mut bench, 10_000);
    bench.add_fighter(0, combatant(&bench, OGRE_ID), Scope::FromNow).unwrap();
    frame(&mut bench);
    assert_eq!(bench.selected, Some(FighterId { team: 0, place: 1 }));
    assert_eq!(length(&bench), Millis(15_001), "two ogres need five hits each");
}

#[test]
fn another_fight_number_is_neither_a_revision_nor_unsaved_work() {
    let mut bench = bundled(&["swamp_ambush"]);
    let first = length(&bench);
    bench.play_fight(1);
    frame(&mut bench);
    assert_ne!(length(&bench), first);
    assert_eq!((bench.revision(), bench.has_unsaved_work()), (0, false));
}

#[test]
fn the_design_has_edited_fields_from_the_start_and_no_actions() {
    let (mut bench, _) = duel();
    seek(&mut bench, 3_000);
    edit(&mut bench, OGRE_ID, "lifesteal", "30");
    bench.act(WALL_ID, Change::Heal).unwrap();
    let design = bench.design();
    assert_eq!((design.teams[0].members[0].lifesteal.0, design.edits.len()), (30.0, 0));
}

const FIELDS: [(&str, &str); 5] = [
    ("hitpoints", "777"),
    ("attack_interval", "0.7"),
    ("reflect", "(percent: 40)"),
    ("resistances.Poison", "-50"),
    ("specials", "[(name: \"Jab\", chance: 50, hits: 2)]"),
];

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_saved_replay_gives_the_same_log(
        number in 0..1_000_u64,
        edits in prop::collection::vec((1..30_000_i64, 0..7_usize, 0..FIELDS.len() + 3), 1..6),
    ) {
        let host = MemoryHost::default();
        let mut bench = open(&host, &["swamp_ambush"]);
        bench.play_fight(number);
        bench.playback.playing = false;
        for (time, who, kind) in edits {
            seek(&mut bench, time);
            let id = bench.playback.scene().views[who].id;
            match kind.checked_sub(FIELDS.len()) {
                None => edit(&mut bench, id, FIELDS[kind].0, FIELDS[kind].1),
                Some(0) => bench.act(id, Change::Kill).unwrap(),
                Some(1) => bench.act(id, Change::Hitpoints(5)).unwrap(),
                Some(_) => bench.add_fighter(0, bundled_creature(who), Scope::FromNow).unwrap(),
            }
        }
        seek(&mut bench, 300_000);
        bench.browse(FilePurpose::SaveReplay);
        frame(&mut bench);
        bench.answer(Answer::Yes);
        let replay = scenario_in(&host.read("swamp_ambush_replay.ron").unwrap());
        prop_assert_eq!(plain_log(&replay, Detail::Events), log(&bench));
    }
}
