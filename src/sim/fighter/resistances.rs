//! The share of each element that a fighter shrugs off.

use bevy_ecs::prelude::*;

use super::{ChangedStats, DerivedStats, Stats};
use crate::rules::rule_set::RuleState;
use crate::sim::engine::{Fights, Mechanic, SharedPlan, column};
use crate::sim::plan::{Blueprint, BlueprintId, NameId, Plan};

#[derive(Component, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Resistances {
    /// In percent, sorted by element.
    by_element: Vec<(NameId, f64)>,
    derived_from: Option<(BlueprintId, RuleState)>,
}

impl Mechanic for Resistances {
    fn is_had_by(blueprint: &Blueprint, _: &Plan) -> bool {
        !blueprint.resistances.is_empty() || blueprint.combatant.rules.has_native_resistances()
    }

    /// It follows from its owner's stats, and the last life's is most likely still right.
    fn reset(&mut self, _: &Blueprint) {}
}

/// Anyone's resistance to an element, in percent.
pub fn resistance(all: &Query<&Resistances>, owner: Entity, element: NameId) -> f64 {
    let Ok(Resistances { by_element, .. }) = all.get(owner) else { return 0.0 };
    by_element.binary_search_by_key(&element, |&(own, _)| own).map_or(0.0, |place| by_element[place].1)
}

pub fn update_resistances(
    (changed, fights, plan): (Res<ChangedStats>, Res<Fights>, Res<SharedPlan>),
    stats: Query<&Stats>,
    mut all: Query<&mut Resistances>,
) {
    let stats = column(&stats);
    for &fighter in &changed.0 {
        let (state, DerivedStats { rule_state, .. }) =
            (fights[fighter].fighter(fighter.who), &*stats[fighter]);
        let source = Some((state.blueprint, *rule_state));
        let Some(mut own) = all.get_mut(state.entity).ok().filter(|own| own.derived_from != source) else {
            continue;
        };
        let blueprint = &plan.blueprints[state.blueprint];
        let elements =
            blueprint.resistances.iter().map(|(element, _)| element).chain(&plan.words.native_elements);
        own.by_element =
            elements.map(|&element| (element, blueprint.resistance(element, rule_state, &plan))).collect();
        own.by_element.sort_by_key(|&(element, _)| element);
        own.derived_from = source;
    }
}
