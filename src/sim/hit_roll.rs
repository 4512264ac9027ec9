//! Whether each strike lands.

use bevy_ecs::prelude::*;

use super::EventKind;
use super::column::column;
use super::state::{Fights, SharedPlan, with_dice};
use super::stats::Stats;
use super::strike::{Progress, Strikes};
use crate::rules::hit;

pub(super) fn roll_hits(
    mut fights: ResMut<Fights>,
    mut strikes: ResMut<Strikes>,
    plan: Res<SharedPlan>,
    stats: Query<&Stats>,
) {
    let (fights, stats, Strikes { all, hits }) = (&mut *fights, column(&stats), &mut *strikes);
    hits.clear();
    for (place, strike) in all.iter_mut().enumerate().filter(|(_, strike)| strike.progress == Progress::Swung)
    {
        let (attacker, target, swing) = (strike.attacker.who, strike.target.who, strike.swing);
        let fight = &mut fights[strike.attacker];
        let (offence, defence) = (&stats[strike.attacker], &stats[strike.target]);
        let sure_from = plan.attacks[strike.attack].sure_from;
        let cannot_miss = sure_from.is_some_and(|least| offence.accuracy.unwrap_or(0) >= least);
        let rolled = with_dice!(fight, attacker, &mut strike.working, |dice| {
            hit::roll(offence, defence, swing.attack_type, cannot_miss, dice)
        });
        let seat = fight.seat_mut(attacker);
        seat.tally.attacks += 1;
        match rolled {
            Ok(()) => {
                hits.push(place);
                seat.tally.hits += 1;
                strike.progress = Progress::Landed;
                strike.is_first_to_land = !std::mem::replace(&mut seat.has_landed, true);
            }
            Err(how) => {
                strike.progress = Progress::Missed;
                fight.tally_mut(target).evaded += 1;
                fight.log_with(strike.working, || EventKind::Miss { attacker, target, swing, how });
            }
        }
    }
}
