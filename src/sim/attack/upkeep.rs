//! What perks cost for each attack.

use bevy_ecs::prelude::*;

use super::{StrikeStage, Strikes};
use crate::content::model::Per;
use crate::sim::engine::{Fights, Pending, SharedPlan, column, column_mut};
use crate::sim::fighter::{Stats, Stocks};
use crate::sim::plan::Plan;

pub fn has_upkeep(plan: &Plan) -> bool {
    plan.blueprints.iter().any(|blueprint| blueprint.has_upkeep)
}

/// Pays both sides' prayers and auroras for each hit attempt. One that runs out still counts for this hit.
pub fn pay_for_attempts(
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    (mut stocks, stats): (Query<&mut Stocks>, Query<&Stats>),
) {
    let (stocks, stats) = (column_mut(&mut stocks), column(&stats));
    for strike in strikes.all.iter().filter(|strike| strike.stage != StrikeStage::Unaimed) {
        let fight = &mut fights[strike.attacker];
        let own: &[Per] = if strike.hit_number == 1 { &[Per::Turn, Per::Attack] } else { &[Per::Attack] };
        for (payer, due) in [(strike.attacker, own), (strike.target, &[Per::EnemyAttack])] {
            if fight.blueprint(payer.who, &plan).has_upkeep {
                stocks[payer].pay_upkeep(due, &stats[payer], fight, payer.who, &plan, &mut pending);
            }
        }
    }
}
