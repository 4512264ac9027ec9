//! The order of an instant, targets, and how rule sets mix.

use fightlab::sim::{Outcome, Who, describe};

use super::statuses::giving;
use crate::support::{Setup, assert_rate, duel};

#[test]
fn one_instant_runs_in_the_order_of_the_manual() {
    let a = "hitter, attack_interval: 5, lifesteal: 10, regeneration: (amount: 1, every: 5), specials: [(effects: [(effect: Slow(percent: 5))])]";
    let b =
        "dummy, reflect: (flat: 900), food: [(heals: 1, count: 1)], auto_eat: (threshold: 100, limit: 100)";
    let fight = Setup::default()
        .team(&[("A", a), ("C", "dummy, respawn: 4")])
        .team(&[("B", b)])
        .edit(1.0, "C", "Kill")
        .edit(2.5, "A", "Apply(Poison)")
        .edit(5.0, "A", "Hitpoints(500)")
        .play(5.0);
    let order = [
        "C is back",
        "Edit of A",
        "by regeneration",
        "Poison hurts",
        "hits B",
        "eats",
        "by lifesteal",
        "reflects",
        "gets Slow",
    ];
    let lines = fight
        .events
        .iter()
        .filter(|event| event.time.0 == 5000)
        .map(|event| describe(fight.fight.plan(), event));
    let found = lines.filter_map(|line| order.into_iter().find(|words| line.contains(words)));
    assert_eq!(found.collect::<Vec<_>>(), order);
}

#[test]
fn attacks_of_one_instant_all_land_so_both_sides_can_die_and_neither_heals() {
    let frail =
        |stock| format!("{stock}, hitpoints: 100, lifesteal: 100, food: [(heals: 50)], auto_eat: (tier: 3)");
    for (a, b) in [("hitter", "hitter"), ("player", "monster"), ("monster", "player"), ("player", "hitter")] {
        let fight = duel(&frail(a), &frail(b)).play(9.0);
        assert_eq!((fight.outcome(), fight.fight.now().0), (Outcome::Draw, 2000), "{a} and {b}");
    }
}

#[test]
fn a_players_stun_cancels_the_monsters_reply_and_no_other_stun_does() {
    let replies = |a, b| duel(&giving(a, "Stun"), b).play(2.0).count("hits A");
    assert_eq!(
        [replies("player", "monster"), replies("monster", "player"), replies("hitter", "hitter")],
        [0, 1, 1]
    );
    assert_eq!(duel("monster", &giving("player", "Stun")).play(2.0).count("hits B"), 0);
}

#[test]
fn what_happens_exactly_at_the_time_limit_counts() {
    let setup = duel("hitter", "dummy, hitpoints: 100");
    assert_eq!([1.999, 2.0].map(|limit| setup.play(limit).outcome()), [Outcome::Timeout, Outcome::Win(0)]);
}

#[test]
fn a_team_that_is_waiting_to_respawn_is_still_in_the_fight() {
    assert_eq!(duel("hitter", "dummy, hitpoints: 100, respawn: 60").play(9.0).outcome(), Outcome::Timeout);
}

#[test]
fn a_change_of_interval_leaves_the_running_timer_alone() {
    let fight = duel("hitter", "dummy").set(1.0, "A", "attack_interval", "0.5").play(3.0);
    assert_eq!(fight.times("hits B"), [2000, 2500, 3000]);
}

fn crowd(attacker: &str) -> Setup {
    let enemies =
        [("B", "dummy, hitpoints: 200"), ("C", "dummy, hitpoints: 100"), ("D", "dummy, hitpoints: 250")];
    Setup::default().team(&[("A", attacker)]).team(&enemies)
}

#[test]
fn each_way_of_targeting_picks_its_enemy_and_a_kill_costs_no_time() {
    let targets = |targeting| {
        let fight = crowd(&format!("hitter, targeting: {targeting}")).play(12.0);
        ["hits B", "hits C", "hits D"]
            .map(|words| fight.times(words).iter().map(|time| time / 1000).collect::<Vec<_>>())
    };
    assert_eq!(targets("FirstAlive"), [vec![2, 4], vec![6], vec![8, 10, 12]]);
    assert_eq!(targets("Weakest"), [vec![4, 6], vec![2], vec![8, 10, 12]]);
    // At 8 s B and C are tied, and a draw picks either.
    let strongest = targets("Strongest");
    assert!(
        [([4, 8], 10), ([4, 10], 8)].iter().any(|(b, c)| strongest == [b.to_vec(), vec![*c], vec![2, 6, 12]])
    );
}

#[test]
fn the_default_target_is_any_enemy_kept_until_it_dies() {
    let setup = crowd("hitter, rules: Plain(damage: 10)").with("time_limit: 20");
    let chosen = [1, 2, 3]
        .map(|enemy| setup.fights_in_which(600, |fight| fight.tally(Who(enemy)).damage_taken == 100));
    chosen.iter().for_each(|&count| assert_rate(count, 600, 1.0 / 3.0));
    assert_eq!(chosen.iter().sum::<usize>(), 600);
}

#[test]
fn an_enemy_that_has_died_and_come_back_is_no_likelier_a_target_than_another() {
    let setup =
        Setup::default().team(&[("A", "hitter")]).team(&[("B", "dummy, hitpoints: 1, respawn: 1, count: 2")]);
    assert_rate(setup.play(2000.0).count("hits B 1"), 1000, 0.5);
}

#[test]
fn plain_rolls_include_both_ends() {
    let damages =
        duel("hitter, rules: Plain(damage: (3, 5))", "dummy, hitpoints: 9999").play(2000.0).damages("A");
    (3..=5)
        .for_each(|damage| assert_rate(damages.iter().filter(|&&it| it == damage).count(), 1000, 1.0 / 3.0));
}

#[test]
fn each_defence_rounds_down_except_between_melvor_combatants() {
    let dealt = |a, b| {
        let attacker = format!("{a}, specials: [(damage: Fixed(15), cannot_miss: true, element: 'fire')]");
        let target = format!("{b}, resistances: {{'FIRE': 10}}, damage_reduction: 10");
        duel(&attacker, &target).play(2.0).damages("A")[0]
    };
    // 15 less 10% is 13.5, and less 10% again 12.15, or 11.7 from 13.
    assert_eq!(
        [dealt("hitter", "monster"), dealt("player", "dummy"), dealt("player", "monster")],
        [11, 11, 12]
    );
}

#[test]
fn resistance_comes_before_armour_and_armour_before_reduction() {
    let target =
        "hitpoints: 1000, resistances: {'Ice': 50}, damage_reduction: 50, rules: Mud(dexterity: 120)";
    let fight = duel("hitter, element: 'Ice'", target).rulings("roll_includes_top: false").play(2.0);
    assert_eq!(fight.damages("A"), [(100 / 2 - 10) / 2]);
}

#[test]
fn a_melvor_attacks_element_is_its_type_unless_the_file_names_one_and_a_weakness_adds_damage() {
    let dealt =
        |attacker| duel(attacker, "dummy, resistances: {'melee': 30, 'Holy': -50}").play(2.0).damages("A")[0];
    assert_eq!(["player", "player, element: 'Holy'", "hitter"].map(dealt), [70, 150, 100]);
}

#[test]
fn a_dragon_rolls_its_defence_after_the_attackers_own_roll() {
    let attacker = "hitter, attack_interval: 0.05, accuracy: 100, rules: Plain(damage: 0)";
    let fight =
        duel(attacker, "evasion: (melee: 100), rules: Dragon(flights: [Blue], agility: 5)").play(50.0);
    assert_rate(fight.count("misses B"), 1000, 0.5);
    assert_rate(fight.count("B dodges"), 1000, 0.5 * 0.41);
}

#[test]
fn a_combatants_ruling_holds_for_the_fight_where_the_scenario_is_silent() {
    let setup = duel("hitter, rulings: (reading: Game)", "dummy, damage_reduction: 34");
    assert_eq!(setup.play(2.0).damages("A"), [65]);
    assert_eq!(setup.rulings("reading: Wiki").play(2.0).damages("A"), [66]);
    let quarrel =
        duel("hitter, rulings: (reading: Game)", "dummy, rulings: (reading: Wiki)").load().unwrap().value;
    let error = fightlab::sim::Plan::new(&quarrel).err().unwrap().to_string();
    assert!(error.contains("A asks for `reading: Game` and B for `reading: Wiki`"), "{error}");
}
