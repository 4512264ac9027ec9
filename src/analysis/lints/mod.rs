//! Lints: every warning about a fight that can be played. The commands, the window and the library all ask here.
//!
//! A lint looks at the fight as it stands, so it does not matter whether a value came from a file, `--set`, a sweep or
//! an edit. Each is about something that the fight does not use as it is written, or that can hardly be meant.

mod fight;
mod incomplete;
mod names;
mod rounding;
mod unused;
mod values;

use std::collections::{HashMap, HashSet};

use bevy_reflect::PartialReflect;
pub use incomplete::incomplete_notes;

use crate::content::path::join;
use crate::content::{Combatant, Problem, Scenario, Severity, reflected};
use crate::rules::sheet::Sheet;
use crate::sim::plan::{BlueprintId, Command};
use crate::sim::{Blueprint, Plan};

/// Every warning about a fight, the gravest first.
pub fn lints(scenario: &Scenario) -> Vec<Problem> {
    // Rulings that disagree are one warning, and must not hide the others.
    let agreed = || {
        let mut agreed = scenario.clone();
        agreed.groups_mut().flatten().for_each(|member| member.rulings = Default::default());
        Plan::new(&agreed)
    };
    gather(scenario, Plan::new(scenario).or_else(|_| agreed()).ok().as_ref())
}

/// [`lints`], for a fight that is compiled already.
pub fn lints_of_plan(plan: &Plan) -> Vec<Problem> {
    gather(&plan.scenario, Some(plan))
}

fn gather(scenario: &Scenario, plan: Option<&Plan>) -> Vec<Problem> {
    let mut lints = Lints(scenario.problems());
    if let Some(plan) = plan {
        let fighters = Fighter::all_of(plan);
        lints.check_fighters(&fighters);
        fight::check(plan, &fighters, &mut lints);
    }
    lints.0.extend(incomplete::of_scenario(scenario));
    lints.finish()
}

/// The warnings about a combatant that hold whomever it fights. Their paths start in the combatant.
pub fn lints_alone(combatant: &Combatant) -> Vec<Problem> {
    let nobody = Combatant { hitpoints: Some(1), ..Combatant::default() };
    let scenario = Scenario::versus(vec![Combatant { count: None, ..combatant.clone() }, nobody]);
    let mut lints = Lints(combatant.problems());
    if let Ok(plan) = Plan::new(&scenario) {
        lints.check_fighters(&[Fighter::new(&plan, plan.fighters[0].blueprint, 0, String::new())]);
    }
    lints.0.extend(incomplete::of_scenario(&scenario));
    lints.finish()
}

/// The warnings about an item, a spell, an area or the like, whoever has it.
pub fn lints_of_part(part: &dyn PartialReflect) -> Vec<Problem> {
    let mut lints = Lints(Vec::new());
    let name = reflected::field(part, "name").and_then(reflected::text).unwrap_or_default();
    values::check(part, name, "", &mut lints);
    lints.0.extend(incomplete::of_part(name, part));
    lints.finish()
}

/// A sentence for each warning that `scenario` gains with one of these sets of `PATH=VALUE`s.
pub fn lints_brought(scenario: &Scenario, trials: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    // The same fault at another number is not news.
    let gist = |lint: &Problem| lint.message.replace(|c: char| c.is_ascii_digit() || ".,".contains(c), "");
    let known: HashSet<_> = lints(scenario).into_iter().map(|lint| lint.message).collect();
    let (mut said, mut brought) = (HashSet::new(), Vec::new());
    for assignments in trials {
        let mut changed = scenario.clone();
        let lints = if changed.set_all(&assignments).is_ok() { lints(&changed) } else { Vec::new() };
        for lint in lints.iter().filter(|it| !known.contains(&it.message) && said.insert(gist(it))) {
            brought.push(format!("Warning, with {}: {}.", assignments.join(" and "), lint.message));
        }
    }
    brought
}

/// What is wrong with one value or fighter: for each fault a field of it, or none, and the rest of a sentence.
#[derive(Default)]
struct Faults(Vec<(String, String)>);

impl Faults {
    fn add(&mut self, field: &str, fault: impl ToString) {
        self.0.push((field.to_owned(), fault.to_string()));
    }

    fn add_if(&mut self, holds: bool, field: &str, fault: impl ToString) {
        self.0.extend(holds.then(|| (field.to_owned(), fault.to_string())));
    }
}

struct Lints(Vec<Problem>);

impl Lints {
    fn warn(&mut self, path: impl Into<String>, message: impl Into<String>) {
        self.0.push(Problem { path: path.into(), message: message.into(), severity: Severity::Warning });
    }

    /// Warns of fields of a fighter, in sentences that go on from the fighter's name.
    fn about(&mut self, fighter: &Fighter, check: impl FnOnce(&Fighter, &mut Faults)) {
        let mut faults = Faults::default();
        check(fighter, &mut faults);
        for (field, fault) in faults.0 {
            self.warn(join(&fighter.path, field), format!("{}{fault}", fighter.combatant.name));
        }
    }

    fn check_fighters(&mut self, fighters: &[Fighter]) {
        names::check_elements(fighters, self);
        for fighter in fighters {
            // A scenario's own problems do not reach what an edit makes of a fighter.
            let problems = fighter.combatant.problems().into_iter();
            self.0.extend(problems.map(|it| Problem { path: join(&fighter.path, &it.path), ..it }));
            values::check(fighter.combatant, &fighter.combatant.name, &fighter.path, self);
            [names::check, unused::check, rounding::check]
                .into_iter()
                .for_each(|check| self.about(fighter, check));
        }
    }

    /// Each once, so that a creature on two teams is not warned of twice. Errors are for the plan to give.
    fn finish(mut self) -> Vec<Problem> {
        let mut said = HashSet::new();
        self.0.retain(|lint| lint.severity != Severity::Error && said.insert(lint.message.clone()));
        self.0.sort_by_key(|lint| std::cmp::Reverse(lint.severity));
        self.0
    }
}

/// A member however many copies it has, a newcomer, or a fighter as a `Set` edit leaves it.
struct Fighter<'p> {
    plan: &'p Plan,
    blueprint: &'p Blueprint,
    combatant: &'p Combatant,
    /// As it enters the fight.
    sheet: Sheet,
    team: u16,
    /// Where the scenario gives it.
    path: String,
    /// Whether a later `Set` changes it, and so may give a use to what has none.
    will_change: bool,
    /// Whether no `Set` changes it, before or after.
    is_steady: bool,
}

impl<'p> Fighter<'p> {
    fn new(plan: &'p Plan, blueprint: BlueprintId, team: u16, path: String) -> Self {
        let blueprint = &plan.blueprints[blueprint];
        let (combatant, sheet) = (&*blueprint.combatant, blueprint.sheet(plan, &mut ()));
        Self { plan, blueprint, combatant, sheet, team, path, will_change: false, is_steady: true }
    }

    fn all_of(plan: &'p Plan) -> Vec<Self> {
        let mut paths = plan.scenario.teams.iter().enumerate().flat_map(|(t, team)| {
            let members = (0..team.members.len()).map(move |m| format!("teams.{t}.members.{m}"));
            let waves = team.waves.iter().enumerate().flat_map(move |(w, wave)| {
                (0..wave.members.len()).map(move |m| format!("teams.{t}.waves.{w}.members.{m}"))
            });
            members.chain(waves)
        });
        let sets = plan.edits.iter().filter_map(|edit| match edit.command {
            Command::Refit(blueprint) => Some((edit, &plan.fighters[edit.who.index()], blueprint)),
            _ => None,
        });
        let last_set: HashMap<_, _> =
            sets.clone().map(|(edit, fighter, _)| (fighter.id, edit.place)).collect();
        let members = plan.fighters.chunk_by(|a, b| a.blueprint == b.blueprint).map(|copies| {
            let (first, will_change) =
                (&copies[0], copies.iter().all(|copy| last_set.contains_key(&copy.id)));
            let added = first.added_by().map(|edit| format!("edits.{edit}.change.combatant"));
            let path = added.or_else(|| paths.next());
            let member = Self::new(plan, first.blueprint, first.id.team, path.unwrap_or_default());
            Self { will_change, is_steady: !will_change, ..member }
        });
        let edited = sets.map(|(edit, fighter, blueprint)| {
            let edited = Self::new(plan, blueprint, fighter.id.team, format!("edits.{}", edit.place));
            Self { will_change: last_set[&fighter.id] != edit.place, is_steady: false, ..edited }
        });
        members.chain(edited).collect()
    }
}
