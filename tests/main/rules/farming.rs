//! Respawns, dungeons, areas, rewards and what a death costs.

use fightlab::sim::{Entry, Outcome, Who};

use crate::support::{Played, Setup, assert_rate, duel, member};

/// It dies of one hit, and is back a second later.
const PREY: &str = "dummy, hitpoints: 100, respawn: 1";

fn thousand_kills(killer: &str, drops: &str) -> Played {
    duel(killer, &format!("{PREY}, drops: ({drops})")).play(2999.0)
}

#[track_caller]
fn assert_experience(fight: &Played, expected: &[(&str, f64)]) {
    for (skill, found) in fight.tally("A").experience.by_skill() {
        let expected = expected.iter().find(|(name, _)| *name == skill).map_or(0.0, |&(_, points)| points);
        assert!((found - expected).abs() < 1e-9, "{skill}: {found} is not {expected}");
    }
}

#[test]
fn a_monster_comes_back_whole_the_player_stays_hurt_and_both_timers_start_afresh() {
    let fight = duel("player", "monster, hitpoints: 200, attack_interval: 3, respawn: 3").play(10.0);
    assert_eq!(
        (fight.times("back with 200 HP"), fight.times("hits B")),
        (vec![7000], vec![2000, 4000, 9000])
    );
    assert_eq!((fight.times("hits A"), fight.hitpoints("A")), (vec![3000, 10_000], 1000 - 200 + 10));
}

#[test]
fn no_reduction_takes_a_respawn_below_a_quarter_second() {
    assert_eq!(duel("player, modifiers: (respawn_time: -9)", PREY).play(3.0).times("is back"), [2250]);
}

fn dungeon(hero: &str) -> Setup {
    let guard = |name| member(name, "monster, hitpoints: 100, drops: (gold: 7)");
    let waves = format!("(members: [{}, {}]), (members: [{}])", guard("B"), guard("C"), guard("D"));
    let reward = "(gold: 500, always: [(name: 'Chest'), (name: 'Cape')])";
    Setup::default().team(&[("A", hero)]).team_of(&format!("name: 'Den', waves: [{waves}], reward: {reward}"))
}

#[test]
fn a_dungeons_waves_come_in_turn_with_no_rest_and_only_its_end_pays() {
    let fight = dungeon("player").play(60.0);
    assert_eq!((fight.times("D enters"), fight.outcome()), (vec![7000], Outcome::Win(0)));
    assert_eq!((fight.hitpoints("A"), fight.timed("gold")), (600, vec![(9000, 500)]));
}

#[test]
fn a_dungeons_reward_has_one_doubling_roll() {
    let count = |wanted| {
        dungeon("player, modifiers: (double_loot: 50)").fights_in_which(400, |fight| {
            let loot =
                fight.tally(Who(0)).ledger.iter().filter(|(entry, _)| matches!(entry, Entry::Looted(_)));
            loot.map(|(_, count)| count).sum::<i64>() == wanted
        })
    };
    assert_rate(count(4), 400, 0.5);
    assert_eq!(count(3), 0);
}

#[test]
fn a_visitor_without_what_the_area_requires_cannot_hit() {
    let hits = |hero| duel(hero, "monster").with("area: (requires: ['Lantern'])").play(2.0).count("hits");
    assert_eq!([hits("player"), hits("player, equipment: [(name: 'lantern')]")], [1, 2]);
    let barred = duel("player", "dummy").with("area: (requires: ['Lantern'])").play(2.0);
    assert_eq!(barred.count("for lack of what the area requires"), 1);
}

#[test]
fn the_swamps_poison_and_negation_takes_points_off_the_chance() {
    let visitor = |negation| format!("dummy, hitpoints: 1000000000, modifiers: (area_negation: {negation})");
    for (negation, chance) in [(0, 1.0), (25, 0.75)] {
        let setup = duel(&visitor(negation), "hitter, attack_interval: 11").with("area: 'toxic_swamps'");
        assert_rate(setup.play(5500.0).count("A gets Poison"), 500, chance);
    }
}

#[test]
fn two_areas_heal_their_monsters_by_a_share_of_current_hitpoints() {
    let heals = |area, negation| {
        let setup =
            duel(&format!("dummy, hitpoints: 5000, modifiers: (area_negation: {negation})"), "hitter");
        setup.with(&format!("area: '{area}'")).edit(1.0, "B", "Hitpoints(200)").play(10.0).timed("B heals")
    };
    assert_eq!([heals("high_lands", 0), heals("high_lands", 5)], [[(10_000, 40)], [(10_000, 30)]]);
    assert_eq!(heals("unhallowed_wasteland", 0), [(4000, 200), (8000, 400)]);
}

#[test]
fn each_style_trains_its_skills_by_damage_without_overkill() {
    let styles: [(_, &[_]); 8] = [
        ("Stab", &[("attack", 20.0)]),
        ("Slash", &[("strength", 20.0)]),
        ("Block", &[("defence", 20.0)]),
        ("Accurate", &[("ranged", 20.0)]),
        ("Rapid", &[("ranged", 20.0)]),
        ("Longrange", &[("ranged", 10.0), ("defence", 10.0)]),
        ("Magic", &[("magic", 20.0)]),
        ("Defensive", &[("magic", 10.0), ("defence", 10.0)]),
    ];
    for (style, trained) in styles {
        let fight =
            duel(&format!("player, rules: MelvorPlayer(style: {style})"), "dummy, hitpoints: 50").play(2.0);
        assert_experience(&fight, &[trained, &[("hitpoints", 6.65)]].concat());
    }
}

#[test]
fn prayer_experience_comes_from_own_costs_on_a_turns_first_hit() {
    let monk =
        "player, prayers: ['piety', 'chivalry', 'stone_skin'], specials: [(hits: 2, damage: Fixed(100))]";
    assert_experience(
        &duel(monk, "dummy").play(3.0),
        &[("attack", 80.0), ("hitpoints", 26.6), ("prayer", 40.0)],
    );
}

#[test]
fn a_task_pays_slayer_experience_and_coins_and_a_slayer_area_half_as_much_experience() {
    let earned = |task: bool, area: bool| {
        let slayer = format!("player, slayer_task: {task}, modifiers: (slayer_coins: 25)");
        let fight = duel(&slayer, PREY).with(&format!("area: (slayer: {area})")).play(2.0);
        (fight.tally("A").experience.slayer, fight.tally("A").slayer_coins)
    };
    let found = [earned(false, false), earned(true, false), earned(false, true), earned(true, true)];
    assert_eq!(found, [(0.0, 0), (10.0, 12), (5.0, 0), (15.0, 12)]);
}

#[test]
fn gold_takes_its_flat_bonus_then_its_percentage_and_is_never_doubled() {
    let gold =
        thousand_kills("player, modifiers: (flat_gold: 5, gold: 50, double_loot: 100)", "gold: (10, 12)")
            .amounts("gold");
    assert_eq!(std::collections::BTreeSet::from_iter(gold), [22, 24, 25].into());
}

#[test]
fn loot_is_one_row_by_weight_and_bones_always_drop_each_with_its_own_doubling_roll() {
    let drops = "loot_chance: 80, loot: [(name: 'Ore', weight: 3), (name: 'Gem', count: (10, 11))], always: [(name: 'Bones')]";
    let fight = thousand_kills("player, modifiers: (double_loot: 50)", drops);
    let rates = [
        (" Bones", 1.0),
        ("2 Bones", 0.5),
        (" Ore", 0.6),
        ("2 Ore", 0.3),
        ("10 Gem", 0.05),
        ("22 Gem", 0.05),
    ];
    for (words, chance) in rates {
        assert_rate(fight.count(words), 1000, chance);
    }
    let double_bones = fight.times("2 Bones");
    assert_rate(fight.times("2 Ore").iter().filter(|time| double_bones.contains(time)).count(), 1000, 0.15);
}

#[test]
fn the_rare_drop_goes_by_combat_level_and_is_a_signet_half_only_with_the_ring() {
    // Combat level 100,000, for a chance of 20%.
    let prey = "monster, hitpoints: 100, attack_interval: 60, respawn: 1, drops: (), rules: MelvorMonster(levels: (defence: 399999))";
    for (passives, found, other) in [("", "Topaz", "Signet"), ("'gold_topaz_ring'", "Signet", "Topaz")] {
        let fight = duel(&format!("player, passives: [{passives}]"), prey).play(2999.0);
        assert_rate(fight.count(found), 1000, 0.2);
        assert_eq!(fight.count(other), 0);
    }
}

#[test]
fn a_player_gets_up_with_a_fifth_of_its_hitpoints_its_food_and_no_effects_or_prayers() {
    let player = "player, respawn: 1, prayers: ['safeguard'], food: [(heals: 1, count: 9)]";
    let fight = duel(player, "monster").edit(0.5, "A", "Apply(Poison)").edit(1.0, "A", "Kill").play(4.0);
    assert_eq!((fight.times("back with 200 HP"), fight.hitpoints("A")), (vec![2000], 100));
    assert_eq!(fight.view("A").stocks[0].left, Some(9));
}

#[test]
fn a_death_draws_one_of_19_slots_unless_a_prayer_or_a_decoy_protects() {
    let losses = |more: &str, item: &str| {
        let player = format!(
            "player, hitpoints: 10, equipment: [(name: 'Hat', slot: Helmet), (name: 'Axe', slot: Weapon){more}"
        );
        let setup = duel(&player, "monster");
        let plan = setup.plan();
        setup.fights_in_which(1900, |fight| {
            fight
                .tally(Who(0))
                .ledger
                .iter()
                .any(|(entry, _)| matches!(entry, Entry::Lost(lost) if &plan.names[lost] == item))
        })
    };
    assert_rate(losses("]", "Axe"), 1900, 1.0 / 19.0);
    assert_eq!(losses("], prayers: ['protect_item']", "Axe"), 0);
    assert_eq!(losses(", (name: 'Idol', slot: Amulet, decoy: true)]", "Idol"), 1900);
}

#[test]
fn a_lost_item_no_longer_counts() {
    let player = "player, respawn: 1, equipment: [(decoy: true, bonuses: (stab: 36))]";
    let setup = duel(player, "dummy").edit(1.0, "A", "Kill");
    assert_eq!([0.5, 2.0].map(|seconds| setup.play(seconds).sheet("A").accuracy), [Some(1600), Some(1024)]);
}

#[test]
fn a_kill_still_pays_when_the_killer_dies_in_the_same_instant() {
    let fight = duel("player, hitpoints: 100", "monster, hitpoints: 100, drops: (gold: 7)").play(2.0);
    assert_eq!((fight.outcome(), fight.tally("A").gold), (Outcome::Draw, 7));
}

#[test]
fn a_slayer_task_does_not_count_in_a_dungeon() {
    let slayer = [("A", "hitter, slayer_task: true, modifiers: (damage_to_tasks: 100)")];
    let monster = crate::support::member("B", "dummy, hitpoints: 200");
    let earned = |team: &str| {
        let fight = crate::support::Setup::default().team(&slayer).team_of(team).play(60.0);
        (fight.damages("A")[0], fight.tally("A").slayer_coins, fight.tally("A").experience.slayer)
    };
    assert_eq!(earned(&format!("members: [{monster}]")), (200, 20, 20.0));
    assert_eq!(earned(&format!("waves: [(members: [{monster}])]")), (100, 0, 0.0));
}
