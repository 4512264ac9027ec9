//! Dragons act one by one within an instant, highest AGI first.

use bevy_ecs::prelude::*;

use crate::content::model::FighterId;
use crate::rules::dice::Dice;
use crate::sim::engine::{Fights, Mechanic, SharedPlan, Substep, column};
use crate::sim::fighter::{ChangedStats, Stats};
use crate::sim::plan::{Blueprint, Plan, Who};

/// A dragon's AGI and its tie-breaking die.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[component(storage = "SparseSet")]
pub struct Initiative(Option<(i64, i64)>);

impl Mechanic for Initiative {
    fn is_had_by(blueprint: &Blueprint, _: &Plan) -> bool {
        blueprint.combatant.rules.dragon().is_some()
    }
}

/// The order of one fight's dragons, as it was last settled.
#[derive(Default)]
struct Order {
    dragons: Vec<(Initiative, Who)>,
    is_stale: bool,
    /// The fight's count of departures, when they were last looked at.
    departures: u64,
}

/// By slot.
#[derive(Resource, Default)]
pub struct InitiativeOrders(Vec<Order>);

pub fn roll_initiative(
    (changed, plan): (Res<ChangedStats>, Res<SharedPlan>),
    (mut fights, mut orders): (ResMut<Fights>, ResMut<InitiativeOrders>),
    (mut initiatives, stats): (Query<&mut Initiative>, Query<&Stats>),
) {
    let stats = column(&stats);
    orders.0.resize_with(fights.0.len(), Order::default);
    for &fighter in &changed.0 {
        let (fight, who) = (&mut fights[fighter], fighter.who);
        let Ok(mut own) = initiatives.get_mut(fight.entity(who)) else { continue };
        let initiative = stats[fighter].offence.dragon_stats().map(|stats| match own.0 {
            Some(fixed) if plan.rulings.fixed_initiative => fixed,
            Some((_, die)) => (stats.agility, die),
            None if plan.rulings.dice_break_ties => {
                (stats.agility, fight.quiet_dice(who).roll("initiative", 0, i64::MAX - 1))
            }
            None => (stats.agility, 0),
        });
        if std::mem::replace(&mut own.0, initiative) != initiative {
            fight.fighter_mut(who).substep = Substep::default();
            orders.0[usize::from(fighter.slot)].is_stale = true;
        }
    }
}

/// Gives each standing dragon its substep. The first shares its substep with everyone else.
pub fn rank_dragons(
    mut fights: ResMut<Fights>,
    mut orders: ResMut<InitiativeOrders>,
    initiatives: Query<&Initiative>,
) {
    for (fight, order) in fights.0.iter_mut().zip(&mut orders.0) {
        if std::mem::replace(&mut order.departures, fight.departures) != fight.departures {
            order.is_stale |= order.dragons.iter().any(|&(_, who)| !fight.is_on_field(who));
        }
        if !order.is_stale || fight.queue.substep != Substep::default() {
            continue;
        }
        let with_initiative = |&(_, who): &(FighterId, Who)| {
            Some((*initiatives.get(fight.entity(who)).ok().filter(|initiative| initiative.0.is_some())?, who))
        };
        order.is_stale = false;
        order.dragons.clear();
        order.dragons.extend(fight.standing.iter().filter_map(with_initiative));
        order.dragons.sort_unstable_by(|a, b| b.cmp(a));
        for (substep, tied) in (0..).map(Substep).zip(order.dragons.chunk_by(|a, b| a.0 == b.0)) {
            tied.iter().for_each(|&(_, who)| fight.fighter_mut(who).substep = substep);
        }
    }
}
