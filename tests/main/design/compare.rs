//! The tools that compare designs: `sweep`, `weights` and `matrix`.

use fightlab::analysis::tools::builds::{builds, model_dragon};
use fightlab::analysis::tools::farming::{Farming, Safety};
use fightlab::analysis::tools::matrix::{self, Matrix};
use fightlab::analysis::tools::sweep::Sweep;
use fightlab::analysis::tools::weights::{Weight, WeightsRequest};
use fightlab::analysis::tools::{Estimate, FightMeasure, Tool};
use fightlab::analysis::{Enough, Job};
use fightlab::rules::dragon::{Age, Flight};

use super::{SAMPLED, finished, one_swing, scenario};
use crate::support::{Setup, duel};

fn swept(setup: &Setup, fields: &[(&str, &str)], measure: FightMeasure) -> Vec<Option<Estimate>> {
    let fields: Vec<_> = fields.iter().map(|&(path, values)| (path.to_owned(), values.to_owned())).collect();
    let job = finished(Sweep::start(&scenario(setup), &fields, measure, Some(100)).unwrap());
    job.outputs().map(|(_, output)| output.as_ref().ok()?.get(measure)).collect()
}

fn values(figures: Vec<Option<Estimate>>) -> Vec<f64> {
    figures.into_iter().map(|figure| figure.unwrap().value).collect()
}

/// Ten swings at a target that neither falls nor strikes back.
fn practice(mud: &str) -> Setup {
    duel(&format!("hitpoints: 100, rules: Mud({mud})"), "dummy, hitpoints: 100000").with("time_limit: 20")
}

/// B falls to as many blows, 2 s apart, as the damage goes into its hitpoints.
#[test]
fn two_fields_give_a_grid_with_the_first_across() {
    let fields = [("B.hitpoints", "100..300:100"), ("A.damage", "100,50")];
    assert_eq!(
        values(swept(&duel("hitter", "dummy"), &fields, FightMeasure::Duration)),
        [2.0, 4.0, 6.0, 4.0, 8.0, 12.0]
    );
}

#[test]
fn a_saber_s_steps_at_80_and_past_98_stand_out_from_flat_ground() {
    let adept = practice("strength: 100, dexterity: 100, skills: (dodge: 100), weapon: (skill: Saber)");
    let dps = values(swept(&adept, &[("A.skills.saber", "77,78,79,80,97,98,99")], FightMeasure::Dps));
    assert!(dps[0] == dps[1] && dps[1] == dps[2] && dps[2] < dps[3], "{dps:?}");
    assert!(dps[4] == dps[5] && dps[5] < dps[6], "{dps:?}");
}

#[test]
fn a_ruling_is_swept_through_its_choices_and_a_refused_point_is_a_gap() {
    let [without_top, with_top] =
        values(swept(&practice(""), &[("rulings.roll_includes_top", "")], FightMeasure::Dps))[..]
    else {
        panic!("a switch has two values");
    };
    assert!(without_top < with_top);
    let low_end = swept(&duel("hitter", "dummy"), &[("A.damage.0", "99..101")], FightMeasure::Duration);
    assert_eq!(low_end.iter().map(Option::is_some).collect::<Vec<_>>(), [true, true, false]);
}

fn weights(setup: &Setup, measure: FightMeasure, fights: u64) -> Vec<Weight> {
    let weigh = WeightsRequest { measure, fights: Some(fights), ..WeightsRequest::default() };
    finished(weigh.start(&scenario(setup)).unwrap()).weights().into_iter().cloned().collect()
}

/// Every 12 STR add 1 to the top of a roll, so half a point to a swing, and there is a swing every 2 s.
#[test]
fn a_step_of_strength_shows_with_an_interval_and_an_unused_stat_scores_exactly_0() {
    for (strength, way_to_step) in [(11, 12.0), (12, 12.0), (13, 11.0)] {
        let weights = weights(&practice(&format!("strength: {strength}")), FightMeasure::Dps, 64);
        let of = |stat: &str| weights.iter().find(|weight| weight.stat == stat).unwrap();
        let (used, unused) = (of("rules.strength"), of("rules.skills.blaster"));
        assert_eq!((used.step, used.is_clear(), used.is_dead), (way_to_step, true, false));
        assert!(used.change.margin() > 0.0 && (used.change.value - 0.25).abs() < 2.0 * used.change.margin());
        assert!((used.per_point.value * way_to_step - used.change.value).abs() < 1e-12);
        assert_eq!((unused.is_dead, unused.per_point.value, unused.per_point.ci), (true, 0.0, [0.0, 0.0]));
    }
}

#[test]
fn a_point_of_hit_chance_is_a_point_of_win_rate_whether_exact_or_sampled() {
    for more in ["", SAMPLED] {
        let first = weights(&one_swing(more), FightMeasure::WinRate, 1_000).swap_remove(0);
        assert_eq!((first.stat.as_str(), first.per_point.is_exact()), ("rules.hit_chance", more.is_empty()));
        assert!((first.per_point.value - 0.01).abs() <= 2.0 * first.per_point.margin() + 1e-12);
        // Two samples on other dice would leave a margin of 0.009.
        assert!(first.per_point.margin() < 0.004);
    }
}

#[test]
fn a_matrix_ranks_by_wins_counts_a_draw_as_half_and_lets_nobody_respawn() {
    let fighters = [
        ("Weak", "hitter, hitpoints: 100, respawn: 1"),
        ("Twin", "hitter"),
        ("Big", "hitter, hitpoints: 2000"),
        ("Other", "hitter"),
    ];
    let setup = fighters.into_iter().fold(Setup::default(), |setup, fighter| setup.team(&[fighter]));
    let mut job = Matrix::start(scenario(&setup), matrix::USUAL).unwrap();
    job.finish_on_threads();
    let ranking = job.ranking();
    let ranks: Vec<_> = ranking.iter().map(|it| (it.name.as_str(), it.rank, it.score)).collect();
    assert_eq!(ranks, [("Big", 1, 1.0), ("Twin", 2, 0.5), ("Other", 2, 0.5), ("Weak", 4, 0.0)]);
    assert_eq!([(2, 0), (0, 2)].map(|(one, other)| job.win_rate(one, other).unwrap().value), [1.0, 0.0]);
    assert!(job.findings().verdict.unwrap().starts_with("Big dominates"));
}

/// Three blows and the wait for the next monster take 9 s.
#[test]
fn a_hero_gets_hourly_figures_and_only_a_proof_makes_a_monster_safe() {
    let setup = Setup::default()
        .team(&[("Hero", "hitter")])
        .team(&[("Doom", "hitter, attack_interval: 1, rules: Plain(damage: 1000)")])
        .team(&[("Lurker", "hitter, hitpoints: 300, rules: Plain(damage: 1000, hit_chance: 0.0001)")])
        .team(&[("Sheep", "dummy, hitpoints: 300, drops: (gold: (10, 10))")])
        .with("time_limit: 90");
    let job =
        finished(Farming::start(scenario(&setup), FightMeasure::KillsPerHour, Enough::fights(10)).unwrap());
    let summary = |(part, farm): (usize, &fightlab::analysis::tools::farming::FarmResult)| {
        let hourly = [FightMeasure::KillsPerHour, FightMeasure::GoldPerHour]
            .map(|it| farm.measurement.get(it).unwrap().value.round());
        (job.study().monster(part), farm.safety(), hourly)
    };
    assert_eq!(
        job.farms().into_iter().map(summary).collect::<Vec<_>>(),
        [
            ("Sheep", Safety::CannotDie, [400.0, 4_000.0]),
            ("Lurker", Safety::Unproven, [400.0, 0.0]),
            ("Doom", Safety::Dies, [0.0, 0.0])
        ]
    );
}

/// Ten points go into four stats in C(13, 3) ways. A Blue-Black has INT and one of STR and END on top, which
/// makes eleven points in C(14, 3) ways, less the twelve with neither.
#[test]
fn every_legal_build_is_generated_once() {
    for (flights, count) in [(&[Flight::Red][..], 286), (&[Flight::Blue, Flight::Black], 364 - 12)] {
        let builds = builds(&model_dragon(Age::Whelp, flights)).unwrap();
        assert_eq!(builds.len(), count);
        let is_illegal = |it: &fightlab::content::Problem| it.severity > fightlab::content::Severity::Warning;
        assert!(!builds.iter().flat_map(|build| build.problems()).any(|problem| is_illegal(&problem)));
    }
}
