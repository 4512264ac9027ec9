//! Special attacks: picking one, multi-hits and the parts of their damage.

use std::collections::BTreeSet;

use crate::support::{Played, assert_rate, duel};

const BAG: &str = "dummy, hitpoints: 1000000";

fn thousand_turns(fighter: &str, rulings: &str) -> Played {
    duel(fighter, BAG).rulings(rulings).play(2000.0)
}

#[test]
fn what_the_chances_leave_of_100_is_the_normal_attack() {
    let fight =
        thousand_turns("hitter, specials: [(name: 'Jab', chance: 20), (name: 'Hook', chance: 50)]", "");
    for (words, chance) in [("Jab", 0.2), ("Hook", 0.5), ("A hits", 0.3)] {
        assert_rate(fight.count(words), 1000, chance);
    }
}

#[test]
fn two_items_at_100_percent_share_the_turns_and_one_for_another_attack_type_gets_none() {
    let player = "player, specials: [], equipment: [(specials: [(name: 'Leech')]),
        (specials: [(name: 'Echo', attack_types: [Melee])]), (specials: [(name: 'Volley', attack_types: [Ranged])])]";
    for reading in ["reading: Wiki", "reading: Game"] {
        let fight = thousand_turns(player, reading);
        assert_rate(fight.count("Leech"), 1000, 0.5);
        assert_eq!(fight.count("Leech") + fight.count("Echo"), 1000);
    }
}

#[test]
fn the_game_never_picks_what_a_monster_has_past_100_percent() {
    let monster = "monster, specials: [(chance: 80), (name: 'Tail', chance: 80)]";
    assert_rate(thousand_turns(monster, "").count("Tail"), 1000, 0.5);
    assert_rate(thousand_turns(monster, "reading: Game").count("Tail"), 1000, 0.2);
}

#[test]
fn an_ancient_magick_shuts_out_other_specials() {
    let mage =
        "player, rules: MelvorPlayer(style: Magic), spell: 'gust', equipment: [(specials: [(name: 'Zap')])]";
    let expected = [2000, 2500, 3000, 3500, 5500, 6000, 6500, 7000].map(|time| (time, 200));
    assert_eq!(duel(mage, BAG).play(7.0).hits("A"), expected);
}

#[test]
fn the_attack_is_picked_when_its_timer_starts() {
    let boss = "hitter, passives: [(only_while: HealthBelow(50), specials: [(damage: Fixed(7))])]";
    assert_eq!(duel(boss, BAG).edit(1.0, "A", "Hitpoints(100)").play(4.0).damages("A"), [100, 7]);
}

#[test]
fn a_special_can_stand_aside_while_its_effect_is_active() {
    let viper = "hitter, attack_interval: 4,
        specials: [(damage: Fixed(7), unless_active: true, effects: [(effect: Poison)])]";
    // Poisoned from 4 s to 14 s. The timer that starts at 16 s is the first to find it gone.
    assert_eq!(duel(viper, BAG).play(20.0).damages("A"), [7, 100, 100, 100, 7]);
}

#[test]
fn a_multi_hit_adds_its_gaps_to_the_cycle_and_a_part_can_belong_to_one_hit() {
    let echoes =
        "hitter, specials: [(hits: 3, gap: 0.2, damage: [Normal(20), OnHit(hit: 1, damage: Normal(80))])]";
    assert_eq!(duel(echoes, BAG).play(4.5).hits("A"), [(2000, 100), (2200, 20), (2400, 20), (4400, 100)]);
}

#[test]
fn each_hit_of_a_multi_hit_has_its_own_rolls() {
    let storm = "hitter, rules: Plain(hit_chance: 50), modifiers: (crit_chance: 20),
        specials: [(hits: 1000, gap: 0.05, effects: [(effect: Hurt(amount: Fixed(1)), chance: 30)])]";
    let fight = duel(storm, BAG).play(52.0);
    for (words, chance) in [("hits B", 0.5), ("critical", 0.1), ("hurts B", 0.15)] {
        assert_rate(fight.count(words), 1000, chance);
    }
}

#[test]
fn a_stun_or_the_enemys_death_cancels_the_rest_of_a_multi_hit() {
    let barrage = "hitter, specials: [(hits: 5)]";
    assert_eq!(
        duel(barrage, BAG).edit(2.3, "A", "Apply(Stun)").play(6.3).times("hits B"),
        [2000, 2200, 6300]
    );
    assert_eq!(
        duel(barrage, "dummy, hitpoints: 200, respawn: 0.3").play(4.5).times("hits B"),
        [2000, 2200, 4500]
    );
}

#[test]
fn each_kind_of_part_has_its_amount_and_meets_damage_reduction() {
    let amounts = |part: &str, target: &str| -> BTreeSet<i64> {
        let attacker = format!(
            "hitter, attack_interval: 0.05, rules: Plain(damage: (11, 19)), specials: [(damage: {part})]"
        );
        duel(&attacker, target).edit(0.0, "A", "Hitpoints(555)").play(5.0).damages("A").into_iter().collect()
    };
    assert_eq!(amounts("Normal(50)", BAG), (5..=9).collect());
    assert_eq!(amounts("[Fixed(7), Random(between: (1, 3))]", BAG), (8..=10).collect());
    assert_eq!(amounts("Share(percent: 50, of: MaxHit, down_to: 25)", BAG), (4..=9).collect());
    assert_eq!(amounts("Share(percent: 10, of: Hitpoints)", BAG), [55].into());
    assert_eq!(amounts("Share(percent: 10, of: MaxHitpoints)", BAG), [100].into());
    assert_eq!(amounts("Share(percent: 0.5, of: TargetMaxHitpoints)", BAG), [5000].into());
    assert_eq!(
        amounts("Share(percent: 50, of: TargetHitpoints)", "dummy, hitpoints: 20"),
        [10, 5, 2, 1, 0].into()
    );
    assert_eq!(amounts("Fixed(60)", &format!("{BAG}, damage_reduction: 25")), [45].into());
}

#[test]
fn a_special_that_only_helps_its_user_always_works_and_strikes_nobody() {
    let cleric = "hitter, rules: Plain(damage: 10, hit_chance: 0),
        specials: [(name: 'Mend', damage: [], effects: [(effect: Heal(amount: Fixed(20)))])]";
    let thorny = "hitter, triggers: [(when: Struck, effects: [(effect: Stun)]), (when: Evade, effects: [(effect: Stun)])]";
    let fight = duel(cleric, thorny).play(6.0);
    assert_eq!(fight.timed("A heals"), [(2_000, 20), (4_000, 20), (6_000, 20)]);
    assert_eq!((fight.count("A uses Mend"), fight.count("Stun"), fight.tally("A").attacks), (3, 0, 0));
}
