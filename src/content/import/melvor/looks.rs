//! A figure for an imported monster, guessed from the words of its name. The game's art is not ours to use.

use crate::content::model::{Body, Look};

const BODIES: [(Body, &str); 9] = [
    (Body::Dragon, "dragon drake wyvern"),
    (Body::Spider, "spider crab claw scorpion"),
    (Body::Serpent, "serpent snake wurm leech tentacle kraken"),
    (Body::Bird, "chicken chick seagull bat griffin phoenix moth"),
    (Body::Undead, "zombie skeleton ghost mummy vampire lich"),
    (Body::Beast, "cow mammoth werewolf wolf cerberus pegasus beast"),
    (Body::Brute, "giant troll golem statue devil"),
    (Body::Knight, "knight paladin guard warrior warden"),
    (Body::Blob, "goo eye eyes eyed plant monster spirit"),
];
const COLORS: [(&str, &str); 6] = [
    ("#c8452f", "red fire raging"),
    ("#3f74c8", "blue water wet moist"),
    ("#4f9a45", "green moss golbin plant"),
    ("#9fd4e8", "ice frozen air"),
    ("#8a6a44", "brown earth sand stone"),
    ("#55506a", "black dark cursed"),
];
const BOSS_SIZE: f64 = 1.4;

/// What is left out here is guessed from the monster's rules.
pub(super) fn guess(name: &str, boss: bool) -> Look {
    let name = name.to_lowercase();
    let is_named =
        |words: &str| name.split([' ', ',']).any(|word| words.split(' ').any(|known| known == word));
    Look {
        body: BODIES.iter().find(|(_, words)| is_named(words)).map(|&(body, _)| body),
        color: COLORS.iter().find(|(_, words)| is_named(words)).map(|&(color, _)| color.to_owned()),
        size: boss.then_some(BOSS_SIZE),
        ..Look::default()
    }
}
