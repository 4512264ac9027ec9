//! Text in any encoding, and folders with hidden files.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use fightlab::content::Files;

use super::*;

const WORDS: [(&Encoding, &str); 7] = [
    (GBK, "沼泽里的巨魔首领"),
    (BIG5, "沼澤裡的巨魔首領"),
    (SHIFT_JIS, "沼のゴブリン"),
    (EUC_KR, "늪지의 고블린 대장"),
    (WINDOWS_1250, "Żółw błotny"),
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
