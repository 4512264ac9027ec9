//! The bundled prayers, curses, auroras, spells, passives and areas have Melvor's figures.

use fightlab::rules::attack_type::AttackType;
use fightlab::rules::sheet::Sheet;

use crate::support::{Setup, duel};

/// Each of its stats is 100, so a change in points is also one in percent.
fn gauge(attack_type: &str) -> String {
    format!(
        "hitpoints: 100000, attack_interval: 10, attack_type: {attack_type}, rules: Plain(damage: (0, 100)),
        accuracy: 100, evasion: (melee: 100, ranged: 100, magic: 100)"
    )
}

/// How a gauge's sheet has changed, in words.
fn changes(sheet: &Sheet) -> String {
    let (evasion, modifiers) = (sheet.evasion.unwrap(), &sheet.modifiers);
    let figures = [
        ("interval", sheet.attack_interval.0 - 10_000),
        ("accuracy", sheet.accuracy.unwrap() - 100),
        ("max hit", sheet.max_hit - 100),
        ("min hit", sheet.min_hit),
        ("lifesteal", modifiers.lifesteal_with(AttackType::Magic).0 as i64),
        ("melee", evasion.melee - 100),
        ("ranged", evasion.ranged - 100),
        ("magic", evasion.magic - 100),
        ("reduction", modifiers.damage_reduction as i64),
        ("taken", modifiers.damage_taken as i64),
        ("efficiency", modifiers.auto_eat_efficiency as i64),
        ("prayer cost", modifiers.prayer_cost as i64),
        ("regeneration", modifiers.regeneration as i64),
    ];
    let changed = figures.iter().filter(|(_, change)| *change != 0);
    changed.map(|(name, change)| format!("{name} {change:+}")).collect::<Vec<_>>().join(", ")
}

fn having(attack_type: &str, perk: &str) -> Setup {
    duel(&format!("{}, {perk}", gauge(attack_type)), &gauge("Melee"))
}

#[test]
fn each_prayer_has_its_effect_and_its_cost() {
    let prayers = [
        ("thick_skin", "Melee", (1, 0), "melee +10"),
        ("burst_of_strength", "Melee", (1, 0), "max hit +5"),
        ("clarity_of_thought", "Melee", (1, 0), "accuracy +10"),
        ("protect_item", "Melee", (0, 2), ""),
        ("safeguard", "Melee", (0, 1), "reduction +1"),
        ("protect_from_magic", "Melee", (0, 10), ""),
        ("protect_from_ranged", "Melee", (0, 10), ""),
        ("protect_from_melee", "Melee", (0, 10), ""),
        ("eagle_eye", "Ranged", (3, 0), "accuracy +20, max hit +10, ranged +20"),
        ("redemption", "Melee", (0, 6), ""),
        ("chivalry", "Melee", (5, 0), "accuracy +30, max hit +15, melee +30"),
        ("stone_skin", "Melee", (0, 3), "reduction +3"),
        ("piety", "Melee", (7, 0), "accuracy +15, max hit +25"),
        ("piety", "Ranged", (7, 0), ""),
        ("rigour", "Ranged", (7, 0), "accuracy +15, max hit +20"),
        ("augury", "Magic", (7, 0), "accuracy +15, max hit +15"),
        ("battleheart", "Melee", (8, 0), "min hit +15, melee +35, ranged +35, magic +35"),
    ];
    for (prayer, attack_type, costs, effect) in prayers {
        let setup = having(attack_type, &format!("prayers: ['{prayer}']"));
        let paid =
            |attacker| setup.clone().edit(1.0, attacker, "AttackIn(1)").play(2.0).spent("A", "prayer points");
        assert_eq!(
            (changes(&setup.sheet("A")).as_str(), (paid("A"), paid("B"))),
            (effect, costs),
            "{prayer}"
        );
    }
    assert_eq!(changes(&having("Melee", "prayers: ['battleheart']").sheet("B")), "reduction -5");
}

#[test]
fn each_curse_and_aurora_has_its_effect_at_each_tier() {
    let curse = |name: &str| changes(&having("Magic", &format!("curse: '{name}'")).play(10.0).sheet("B"));
    for (tier, numeral, charge) in [(1, "i", 10), (2, "ii", 20), (3, "iii", 40)] {
        let (aurora, percent) =
            (|name| changes(&having("Magic", &format!("aurora: '{name}_{numeral}'")).sheet("A")), 5 * tier);
        assert_eq!(curse(&format!("blinding_{numeral}")), format!("accuracy -{percent}"));
        assert_eq!(curse(&format!("soul_split_{numeral}")), format!("magic -{percent}"));
        assert_eq!(curse(&format!("weakening_{numeral}")), format!("max hit -{percent}"));
        assert_eq!(curse(&format!("anguish_{numeral}")), format!("taken +{percent}"));
        assert_eq!(aurora("surge"), format!("interval -{}, ranged +{percent}", 100 * tier));
        assert_eq!(aurora("fury"), format!("max hit +{}, magic +{percent}", 25 * tier));
        assert_eq!(aurora("fervor"), format!("lifesteal +{percent}, melee +{percent}"));
        assert_eq!(aurora("charged"), format!("min hit +{charge}"));
    }
    assert_eq!(curse("decay"), "melee -10, ranged -10, magic -10");
}

#[test]
fn each_standard_spell_has_its_max_hit() {
    let tiers = [
        ("strike", [20, 45, 70, 95]),
        ("bolt", [90, 105, 120, 135]),
        ("blast", [130, 145, 160, 175]),
        ("wave", [170, 185, 200, 215]),
        ("surge", [210, 225, 240, 255]),
    ];
    for (tier, max_hits) in tiers {
        let found = ["wind", "water", "earth", "fire"].map(|element| {
            // Magic 199 doubles a spell.
            let caster = format!(
                "spell: '{element}_{tier}', rules: MelvorMonster(attack_type: Magic, levels: (magic: 199))"
            );
            duel(&caster, "dummy").sheet("A").max_hit
        });
        assert_eq!(found, max_hits.map(|max_hit| 2 * max_hit), "{tier}");
    }
}

#[test]
fn each_area_changes_its_visitors_and_not_its_residents() {
    let areas = [
        ("penumbra", "Melee", "accuracy -10"),
        ("shrouded_badlands", "Melee", "accuracy -40"),
        ("strange_cave", "Melee", "melee -15, ranged -15, magic -15"),
        ("perilous_peaks", "Melee", "melee -60, ranged -60, magic -60"),
        ("forest_of_goo", "Melee", "interval +1000"),
        ("dark_waters", "Melee", "interval +4000"),
        ("runic_ruins", "Melee", "magic -50"),
        ("runic_ruins", "Magic", ""),
        ("arid_plains", "Melee", "efficiency -30"),
        ("holy_isles", "Melee", "prayer cost +20"),
        ("desolate_plains", "Melee", "regeneration -100"),
    ];
    for (area, attack_type, effect) in areas {
        let setup = having(attack_type, "").with(&format!("area: '{area}'"));
        assert_eq!([changes(&setup.sheet("A")), changes(&setup.sheet("B"))], [effect, ""], "{area}");
    }
}

#[test]
fn negation_subtracts_points_from_an_areas_effect_down_to_nothing() {
    let in_badlands = |passives| {
        changes(
            &having("Melee", &format!("passives: [{passives}]")).with("area: 'shrouded_badlands'").sheet("A"),
        )
    };
    assert_eq!(in_badlands("'hunters_ring'"), "accuracy -30");
    assert_eq!(in_badlands("'slayer_skillcape', 'pillar_of_combat'"), "accuracy -10");
    assert_eq!(in_badlands("(modifiers: (area_negation: 55))"), "");
}

#[test]
fn each_respawn_reduction_has_its_size() {
    let passives = [
        ("lava_jump", 300),
        ("dragon_fight", 300),
        ("pillar_of_combat", 200),
        ("hunters_hat", 200),
        ("monster_hunter_scroll", 200),
        ("solar_eclipse", 1000),
    ];
    for (passive, sooner) in passives {
        let fight =
            duel(&format!("hitter, passives: ['{passive}']"), "dummy, hitpoints: 1, respawn: 3").play(5.0);
        assert_eq!(fight.times("is back"), [5000 - sooner], "{passive}");
    }
}

#[test]
fn the_reflecting_passives_and_the_necklace_have_their_sizes() {
    let reflects = |passive| {
        let fight =
            duel("hitter, hitpoints: 100000", &format!("dummy, hitpoints: 100000, passives: ['{passive}']"));
        fight.play(600.0).amounts("reflects").into_iter().max()
    };
    assert_eq!(
        ["recoil_shield", "spiked_armour", "gold_sapphire_ring"].map(reflects),
        [25, 20, 30].map(Some)
    );
    assert_eq!(duel("player, passives: ['silver_ruby_necklace']", "dummy").sheet("A").max_hit, 23 + 8);
}
