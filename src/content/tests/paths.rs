//! Paths, as `--set`, sweeps and the inspector use them.

use super::*;
use crate::content::load::{load_combatant, load_fight};
use crate::content::path::{get, number, numbers, set};

fn bundled(name: &str) -> Combatant {
    load_combatant(name).unwrap().value
}

#[test]
fn a_path_reaches_every_kind_of_part() {
    for (who, path, value, shown, expected) in [
        ("bog_troll", "reflect.percent", "30", "reflect", "(percent: 30)"),
        ("knight", "reflect.cooldown", "1.5", "reflect", "(cooldown: 1.5)"),
        ("knight", "levels.attack", "60", "rules.levels.attack", "60"),
        ("knight", "rules.style", "stab", "style", "Stab"),
        ("knight", "auto_eat.tier", "2", "auto_eat", "(tier: 2)"),
        ("knight", "name", "Sir \"K\", (1)", "name", r#""Sir \"K\", (1)""#),
        ("knight", "from", "Bog Troll", "hitpoints", "600"),
        ("bog_troll", "rules.damage.1", "70", "rules.damage", "(20, 70)"),
        ("bog_troll", "resistances.fire", "5", "resistances", r#"{"Fire": 5, "Poison": 50}"#),
        ("bog_troll", "resistances.Fire", "None", "resistances", r#"{"Poison": 50}"#),
        ("bog_troll", "resistances", r#"{"Ice": 1}"#, "resistances", r#"{"Ice": 1}"#),
        ("bog_troll", "specials.marsh gas.damage", "16", "specials.1.damage", "Fixed(16)"),
        ("bog_troll", "specials.0.damage", "Fixed(3)", "specials.Flurry.damage", "Fixed(3)"),
        (
            "bog_troll",
            "specials.Headbutt.effects.0.effect.turns",
            "2",
            "specials.2.effects",
            "[(effect: Stun(turns: 2))]",
        ),
        ("bog_troll", "regeneration", "(every: 4)", "regeneration", "(every: 4)"),
        ("bog_troll", "resistances", "None", "resistances", "{}"),
        ("bog_troll", "specials", "None", "specials", "[]"),
        ("bog_troll", "specials.Flurry", "None", "specials.0.name", r#""Marsh Gas""#),
        ("bog_troll", "specials.Flurry.hits", "None", "specials.Flurry.hits", "1"),
        ("knight", "reflect.percent", "None", "reflect", "None"),
        ("bog_troll", "regeneration", "None", "regeneration.amount", "None"),
    ] {
        let mut combatant = bundled(who);
        set(&mut combatant, path, value).unwrap();
        assert_eq!(get(&combatant, shown).unwrap(), expected, "{path}={value}");
    }
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    for (path, value, expected) in [
        ("reflect.precent", "1", "did you mean `percent`?"),
        ("hit_chanse", "1", "did you mean `hit_chance`?"),
        ("auto_eat.limit", "101", "at most 100%"),
        ("rules.damage.0", "61", "backwards"),
        ("specials.3.chance", "1", "numbered 0 to 2"),
        ("specials.Flury.chance", "1", "did you mean `Flurry`?"),
        ("hitpoints", "None", "needs `hitpoints`"),
        ("hitpoints", "", "needs a value"),
        ("hitpoints.max", "1", "no part"),
        ("lifesteal", "5%", "remove the `%`"),
    ] {
        let mut troll = bundled("bog_troll");
        assert_says(set(&mut troll, path, value).unwrap_err(), expected);
        assert_eq!(troll, bundled("bog_troll"));
    }
}

#[test]
fn every_listed_number_can_be_read_and_set_by_its_path() {
    let mut troll = bundled("bog_troll");
    let listed = numbers(&troll);
    for numeric in &listed {
        assert_eq!(&number(&troll, &numeric.path).unwrap(), numeric);
        if let Some(value) = numeric.value {
            set(&mut troll, &numeric.path, &value.to_string()).unwrap();
        }
    }
    assert_eq!(troll, bundled("bog_troll"));
    let find = |path| listed.iter().find(|it| it.path == path).map(|it| (it.value, it.whole));
    assert_eq!(find("specials.Flurry.damage"), Some((Some(50.0), false)));
    assert_eq!(find("rules.damage.1"), Some((Some(60.0), true)));
    assert_eq!(find("respawn"), Some((None, false)));
    assert_eq!(find("auto_eat.limit"), None);
}

#[test]
fn a_bare_name_means_every_copy_and_a_numbered_one_means_one() {
    let mut fight = load_fight(&["swamp_ambush"]).unwrap().value;
    let identities =
        |fight: &Scenario| fight.roster().into_iter().map(|it| (it.id, it.name)).collect::<Vec<_>>();
    let before = identities(&fight);
    fight.set_all(&["leech 2.hitpoints=7", "Leech.lifesteal=1"]).unwrap();
    let leeches =
        fight.roster().into_iter().skip(4).map(|it| (it.combatant.hitpoints, it.combatant.lifesteal.0));
    assert_eq!(leeches.collect::<Vec<_>>(), [(Some(40), 1.0), (Some(7), 1.0), (Some(40), 1.0)]);
    assert_eq!(identities(&fight), before);
    assert_eq!(fight.number("Leech 2.hitpoints").unwrap().value, Some(7.0));
}

#[test]
fn a_scenario_path_starts_with_a_name_or_a_field() {
    let mut fight = load_fight(&["knight", "bog_troll"]).unwrap().value;
    fight.set_all(&["Knight.name=Dr. K", "dr. k.hitpoints=9", "time_limit=90"]).unwrap();
    assert_eq!((fight.teams[0].members[0].hitpoints, fight.time_limit.0), (Some(9), 90.0));
    assert_says(fight.set("Bog Trol.hitpoints=1").unwrap_err(), "did you mean `Bog Troll`?");
    assert_says(fight.set("Bog Troll.hitpoints").unwrap_err(), "PATH=VALUE");
    assert_says(fight.set("Bog Troll.count=2000").unwrap_err(), "2,000");
}
