//! What version 1 wrote, which every later release must open. The files in `tests/fixtures/v1` never change.

use super::*;
use crate::content::load::{link, load, load_fight};
use crate::content::model::Change;
use crate::content::path::get;
use crate::content::ron::to_ron;
use crate::rules::units::Millis;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn files_keep_their_meaning() {
    for (file, path, expected) in [
        ("bog_troll.ron", "specials.Marsh Gas.effects.0.effect.turns", "2"),
        ("bog_troll.ron", "specials.Headbutt.effects.0.chance", "100"),
        ("dusk_hybrid.ron", "rules.hybrid_bonus", "[Intelligence, Endurance]"),
        ("ember_drake.ron", "rules.attacks.Flame.element", "\"Fire\""),
        ("hill_brute.ron", "rules.levels.magic", "1"),
        ("knight.ron", "rules.bonuses.magic_defence", "-10"),
        ("saber_adept.ron", "rules.armor.1.wear", "20"),
        ("trooper.ron", "rules.weapon.uses_ammo", "true"),
    ] {
        assert_eq!(get(&as_combatant(load(&fixture(file))), path).unwrap(), expected, "{file}");
    }
    let ambush = load_fight(&[fixture("swamp_ambush.ron")]).unwrap().value;
    assert_eq!((ambush.headcount(), ambush.teams[1].members[0].hitpoints), (7, Some(900)));
}

#[test]
fn a_replay_keeps_its_dice_and_its_edits() {
    let replay = load_fight(&[fixture("replay.ron")]).unwrap().value;
    assert_eq!((replay.seed, replay.fight, replay.edits.len()), (u64::MAX, 4812, 7));
    assert_eq!(
        (replay.edits[1].at.millis(), &replay.edits[1].change),
        (Millis(4500), &Change::Hitpoints(120))
    );
}

#[test]
fn a_link_opens_the_replay_that_it_was_made_from() {
    let replay = load_fight(&[fixture("replay.ron")]).unwrap().value;
    let shared = link::decode(&std::fs::read_to_string(fixture("replay.link")).unwrap()).unwrap().value;
    assert_eq!((to_ron(&shared.scenario), shared.playhead), (to_ron(&replay), Millis(8500)));
}
