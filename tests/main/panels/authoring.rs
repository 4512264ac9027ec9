//! Building teams, and working with files.

use fightlab::rules::rule_set::Family;

use super::*;

impl Desk {
    fn roster(&self) -> Vec<(u16, &str)> {
        self.bench().playback.scene().views.iter().map(|view| (view.id.team, &*view.name)).collect()
    }

    fn file(&self) -> String {
        self.host.read("fight.ron").unwrap()
    }
}

#[test]
fn a_creature_is_found_in_the_bestiary_and_put_on_a_team() {
    let mut desk = Desk::duel();
    desk.click("Bestiary tab");
    desk.click("Search by name or rules");
    desk.type_text("bog TROLL");
    assert!(!desk.shows("Abyss Maw"));
    desk.click("Bog Troll");
    desk.click("Add to Town");
    assert_eq!(desk.roster(), [(0, "Ogre"), (1, "Wall"), (1, "Bog Troll")]);
    desk.click("Save");
    assert!(desk.file().contains("\"bog_troll\"") && desk.file().contains("// he is big"), "{}", desk.file());
}

#[test]
fn a_monster_starts_from_a_template_or_a_copy_and_can_be_removed() {
    let mut desk = Desk::duel();
    desk.click("Add to Town");
    desk.click("Dragon");
    assert_eq!(desk.combatant(FighterId { team: 1, place: 1 }).rules.family(), Family::Dragon);
    desk.click("Copy, move, save or remove");
    desk.click("Duplicate");
    assert_eq!(desk.roster()[2..], [(1, "New Dragon"), (1, "New Dragon copy")]);
    desk.click("Copy, move, save or remove");
    desk.click("Remove from the scenario");
    assert_eq!(desk.roster().len(), 3);
}

#[test]
fn the_picker_opens_a_bundled_fight_after_asking_about_unsaved_work() {
    let mut desk = Desk::duel();
    desk.type_number("Hitpoints", "640");
    desk.click("Pick a fight");
    desk.type_text("war of fl");
    desk.click("War of Flights");
    assert_eq!(desk.bench().title(), "Siege");
    desk.click("Save changes");
    assert_eq!(desk.bench().title(), "War of Flights");
    assert_eq!(desk.file(), DUEL.replace("hitpoints: 500", "hitpoints: 640"));
}

#[test]
fn an_editors_save_shows_within_a_second_and_a_broken_one_shows_its_error() {
    let mut desk = Desk::duel();
    desk.host.write("fight.ron", &DUEL.replace("hitpoints: 500", "hitpionts: 700"));
    desk.wait(Duration::from_secs(1));
    ["fight.ron:7:13", "did you mean `hitpoints`", "Hitpoints: 500"]
        .into_iter()
        .for_each(|it| desk.assert_shows(it));

    desk.host.write("fight.ron", &DUEL.replace("hitpoints: 500", "hitpoints: 700"));
    desk.wait(Duration::from_secs(1));
    desk.assert_shows("Hitpoints: 700");
    assert!(!desk.shows("did you mean"));
}

#[test]
fn saving_over_a_file_that_changed_on_the_disk_asks_first() {
    let mut desk = Desk::duel();
    desk.type_number("Hitpoints", "640");
    desk.host.write("fight.ron", "(half way through an edit");
    desk.click("Save");
    desk.click("Cancel");
    assert_eq!(desk.file(), "(half way through an edit");
    desk.click("Save");
    desk.click("Replace");
    assert_eq!(desk.file(), DUEL.replace("hitpoints: 500", "hitpoints: 640"));
}

#[test]
fn quitting_with_unsaved_work_can_be_cancelled() {
    let mut desk = Desk::duel();
    desk.type_number("Hitpoints", "640");
    desk.press(Modifiers::COMMAND, Key::Q);
    desk.click("Cancel");
    assert!(!desk.bench().has_quit() && desk.bench().has_unsaved_work());
    desk.press(Modifiers::COMMAND, Key::Q);
    desk.click("Don't save");
    assert!(desk.bench().has_quit() && desk.file() == DUEL);
}

#[test]
fn typed_ron_plays_at_once_and_an_error_names_its_line() {
    let mut desk = Desk::duel();
    desk.click("Text tab");
    for (text, shown) in [
        (DUEL.replace("(10, 10)", "(50, 50)"), "This is the fight that is playing"),
        (DUEL.replace("rules: Plain(damage: (10", "rules: Plane(damage: (10"), "Line 9: "),
    ] {
        desk.click("RON text");
        desk.press(Modifiers::COMMAND, Key::A);
        desk.ui.event(Event::Paste(text));
        desk.wait(Duration::from_secs(1));
        desk.assert_shows(shown);
        assert_eq!(desk.length(), Millis(4_000));
    }
}
