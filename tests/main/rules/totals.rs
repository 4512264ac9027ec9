//! Totals and endings that simulators are known to get wrong.

use fightlab::analysis::{Enough, Job, Report, Sampler, Totals};
use fightlab::sim::{Outcome, timeout_reason};

use crate::support::{Setup, duel};

fn report(setup: &Setup) -> Report {
    let plan = setup.plan();
    let mut sampler = Sampler::new(plan.clone(), 0, Enough::fights(10), Totals::new(&plan));
    sampler.finish();
    Report::new(&sampler)
}

#[test]
fn deaths_are_not_counted_as_kills() {
    let hero = &report(&duel("hitter, hitpoints: 1, respawn: 3", "hitter, hitpoints: 1000000")).combatants[0];
    assert_eq!((hero.kills, hero.per_hour.kills, hero.time_per_kill), (0.0, 0.0, None));
    // At 2 s, and every 5 s from then up to the limit of 600 s.
    assert_eq!(hero.deaths, 120.0);
}

#[test]
fn overkill_is_kept_out_of_dps() {
    let hero = &report(&duel("hitter", "dummy, hitpoints: 10")).combatants[0];
    assert_eq!((hero.dps, hero.damage_dealt, hero.overkill), (5.0, 10.0, 90.0));
}

#[test]
fn a_meal_counts_only_what_it_heals_so_the_totals_balance() {
    let fight = duel("dummy, hitpoints: 990, food: [(heals: 480)]", "hitter, rules: Plain(damage: 10)")
        .edit(2.1, "A", "Apply(Burn)")
        .edit(2.2, "A", "Eat")
        .play(3.0);
    // A hit of 10, a meal at 980, and three ticks of 14.
    let tally = fight.tally("A");
    assert_eq!((tally.healed, tally.damage_taken, fight.hitpoints("A")), (10, 10 + 42, 990 - 42));
}

#[test]
fn an_endless_fight_times_out_and_says_why() {
    let cases = [
        ("hitpoints: 100, rules: Mud(dexterity: 1200)", "no damage got through to B"),
        (
            "hitter, damage_reduction: 95, modifiers: (damage_taken: -90)",
            "rounding took each hit on B down to 0",
        ),
        ("hitter, barrier: 10", "a barrier stopped all damage to B"),
        ("hitter, regeneration: (amount: 200, every: 2)", "healing kept up with the damage to B"),
        ("hitter, hitpoints: 100, respawn: 3", "B kept coming back"),
        ("hitter, hitpoints: 1000000", "both sides were still being worn down"),
    ];
    for (enemy, reason) in cases {
        let fight = duel("hitter, hitpoints: 1000000", enemy).play(600.0);
        assert_eq!(fight.outcome(), Outcome::Timeout);
        assert_eq!(timeout_reason(fight.fight.plan(), fight.fight.state()), reason);
    }
}
