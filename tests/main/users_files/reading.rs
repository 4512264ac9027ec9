//! Text in any encoding, and folders with hidden files.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use fightlab::content::Files;

use super::*;

const WORDS: [(&Encoding, &str); 7] = [
    (GBK, "沼泽里的巨魔首领"),
    (BIG5, "沼澤裡的巨魔首領"),
    (SHIFT_JIS, "沼のゴブリン"),
    (EUC_KR, "늪지의 고블린 대장"),
    (WINDOWS_1252, "Bête Noire"),
    (WINDOWS_1251, "Гоблин"),
    (WINDOWS_1252, "Gräuel der Sümpfe"),
];

#[test]
fn a_comment_in_any_encoding_is_saved_as_the_same_words_in_utf_8() {
    let text = |words: &str| format!("// {words}\r\n{OGRE}\r\n");
    let legacy = WORDS.map(|(encoding, words)| (words, encoding.encode(&text(words)).0.into_owned()));
    let utf16 = format!("\u{feff}{}", text("Гоблин")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (words, bytes) in legacy.into_iter().chain([("Гоблин", utf16)]) {
        let desk = desk();
        desk.write("ogre.ron", bytes);
        succeed(&desk, "tune ogre.ron wall.ron --vary Ogre.hit_chance --win-rate 100 --write");
        assert_eq!(desk.read("ogre.ron"), text(words).replace("chance: 50", "chance: 100"));
    }
}

#[test]
fn a_short_name_in_windows_1252_is_read_right() {
    for name in ["Bête Noire", "Maître", "Œil", "Naïade", "Guêpe", "Château", "Spøkelse", "Araña", "Jötunn"]
    {
        let files = Files::none().with("a.ron", WINDOWS_1252.encode(&OGRE.replace("Ogre", name)).0);
        assert_eq!(files.load_combatant("a.ron").unwrap().value.name, name);
    }
}

#[test]
fn every_load_of_a_guessed_text_warns_of_it() {
    let desk = desk();
    desk.write("old.ron", WINDOWS_1251.encode(&OGRE.replace("Ogre", "Гоблин")).0);
    desk.write("prayers/old.ron", WINDOWS_1251.encode("(name: \"Молитва\", modifiers: (max_hit: 5))").0);
    desk.write("heir.ron", "(from: \"old\")");
    desk.write("fight.ron", "(teams: [(members: \"heir\"), (members: \"wall\")])");
    let set = "(at: 1, fighter: \"Ogre\", change: Set(path: \"prayers\", value: \"prayers/old.ron\"))";
    desk.write("replay.ron", format!("(teams: [(members: \"ogre\"), (members: \"wall\")], edits: {set})"));
    for line in [
        "run old.ron wall.ron",
        "sim wall.ron heir.ron -n 2",
        "run fight.ron",
        "run replay.ron",
        "sheet old.ron",
        "sheet ogre.ron --set Ogre.prayers=prayers/old.ron",
        "check old.ron",
        "check prayers/old.ron",
    ] {
        let warning = "old.ron` was read as windows-1251; check the names in it, and save it as UTF-8";
        assert_eq!(succeed(&desk, line).matches(warning).count(), 1, "{line}");
    }
    assert!(!succeed(&desk, "run ogre.ron wall.ron").contains("was read as"));
}

#[test]
fn a_sheet_in_any_encoding_gives_its_names_and_says_what_it_guessed() {
    for (encoding, name) in WORDS {
        let desk = Desk::new();
        desk.write("a.csv", encoding.encode(&format!("name,hp,damage\r\n{name},5,1\r\n")).0);
        let report = desk.json(&["import", "csv", "a.csv", "--out", "out"]);
        assert_eq!(report["files"][0]["name"], name);
        assert!(report["warnings"][0].as_str().unwrap().contains(encoding.name()), "{report}");
    }
}

#[test]
fn hidden_files_and_folders_change_nothing_that_reads_a_folder() {
    let desk = desk();
    let findings = || {
        let printed = ["matrix .", "list .", "list . --csv", "check ."].map(|line| succeed(&desk, line));
        // The window's library and its matrix read a folder by this.
        (printed, Files::disk().listing(&desk.path("")))
    };
    let clean = findings();
    desk.write("._ogre.ron", b"\0\x05\x16\x07\0\x02\0\0Mac OS X");
    desk.write(".history/ogre_1.ron", OGRE);
    assert_eq!((clean.1.len(), findings()), (2, clean));
    assert!(succeed(&desk, "list .history").contains("ogre_1.ron"), "a folder that is named is read");
    assert_eq!(Files::none().with("a.ron", OGRE).with("._a.ron", "").listing("".as_ref()).len(), 1);
}
