//! Things that a file may say but that its author can hardly have meant.

use std::collections::HashSet;

use crate::content::wording::{quoted, same_name};
use crate::content::{Application, Combatant, Expectation, Scenario, Special, Trigger, When};
use crate::rules::dragon::Flight;
use crate::rules::sheet::Rules;
use crate::rules::units::Percent;
use crate::sim::{Blueprint, Plan};

/// The elements that Melvor and the MUD give, and words that are often chosen for one.
const USUAL_ELEMENTS: &str = "Melee Ranged Magic Blaster Projectile Unarmed Saber \
    Acid Air Arcane Cold Dark Frost Holy Light Lightning Physical Shadow Water Wind";
/// An attack interval of this many seconds was probably meant in milliseconds.
const SUSPECT_INTERVAL: f64 = 500.0;

/// The likely slips in a fight, each in a sentence.
pub fn slips(plan: &Plan) -> Vec<String> {
    let mut slips = of_fighters(plan);
    for blueprint in blueprints(plan) {
        let name = &blueprint.combatant.name;
        for special in specials(&blueprint.combatant) {
            let is_given =
                |status: &&String| plan.statuses.iter().any(|it| same_name(&plan.names[it.name], status));
            if let Some(status) = special.consumes.as_ref().filter(|status| !is_given(status)) {
                slips.push(format!(
                    "{name}'s {} consumes {}, which nobody gives",
                    called(special),
                    quoted(status)
                ));
            }
        }
    }
    slips.extend(plan.scenario.expect.iter().filter_map(|it| of_expectation(it, &plan.scenario)));
    distinct(slips)
}

/// The likely slips in a combatant's own file, whomever it will fight.
pub fn slips_alone(combatant: &Combatant) -> Vec<String> {
    let one = Combatant { count: None, ..combatant.clone() };
    let plan = Plan::new(&Scenario::versus(vec![one.clone(), one]));
    plan.map_or_else(|_| Vec::new(), |plan| distinct(of_fighters(&plan)))
}

fn distinct(mut slips: Vec<String>) -> Vec<String> {
    let mut said = HashSet::new();
    slips.retain(|slip| said.insert(slip.clone()));
    slips
}

/// One for each member, however many copies it has.
fn blueprints(plan: &Plan) -> impl Iterator<Item = &Blueprint> {
    let members = plan.fighters.chunk_by(|a, b| a.blueprint == b.blueprint);
    members.map(|copies| &plan.blueprints[copies[0].blueprint])
}

fn specials(combatant: &Combatant) -> impl Iterator<Item = &Special> {
    combatant.specials.iter().chain(combatant.perks().flat_map(|(_, perk)| &perk.specials))
}

fn called(special: &Special) -> String {
    if special.name.is_empty() { "special".to_owned() } else { format!("special {}", quoted(&special.name)) }
}

fn of_fighters(plan: &Plan) -> Vec<String> {
    let mut slips = misspelt_elements(plan);
    for blueprint in blueprints(plan) {
        let combatant = &*blueprint.combatant;
        let name = &combatant.name;
        for special in &combatant.specials {
            let special_name = called(special);
            if let Some(cause) = why_it_never_fires(special, blueprint, plan) {
                slips.push(format!("{name}'s {special_name} can never fire: {cause}"));
            } else if special.effects.iter().chain(&special.before_hit).any(never_lands) {
                slips.push(format!("{name}'s {special_name} has an effect with a chance of 0"));
            }
        }
        let idle = combatant.triggers.iter().filter_map(why_it_never_triggers);
        slips.extend(idle.map(|cause| format!("{name} has a trigger that can never do anything: {cause}")));
        // An edit may have it eat by hand.
        if !combatant.food.is_empty() && combatant.auto_eat.is_none() && plan.edits.is_empty() {
            slips.push(format!("{name} has `food` but no `auto_eat`, so it never eats"));
        }
        let hit_chance =
            if let Rules::Plain(plain) = &combatant.rules { plain.hit_chance } else { Percent::ALL };
        let shares = [("hit_chance", hit_chance), ("damage_reduction", combatant.damage_reduction)];
        let resistances = combatant.resistances.values().map(|&share| ("resistances", share));
        for (field, Percent(share)) in shares.into_iter().chain(resistances) {
            if share > 0.0 && share < 1.0 {
                slips.push(format!("{name}'s `{field}` is {share}%; percentages run to 100, not to 1"));
            }
        }
        let sheet = blueprint.sheet(plan, &mut ());
        if sheet.attack_interval.seconds() >= SUSPECT_INTERVAL && sheet.max_hit > 0 {
            slips.push(format!("{name} attacks every {}; times are seconds", sheet.attack_interval));
        }
    }
    slips
}

fn never_lands(effect: &Application) -> bool {
    effect.chance.0 == 0.0
}

fn why_it_never_fires(special: &Special, blueprint: &Blueprint, plan: &Plan) -> Option<String> {
    let is_of_its_type = special.attack_types.is_empty()
        || blueprint.forms.is_some()
        || special.attack_types.contains(&blueprint.attack_type);
    let attacks = blueprint.specials.iter().map(|&(attack, _)| &plan.attacks[attack]);
    let mut prices =
        attacks.filter(|it| same_name(&plan.names[it.swing.name], &special.name)).flat_map(|it| &it.prices);
    // Modifiers can cut a cost, but not to nothing.
    let unpaid = prices.find(|price| price.amount > 0 && blueprint.stocks.contains(&(price.supply, 0)));
    if special.chance.0 == 0.0 {
        Some("its `chance` is 0".to_owned())
    } else if !is_of_its_type {
        Some(format!("its `attack_types` leave out {:?}", blueprint.attack_type))
    } else {
        unpaid.map(|price| format!("it costs {}, and the stock is 0", &plan.names[price.supply]))
    }
}

fn why_it_never_triggers(trigger: &Trigger) -> Option<&'static str> {
    match trigger.when {
        _ if trigger.chance.0 == 0.0 => Some("its `chance` is 0"),
        _ if trigger.effects.iter().all(never_lands) => Some("it has no effect that can land"),
        When::Landed | When::Ended => Some("`Landed` and `Ended` are for a status's own triggers"),
        When::HealthBelow(Percent(0.0)) => Some("nobody alive is below 0% of its hitpoints"),
        _ => None,
    }
}

/// Elements are free names, so only one that meets nothing and is a letter away from one that would is suspect.
fn misspelt_elements(plan: &Plan) -> Vec<String> {
    let (mut dealt, mut countered) = (Vec::new(), Vec::new());
    for blueprint in blueprints(plan) {
        let (combatant, specials) =
            (&*blueprint.combatant, blueprint.specials.iter().map(|(attack, _)| attack));
        let attacks = [&blueprint.basic].into_iter().chain(&blueprint.dragon_attacks).chain(specials);
        let elements = attacks.filter_map(|&attack| plan.attacks[attack].swing.element);
        dealt.extend(elements.map(|element| (combatant, "attacks with", &plan.names[element])));
        countered
            .extend(combatant.resistances.keys().map(|it| (combatant, "has a resistance to", it.as_str())));
        let trained = blueprint.dragon().into_iter().flat_map(|dragon| &dragon.trained);
        countered.extend(trained.map(|element| (combatant, "has trained in", element.as_str())));
    }
    let of_flights = Flight::ALL.into_iter().flat_map(Flight::elements).copied();
    let usual: Vec<&str> = of_flights.chain(USUAL_ELEMENTS.split_whitespace()).collect();
    let mut slips = Vec::new();
    for (mentions, counterparts) in [(&countered, &dealt), (&dealt, &countered)] {
        let mut known: Vec<&str> = counterparts.iter().map(|it| it.2).collect();
        known.sort_unstable();
        known.dedup();
        let known: Vec<&str> = usual.iter().copied().chain(known).collect();
        for &(combatant, verb, element) in mentions {
            if !known.iter().any(|it| same_name(it, element))
                && let Some(meant) = known.iter().find(|it| is_a_slip_for(element, it))
            {
                let (name, element, meant) = (&combatant.name, quoted(element), quoted(meant));
                slips.push(format!("{name} {verb} {element}, which matches nothing; did you mean {meant}?"));
            }
        }
    }
    slips
}

fn is_a_slip_for(given: &str, meant: &str) -> bool {
    const LONGEST: usize = 40;
    let allowed = if meant.chars().count() >= 8 { 2 } else { 1 };
    given.len().max(meant.len()) <= LONGEST
        && strsim::damerau_levenshtein(&given.to_lowercase(), &meant.to_lowercase()) <= allowed
}

fn of_expectation(expectation: &Expectation, scenario: &Scenario) -> Option<String> {
    match expectation {
        Expectation { win_rate: None, duration: None, cannot_die: None, .. } => {
            Some("an `expect` line claims nothing".to_owned())
        }
        Expectation { win_rate: Some((low, high)), .. } if low.0 > 0.0 && high.0 <= 1.0 => Some(format!(
            "a win rate of {}% to {}% is expected; percentages run to 100, not to 1",
            low.0, high.0
        )),
        Expectation { duration: Some((low, _)), .. } if *low > scenario.time_limit => {
            Some(format!("a length of at least {} s is expected, which is past the time limit", low.0))
        }
        _ => None,
    }
}
