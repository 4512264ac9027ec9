//! A number of a scenario that a tool turns up and down.

use std::sync::Arc;

use super::DesignError;
use crate::content::path::{self, Numeric};
use crate::content::wording::{grouped, quoted, same_name, suggest};
use crate::content::{Combatant, Scenario};
use crate::rules::units::Bounds;
use crate::sim::{Plan, Who};

/// A numeric field, and where it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub path: String,
    /// What the file gives, or else what the rules do.
    pub value: f64,
    pub bounds: Bounds,
    pub whole: bool,
}

impl Field {
    pub fn find(scenario: &Scenario, path: &str) -> Result<Self, DesignError> {
        let Numeric { path, value, bounds, whole } = scenario.number(path)?;
        let value =
            value.or_else(|| derived(scenario, &path)).unwrap_or(0.0_f64.clamp(bounds.min, bounds.max));
        Ok(Self { path, value, bounds, whole })
    }

    /// A value of it, with its unit.
    pub fn show(&self, value: f64) -> String {
        match self.bounds.unit {
            "" => grouped(value),
            "%" => format!("{}%", grouped(value)),
            unit => format!("{} {unit}", grouped(value)),
        }
    }

    /// What counts as one point of it.
    pub(super) fn point(&self) -> f64 {
        if self.bounds.unit == "s" { 0.1 } else { 1.0 }
    }

    /// A range around where it stands.
    pub(super) fn surroundings(&self) -> [f64; 2] {
        let reach = (self.value.abs() / 2.0).max(10.0 * self.point());
        [self.value - reach, self.value + reach].map(super::chart::tidy)
    }

    /// What to say of a range that someone asked for, if it runs past the field's own.
    pub(super) fn range_note(&self, range @ [low, high]: [f64; 2]) -> Option<String> {
        let [from, to] =
            self.within(range).ok().filter(|_| low < self.bounds.min || high > self.bounds.max)?;
        Some(format!("Of {low}..{high}, `{}` takes only {from}..{to}.", self.path))
    }

    /// The part of `range` that it allows.
    pub(super) fn within(&self, [low, high]: [f64; 2]) -> Result<[f64; 2], DesignError> {
        let (from, to) = (low.max(self.bounds.min), high.min(self.bounds.max));
        let (from, to) = if self.whole { (from.ceil(), to.floor()) } else { (from, to) };
        if from <= to {
            return Ok([from, to]);
        }
        let (least, most) = (self.show(self.bounds.min), self.show(self.bounds.max));
        let kind = if self.whole { "whole numbers" } else { "numbers" };
        Err(DesignError(format!(
            "`{}` takes {kind} from {least} to {most}; {low}..{high} has none",
            self.path
        )))
    }
}

/// For a field that overrides the rules, the value that would change nothing.
fn derived(scenario: &Scenario, path: &str) -> Option<f64> {
    let (combatant, field) = scenario.combatant_at(path).ok()?;
    let place = scenario
        .roster()
        .iter()
        .position(|it| combatant.is_some_and(|own| std::ptr::eq(own, it.combatant)))?;
    let on_sheet = |plan: &Plan| {
        let sheet = plan.blueprint_of(plan.roster().nth(place)?).sheet(plan, &mut ());
        match field {
            "hitpoints" => Some(sheet.hitpoints as f64),
            "attack_interval" => Some(sheet.attack_interval.seconds()),
            "accuracy" => sheet.accuracy.map(|accuracy| accuracy as f64),
            _ => None,
        }
    };
    let now = on_sheet(&Plan::new(scenario).ok()?)?;
    // Styles and modifiers apply on top of an override, so the value is the one that they bring to the sheet's.
    let unit = if field == "attack_interval" { 1_000.0 } else { 1.0 };
    let gives =
        |value: i64| on_sheet(&*plan_with(scenario, &[format!("{path}={}", value as f64 / unit)]).ok()?);
    let usual = (now * unit).round() as i64;
    if gives(usual) == Some(now) {
        return Some(now);
    }
    let (mut short, mut enough) = (0, usual.saturating_mul(20));
    while enough - short > 1 {
        let middle = short.midpoint(enough);
        *(if gives(middle).map_or(middle > usual, |it| it >= now) { &mut enough } else { &mut short }) =
            middle;
    }
    Some(enough as f64 / unit)
}

/// The paths of the numbers that bear on how a combatant fights. Of the long lists of modifiers and bonuses
/// that every combatant and item has, only those that it uses are among them.
pub fn stats_of(combatant: &Combatant) -> Vec<String> {
    const NO_STATS: [&str; 4] = ["look", "drops", "rulings", "count"];
    const MOSTLY_UNUSED: [&str; 4] = ["modifiers", "enemy_modifiers", "hidden_levels", "abyssal_levels"];
    let is_stat = |number: &Numeric| {
        let mut segments = number.path.split('.');
        let head = segments.clone().next().unwrap_or_default();
        let is_optional =
            segments.any(|it| MOSTLY_UNUSED.contains(&it) || it == "bonuses" && head != "rules");
        match number.value {
            _ if NO_STATS.contains(&head) => false,
            // A first point of barrier stops everything but summons, which says nothing of the design.
            Some(0.0) if head == "barrier" => false,
            Some(value) => value != 0.0 || !is_optional,
            None => matches!(head, "hitpoints" | "attack_interval"),
        }
    };
    path::numbers(combatant).into_iter().filter(is_stat).map(|number| number.path).collect()
}

/// What a path calls each member of a scenario: its name, or that of its first copy if others share it.
pub fn fighters_of(scenario: &Scenario) -> Vec<String> {
    let mut roster = scenario.roster();
    roster.retain(|fighter| fighter.added_by.is_none());
    roster.dedup_by(|a, b| std::ptr::eq(a.combatant, b.combatant));
    let is_shared =
        |name: &str| scenario.combatants().filter(|it| same_name(&it.name, name)).nth(1).is_some();
    roster
        .into_iter()
        .map(|it| if is_shared(&it.combatant.name) { it.name } else { it.combatant.name.clone() })
        .collect()
}

pub(super) fn fighter_named(plan: &Plan, name: &str) -> Result<Who, DesignError> {
    plan.roster().find(|&who| same_name(plan.name_of(who), name)).ok_or_else(|| {
        let names: Vec<_> = plan.roster().map(|who| plan.name_of(who)).collect();
        DesignError(format!("there is no fighter called {}; {}", quoted(name), suggest(name, &names)))
    })
}

/// `A..B` as its two ends, the lower first.
pub fn number_range(text: &str) -> Result<[f64; 2], DesignError> {
    let end = |end: &str| {
        end.trim().trim_start_matches('=').replace('_', "").parse().ok().filter(|it: &f64| it.is_finite())
    };
    let (a, b) = text
        .split_once("..")
        .and_then(|(a, b)| end(a).zip(end(b)))
        .ok_or_else(|| DesignError(format!("{} is not a range such as `100..900`", quoted(text))))?;
    Ok([a.min(b), a.max(b)])
}

/// `scenario` with these `PATH=VALUE`s, ready to play.
pub(super) fn plan_with(scenario: &Scenario, assignments: &[String]) -> Result<Arc<Plan>, DesignError> {
    let mut changed = scenario.clone();
    changed.set_all(assignments)?;
    Ok(Arc::new(Plan::new(&changed)?))
}
