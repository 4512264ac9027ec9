//! `check`, and what the bundled scenarios expect of themselves.

use fightlab::analysis::Job;
use fightlab::analysis::tools::check::{Checked, check};
use fightlab::content::bundle::{self, SCENARIOS};
use fightlab::content::{Scenario, starter};

use super::{SAMPLED, finished, one_swing, scenario};
use crate::support::{Setup, duel};

fn checked(setup: Setup) -> Checked {
    finished(check(&scenario(&setup)).unwrap()).into_result().unwrap()
}

#[test]
fn every_bundled_scenario_does_what_it_expects_and_has_no_slips() {
    let bundled = bundle::shelf(SCENARIOS).into_iter().map(|file| file.load::<Scenario>());
    let (mut faults, mut claims) = (Vec::new(), 0);
    for scenario in bundled.chain([starter::scenario()]).map(|loaded| loaded.unwrap().value) {
        let mut task = check(&scenario).unwrap();
        task.finish_on_threads();
        let Checked { expectations, failures, warnings, .. } = task.into_result().unwrap();
        claims += expectations.len();
        let unmet =
            expectations.iter().filter(|it| !it.passed).map(|it| format!("{}: {}", it.expected, it.found));
        faults
            .extend(unmet.chain(failures).chain(warnings).map(|fault| format!("{}: {fault}", scenario.name)));
    }
    assert!(faults.is_empty() && claims > 1, "{}", faults.join("\n"));
}

#[test]
fn it_samples_until_the_verdict_is_clear_and_no_longer() {
    let [wide, narrow, missed] = ["(10, 90)", "(46, 54)", "(55, 90)"].map(|bounds| {
        checked(one_swing(SAMPLED).with(&format!("expect: [(win_rate: {bounds})]"))).expectations.remove(0)
    });
    assert_eq!(
        [&wide, &narrow, &missed].map(|it| (it.passed, it.close)),
        [(true, false), (true, false), (false, false)]
    );
    let [few, many] = [wide, narrow].map(|verdict| verdict.measured.unwrap().fights);
    assert!(few < 200 && many > 1_000, "{few}, {many}");
}

/// B falls to the ninth blow, at 18 s, by when A has taken 900 of its 1,000.
#[test]
fn each_part_of_an_expectation_gets_its_own_verdict() {
    let expect =
        "expect: [(team: 'B', win_rate: (1, 100), duration: (18, 18)), (cannot_die: 'A'), (cannot_die: 'B')]";
    let checked = checked(duel("hitter", "hitter, hitpoints: 900").with(expect));
    let verdicts: Vec<_> =
        checked.expectations.iter().map(|it| (it.passed, it.measured.map(|it| it.value))).collect();
    assert_eq!(verdicts, [(false, Some(0.0)), (true, Some(18.0)), (true, None), (false, Some(1.0))]);
    assert!(!checked.passed());
}

#[test]
fn not_dying_in_a_sample_is_no_proof() {
    let setup = duel("hitter", "hitter, hitpoints: 100, rules: Plain(damage: 1000, hit_chance: 0.00001)");
    let verdict = checked(setup.with("expect: [(cannot_die: 'A')]")).expectations.remove(0);
    assert!(!verdict.passed && verdict.found.contains("none in"), "{verdict:?}");
}

#[test]
fn likely_slips_are_named_and_deliberate_choices_are_not() {
    let warnings =
        |a: &str, b: &str| checked(duel(&format!("hitter, {a}"), &format!("hitter, {b}"))).warnings;
    for (fields, expected) in [
        ("resistances: {'Fier': 50}", "resistance to `Fier`, which matches nothing; did you mean `Fire`?"),
        ("resistances: {'Viod': 50}", "did you mean `Void`?"),
        ("element: 'Posion'", "did you mean `Poison`?"),
        ("specials: [(name: 'Bite', chance: 0)]", "`Bite` can never fire: its `chance` is 0"),
        ("specials: [(name: 'Bolt', attack_types: [Magic])]", "`Bolt` can never fire"),
        ("ammunition: 0, specials: [(name: 'Shot', costs: [(spends: Ammunition)])]", "`Shot` can never fire"),
        ("specials: [(name: 'Reap', consumes: 'Mark')]", "`Mark`, which nobody gives"),
        ("triggers: [(when: Ended, effects: [(effect: Burn)])]", "can never do anything"),
        ("food: [(heals: 10)]", "never eats"),
        ("damage_reduction: 0.2", "percentages run to 100"),
        ("attack_interval: 2400", "times are seconds"),
    ] {
        let warnings = warnings(fields, "element: 'Void'");
        assert!(warnings.first().is_some_and(|warning| warning.contains(expected)), "{fields}: {warnings:?}");
    }
    assert_eq!(
        warnings("resistances: {'fire': 50, 'Water': 10, 'Wire': 5, 'Song': 5}", "element: 'Wire'"),
        [""; 0]
    );
}
