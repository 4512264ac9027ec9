//! The end of a fight: a win, a draw or a timeout, and why time ran out.

use bevy_ecs::prelude::*;

use crate::sim::engine::{FightState, Fights, Pending, Presence, Progress, SharedPlan, Timer, column};
use crate::sim::fighter::Statuses;
use crate::sim::log::{EventKind, Outcome};
use crate::sim::plan::{Plan, Who};

/// The slots whose fights have ended, and have yet to be looked at.
#[derive(Resource, Default)]
pub struct Finished(pub Vec<u16>);

/// A team is in the fight while a member is alive, waiting to respawn, or in a wave to come.
fn is_in_the_fight(presence: Presence) -> bool {
    !matches!(presence, Presence::Absent | Presence::Dead { .. })
}

/// Judges each fight under review whose instant has ended.
pub fn judge_fights(
    (mut fights, mut finished, mut pending): (ResMut<Fights>, ResMut<Finished>, ResMut<Pending>),
    plan: Res<SharedPlan>,
    statuses: Query<&Statuses>,
) {
    let statuses = column(&statuses);
    pending.under_review.retain(|&slot| {
        let fight = &mut fights.0[usize::from(slot)];
        if !fight.queue.instant_ends() {
            return true;
        }
        if !fight.falling.is_empty() {
            // What a death set off has brought down someone else.
            fight.queue.set(fight.now(), Timer::Recall, Who::default());
            return true;
        }
        if let Some(outcome) = outcome(fight) {
            (fight.progress, fight.outcome) = (Progress::Over, Some(outcome));
            fight.log(|| EventKind::End { outcome });
            finished.0.push(slot);
            for place in 0..fight.standing.len() {
                let who = fight.standing[place].1;
                statuses[fight.fighter_ref(who)].count_uptime(fight, who, &plan);
            }
        }
        fight.is_under_review = false;
        false
    });
}

fn outcome(fight: &FightState) -> Option<Outcome> {
    let mut teams = fight
        .fighters()
        .filter(|(_, state)| is_in_the_fight(state.presence()))
        .map(|(_, state)| state.id.team);
    match teams.next() {
        None => Some(Outcome::Draw),
        Some(first) if teams.all(|team| team == first) => Some(Outcome::Win(first.into())),
        Some(_) => fight.queue.is_out_of_time().then_some(Outcome::Timeout),
    }
}

/// Why a fight reached its time limit, as a clause.
pub fn timeout_reason(plan: &Plan, fight: &FightState) -> String {
    let left: Vec<_> = plan.roster().filter(|&who| is_in_the_fight(fight.presence(who))).collect();
    let named = |holds: &dyn Fn(Who) -> bool| {
        let names: Vec<_> = left.iter().filter(|&&who| holds(who)).map(|&who| plan.name_of(who)).collect();
        match names[..] {
            [] => None,
            [one] => Some(one.to_owned()),
            [one, other] => Some(format!("{one} and {other}")),
            [one, ..] => Some(format!("{one} and {} others", names.len() - 1)),
        }
    };
    let respawns =
        |who| fight.blueprint(who, plan).combatant.respawn.is_some() && fight.tally(who).deaths > 0;
    let is_unhurt = |who| fight.is_standing(who) && fight.tally(who).damage_taken == 0;
    let has_barrier = |who| is_unhurt(who) && fight.tally(who).stopped_by_barrier > 0;
    let rounds_off = |who| is_unhurt(who) && !has_barrier(who) && fight.tally(who).stopped.by_rounding > 0;
    let heals_it_all = |who| {
        let tally = fight.tally(who);
        tally.damage_taken > 0 && tally.healed * 10 >= tally.damage_taken * 9
    };
    let lacked = left.iter().find_map(|&who| fight.tally(who).lacked);
    let reasons = [
        lacked.and_then(|supply| {
            let names = named(&|who| fight.tally(who).lacked == lacked)?;
            Some(format!("{names} ran out of {}", &plan.names[supply]))
        }),
        named(&respawns).map(|names| format!("{names} kept coming back")),
        named(&has_barrier).map(|names| format!("a barrier stopped all damage to {names}")),
        named(&rounds_off).map(|names| format!("rounding took each hit on {names} down to 0")),
        named(&|who| is_unhurt(who) && !has_barrier(who) && !rounds_off(who))
            .map(|names| format!("no damage got through to {names}")),
        named(&heals_it_all).map(|names| format!("healing kept up with the damage to {names}")),
    ];
    let reasons: Vec<_> = reasons.into_iter().flatten().collect();
    if reasons.is_empty() { "both sides were still being worn down".to_owned() } else { reasons.join("; ") }
}
