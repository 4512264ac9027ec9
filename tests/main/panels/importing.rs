//! From dropping the game's files to wearing what was in them.

use super::*;

#[test]
fn a_dropped_file_gives_a_summary_and_then_creatures_and_gear_by_slot() {
    let mut desk =
        Desk::on(&DUEL.replace("hitpoints: 500,", "hitpoints: 500, equipment: [(name: \"Club\")],"));
    desk.host.write("game.json", include_str!("../../fixtures/import/base.json"));
    desk.bench_mut().open_files(&["game.json".into()]);
    desk.settle();
    desk.assert_shows("2 creatures (1 complete)");
    desk.assert_shows("Wisp (creatures/wisp.ron)");
    desk.click("Done");

    desk.click("Add to Equipment");
    assert!(!desk.shows("Peat Hood"));
    let helmets = desk.words().into_iter().find(|words| words.starts_with("Helmet (")).unwrap();
    desk.click(&helmets);
    desk.wait(Duration::from_millis(500));
    desk.click("Peat Hood");
    assert_eq!(desk.combatant(OGRE).equipment[1].name, "Peat Hood");

    desk.click("Bestiary tab");
    desk.click("Mudlark");
    desk.click("Add to Town");
    assert_eq!(desk.bench().scenario().teams[1].members[1].name, "Mudlark");
    desk.click("Import of melvor");
    desk.click("Save the files…");
    desk.click("Save file");
    assert!(desk.host.read("melvor/items/peat_hood.ron").is_some());
}
