//! Weights where a formula has a step or a limit, or where a stat tells only in rare fights.

use serde_json::Value;

use super::{Lab, number};

#[track_caller]
fn weight(lab: &Lab, arguments: &str, stat: &str) -> Value {
    let json = lab.json(&format!("weights {arguments}"));
    json["weights"].as_array().unwrap().iter().find(|weight| weight["stat"] == stat).unwrap().clone()
}

/// From 1% to 10% a hit of 10 deals 9, so 1,000 hitpoints take 112 s and not 100.
#[test]
fn a_step_is_called_one_and_spread_over_its_width() {
    let weight = weight(
        &Lab::new(),
        "hero.ron dummy.ron --fighter Dummy --measure duration -n 64",
        "damage_reduction",
    );
    assert_eq!(weight["remark"], "a step: the same from 1% to 10%");
    assert!((number(&weight["per_point"]) - 1.2).abs() < 1e-9, "{weight}");
}

/// Ten blows of 0 to 14 seldom add up to 105.
#[test]
fn a_stat_that_seldom_tells_is_raised_by_a_tenth_like_any_other() {
    let lab = Lab::new().with("brute", "(from: 'hero', name: 'Brute', rules: Plain(damage: (0, 14)))");
    let [usual, stated] = ["", "--step 10"].map(|step| {
        weight(&lab, &format!("hero.ron brute.ron --set Hero.hitpoints=105 -n 200 {step}"), "hitpoints")
    });
    assert!(usual == stated && (number(&usual["per_point"]) - 0.000_47).abs() < 0.000_01, "{usual}");
}

/// A crit adds half of a hit of 10, once a second.
#[test]
fn a_chance_is_not_raised_past_100() {
    let arguments = "hero.ron dummy.ron --set Hero.modifiers.crit_chance=95 --set Dummy.hitpoints=99999 --measure dps -n 64";
    let weight = weight(&Lab::new(), arguments, "modifiers.crit_chance");
    assert_eq!((number(&weight["step"]), weight["remark"].as_str()), (5.0, Some("no more past 100%")));
    assert!((number(&weight["per_point"]) - 0.05).abs() < 0.005, "{weight}");
}

#[test]
fn living_longer_costs_a_farmer_nothing() {
    for measure in ["kills-per-hour", "dps"] {
        for stat in ["hitpoints", "damage_reduction"] {
            let weight = weight(&Lab::new(), &format!("farm.ron --measure {measure} -n 2"), stat);
            assert!(number(&weight["per_point"]) >= 0.0, "{weight}");
        }
    }
}
