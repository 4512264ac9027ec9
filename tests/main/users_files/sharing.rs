//! What is made for others to open holds no path from the user's disk.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fightlab::content::load_fight;
use fightlab::workbench::{MemoryHost, Workbench};

use super::*;

/// A fight that names the folder `secret` in each way that one can.
const FIGHT: &str = r##"(
    teams: [
        (name: "A", members: [(from: "secret/ogre.ron", equipment: ["secret/club.ron"], look: (image: "/secret/a.png"))]),
        (members: "wall", waves: [(members: (from: "wall", name: "Late", look: (image: "../secret/b.png")))]),
    ],
    edits: [
        (at: 1, change: Add(team: "A", combatant: (from: "wall", name: "New", look: (image: "C:\\secret\\c.png")))),
        (at: 2, fighter: "Ogre", change: Set(path: "look.image", value: "/secret/d.png")),
        (at: 3, fighter: "Ogre", change: Set(path: "look", value: r#"(size: 2, image: "/secret/e.png")"#)),
        (at: 4, fighter: "Wall", change: Set(path: "", value: r#"(from: "knight", look: (image: "/secret/f.png"))"#)),
    ],
)"##;

fn unpacked(link: &str) -> String {
    let packed = URL_SAFE_NO_PAD.decode(link.trim().rsplit('.').next().unwrap()).unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

#[test]
fn no_link_replay_or_chart_names_a_folder_and_the_fight_is_the_same() {
    let desk = desk();
    desk.write("secret/ogre.ron", OGRE);
    desk.write("secret/club.ron", "()");
    desk.write("fight.ron", FIGHT);
    let path = desk.path("fight.ron").display().to_string();
    let link = desk.run(&["link", &path, "--set", "Late.look.image=/secret/g.png"]);
    let mut bench = Workbench::new(load_fight(&[&path]).unwrap(), MemoryHost::default()).unwrap();
    succeed(&desk, "matrix $PWD/secret/ogre.ron wall.ron --plot chart.svg");

    let (links, replay) = ([unpacked(&link), unpacked(&bench.share().unwrap())], bench.replay());
    for text in links.iter().chain([&replay, &desk.read("chart.svg")]) {
        assert!(!text.contains("secret") && !text.contains(&*desk.path("").to_string_lossy()), "{text}");
    }
    assert!(links.iter().all(|text| !text.contains(".png") && text.contains("size: 2")), "{links:?}");
    assert_eq!(replay.matches(".png").count(), 6, "a replay keeps the pictures' names: {replay}");

    desk.write("replay.ron", replay);
    let log = |fight: &str| {
        let log = desk.run(&["run", fight]);
        log.lines().filter(|line| !line.contains("Edit of")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!([log(link.trim()), log("replay.ron")], [log(&path), log(&path)]);
}
