//! The flights that a Twilight dragon gains by draining others. The Realm and the Drain themselves are statuses.

use bevy_ecs::prelude::*;

use crate::content::model::StatusKind;
use crate::rules::dragon::Dragon;
use crate::sim::effects::{LandedStatus, LandedStatuses};
use crate::sim::engine::{Fights, Pending, SharedPlan, column_mut};
use crate::sim::fighter::RuleInputs;
use crate::sim::log::EventKind;
use crate::sim::plan::{Blueprint, Plan};
use crate::sim::roster::Disengaged;

fn is_twilight(blueprint: &Blueprint) -> bool {
    blueprint.combatant.rules.dragon().is_some_and(Dragon::is_twilight)
}

pub fn anyone_is_twilight(plan: &Plan) -> bool {
    plan.blueprints.iter().any(is_twilight)
}

/// A Twilight dragon whose Drain has landed on another dragon gains its flights.
pub fn drain_flights(
    (landed, plan): (Res<LandedStatuses>, Res<SharedPlan>),
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    mut inputs: Query<&mut RuleInputs>,
) {
    let inputs = column_mut(&mut inputs);
    // Backwards, so that a line put into the log moves none that is still to be looked for.
    for &LandedStatus { status, source, bearer: victim, line } in landed.0.iter().rev() {
        let (fight, who) = (&mut fights[source], source.who);
        if plan.statuses[status].status.kind == StatusKind::Drain
            && victim != who
            && is_twilight(fight.blueprint(who, &plan))
            && let Some(dragon) = fight.blueprint(victim, &plan).combatant.rules.dragon()
        {
            inputs[source].0.lineage.drain(&dragon.flights);
            pending.mark_stale(fight, who);
            fight.log_at(line, EventKind::Drained { who, victim });
        }
    }
}

/// Drained resistances fade with each encounter.
pub fn count_encounters(
    (disengaged, plan): (Res<Disengaged>, Res<SharedPlan>),
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    mut inputs: Query<&mut RuleInputs>,
) {
    let inputs = column_mut(&mut inputs);
    for &fighter in &disengaged.0 {
        if is_twilight(fights[fighter].blueprint(fighter.who, &plan)) {
            inputs[fighter].0.lineage.role_plays += plan.rulings.role_plays_per_encounter;
            pending.mark_stale(&mut fights[fighter], fighter.who);
        }
    }
}
