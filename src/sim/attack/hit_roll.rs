//! Whether each strike lands.

use bevy_ecs::prelude::*;

use super::{Resolver, StrikeStage, Strikes};
use crate::sim::engine::{Fights, SharedPlan, column, with_dice};
use crate::sim::fighter::Stats;
use crate::sim::log::EventKind;
use crate::sim::plan::Plan;

pub fn roll_hits(
    (mut fights, mut strikes, plan): (ResMut<Fights>, ResMut<Strikes>, Res<SharedPlan>),
    mut resolver: Resolver,
    stats: Query<&Stats>,
) {
    let (fights, plan, stats, Strikes { all, hits }): (_, &Plan, _, _) =
        (&mut *fights, &plan, column(&stats), &mut *strikes);
    hits.clear();
    for (place, strike) in (0..).zip(all).filter(|(_, strike)| strike.stage == StrikeStage::Swung) {
        let (fight, attacker, target) =
            (&mut fights[strike.attacker], strike.attacker.who, strike.target.who);
        // Only now, because what comes before a hit may have changed a stat.
        strike.resolved =
            resolver.resolve(strike.action, [strike.attacker, strike.target], stats, fight, plan);
        let hit = &resolver.known[strike.resolved].hit;
        let rolled = with_dice!(fight, attacker, &mut strike.trace, |dice| hit.roll(dice));
        let state = fight.fighter_mut(attacker);
        state.tally.attacks += 1;
        match rolled {
            Ok(()) => {
                hits.push(place);
                state.tally.hits += 1;
                strike.stage = StrikeStage::Landed;
                strike.is_first_to_land = !std::mem::replace(&mut state.has_landed, true);
            }
            Err(how) => {
                strike.stage = StrikeStage::Missed;
                fight.tally_mut(target).evaded += 1;
                fight.log_with(strike.trace, || EventKind::Miss {
                    attacker,
                    target,
                    swing: strike.swing(plan),
                    how,
                });
            }
        }
    }
}
