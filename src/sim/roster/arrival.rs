//! Entering the fight: at the start, with a wave, by an edit or after a death.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use crate::rules::dice::Dice;
use crate::sim::attack::forget;
use crate::sim::engine::{
    Arrivals, DueTimers, FighterRef, Fights, Pending, Presence, SharedPlan, Substep, Timer, column_mut,
};
use crate::sim::fighter::Health;
use crate::sim::log::EventKind;

/// What happens to [`Arrivals`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrive;

pub fn bring_in_arrivals(world: &mut World, mut arrivals: Local<Vec<FighterRef>>) {
    let (due, fights) = (world.resource::<DueTimers>(), world.resource::<Fights>());
    arrivals.clear();
    arrivals.extend(due.of(Timer::Arrival).iter().filter(|&&fighter| {
        match fights[fighter].presence(fighter.who) {
            Presence::Waiting => true,
            Presence::Respawning { at, .. } => at == fights[fighter].now(),
            _ => false,
        }
    }));
    if !arrivals.is_empty() {
        bring_in(world, &arrivals);
    }
}

pub fn bring_in(world: &mut World, fighters: &[FighterRef]) {
    fighters.clone_into(&mut world.resource_mut::<Arrivals>().0);
    world.run_schedule(Arrive);
}

pub fn take_the_field(
    arrivals: Res<Arrivals>,
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    plan: Res<SharedPlan>,
) {
    for &fighter in &arrivals.0 {
        let (fight, who) = (&mut fights[fighter], fighter.who);
        if let Some(forms) = fight.blueprint(who, &plan).forms {
            let drawn = fight.quiet_dice(who).roll("attack type", 0, forms.len() as i64 - 1);
            fight.fighter_mut(who).blueprint = forms[drawn as usize];
        }
        if fight.tally(who).deaths > 0 {
            forget(who, fight, &mut pending);
        }
        fight.stand(who);
        fight.fighter_mut(who).substep = Substep::default();
        pending.review(fight);
        pending.mark_stale(fight, who);
    }
}

/// It comes once their stats are derived, since only then are their maximum hitpoints known.
pub fn fill_hitpoints(
    (arrivals, plan): (Res<Arrivals>, Res<SharedPlan>),
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    mut healths: Query<&mut Health>,
) {
    let healths = column_mut(&mut healths);
    for &fighter in &arrivals.0 {
        let (fight, who, health) = (&mut fights[fighter], fighter.who, &mut healths[fighter]);
        let hitpoints = fight.gets_up(who, &plan).map_or(health.max, |divisor| (health.max / divisor).max(1));
        health.adjust(hitpoints, fight, who, &mut pending);
        let again = fight.tally(who).deaths > 0;
        fight.log(|| EventKind::Arrive { who, hitpoints, again });
    }
}
