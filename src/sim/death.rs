//! Deaths. They wait for the end of the instant, so that both sides can die in it.

use bevy_ecs::prelude::*;

use super::pending::Pending;
use super::perks::{Losses, Perks};
use super::plan::Plan;
use super::state::{Actor, Fall, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::statuses::{Ending, Statuses};
use super::targeting::set_target;
use super::triggers::Cue;
use super::{Entry, EventKind, Presence, Who};
use crate::content::model::{Role, Slot, When};
use crate::rules::dice::Dice;
use crate::rules::sheet::Family;

/// The deaths of this run of the schedule.
#[derive(Resource, Default)]
pub(super) struct Deaths(pub Vec<Death>);

pub(super) struct Death {
    pub victim: Actor,
    pub killer: Option<Actor>,
    /// Its team has nobody left standing or respawning. Only the last such death of an instant says so.
    pub clears_wave: bool,
}

pub(super) fn bury_the_fallen(
    mut fights: ResMut<Fights>,
    (mut deaths, mut pending): (ResMut<Deaths>, ResMut<Pending>),
    plan: Res<SharedPlan>,
    mut statuses: Query<&mut Statuses>,
    mut players: Query<(&mut Losses, &Perks, &Stats)>,
) -> Result {
    deaths.0.clear();
    for fight in fights.running().filter(|fight| !fight.falling.is_empty() && fight.agenda.instant_ends()) {
        let first = deaths.0.len();
        for place in 0..fight.falling.len() {
            let Fall { who, killer } = fight.falling[place];
            let victim = fight.actor(who);
            fight.tally_mut(who).deaths += 1;
            fight.log(|| EventKind::Death { who, killer: killer.map(|(killer, _)| killer) });
            let killer = killer.map(|(killer, cause)| {
                fight.tally_mut(who).enter(Entry::KilledBy(killer, cause), 1);
                fight.actor(killer)
            });
            let killer = killer.filter(|&killer| killer != victim);
            if let Some(killer) = killer {
                fight.tally_mut(killer.who).kills += 1;
                Cue::new(killer, When::Kill, None).post(fight, &mut pending);
            }
            if fight.blueprint(who, &plan).family == Family::MelvorPlayer {
                let (mut losses, perks, stats) = players.get_mut(victim.entity)?;
                pay_for_death(&mut losses, perks, stats, fight, who, &plan);
            }
            leave(who, Presence::Dead { since: fight.now() }, &mut statuses, fight, &plan, &mut pending)?;
            deaths.0.push(Death { victim, killer, clears_wave: false });
        }
        fight.falling.clear();
        mark_cleared_waves(&mut deaths.0[first..], fight, &plan);
    }
    Ok(())
}

/// Takes a fighter off the field, with its statuses and its hold on others.
pub(super) fn leave(
    who: Who,
    presence: Presence,
    statuses: &mut Query<&mut Statuses>,
    fight: &mut FightState,
    plan: &Plan,
    pending: &mut Pending,
) -> Result {
    fight.unseat(who, presence);
    set_target(who, None, fight, pending);
    fight.seat_mut(who).engaged = false;
    fight.initiative_stale |= fight.seat_mut(who).initiative.take().is_some();
    (fight.roster_changed, fight.verdict_stale) = (true, true);
    if plan.statuses.is_empty() {
        return Ok(());
    }
    statuses.get_mut(fight.seat(who).entity)?.end_where(
        |_, _| Some(Ending::Unsaid),
        fight,
        who,
        plan,
        pending,
    );
    if plan.has_breakable_statuses || plan.has_source_counted_statuses {
        for place in 0..fight.standing.len() {
            let other = fight.standing[place].1;
            let mut held = statuses.get_mut(fight.seat(other).entity)?;
            held.end_where(
                |active, rule| {
                    let needs_source = rule.status.breakable || rule.status.counts_source_turns;
                    (needs_source && active.source() == who).then_some(Ending::Cleared)
                },
                fight,
                other,
                plan,
                pending,
            );
        }
    }
    Ok(())
}

/// Whether a team has anyone standing, or anyone who will come back by itself.
pub(super) fn holds_the_field(team: u16, fight: &FightState, plan: &Plan) -> bool {
    fight.seats().filter(|(_, seat)| seat.id.team == team).any(|(who, seat)| match seat.presence {
        Presence::Standing | Presence::Falling | Presence::Respawning { .. } => true,
        Presence::Dead { since } => {
            since == fight.now() && super::respawn::respawn_time(who, fight, plan).is_some()
        }
        Presence::Absent | Presence::Waiting => false,
    })
}

fn mark_cleared_waves(deaths: &mut [Death], fight: &FightState, plan: &Plan) {
    for (place, _) in (0..).zip(&plan.teams).filter(|(_, team)| team.is_dungeon || team.reward.is_some()) {
        if let Some(last) = deaths.iter_mut().rfind(|death| fight.seat(death.victim.who).id.team == place) {
            last.clears_wave = !holds_the_field(place, fight, plan);
        }
    }
}

/// A Melvor player's prayers end, and one equipment slot is drawn, empty or not, and what is in it lost.
fn pay_for_death(
    losses: &mut Losses,
    perks: &Perks,
    stats: &Stats,
    fight: &mut FightState,
    who: Who,
    plan: &Plan,
) {
    losses.prayers = true;
    let blueprint = fight.blueprint(who, plan);
    let mut worn = (blueprint.perks.iter().enumerate()).filter(|(place, perk)| {
        perk.role == Role::Item && !losses.items.contains(place) && !perks.inactive.contains(place)
    });
    if stats.modifiers.protect_item >= 1.0 || worn.clone().next().is_none() {
        return;
    }
    let drawn = fight.quiet_dice(who).roll("slot", 0, Slot::COUNT - 1);
    let decoy = worn.clone().find(|(_, item)| item.perk.decoy);
    if let Some((place, item)) =
        decoy.or_else(|| worn.find(|(_, item)| item.perk.slot.is_some_and(|slot| slot as i64 == drawn)))
    {
        losses.items.push(place);
        fight.tally_mut(who).enter(Entry::Lost(item.name), 1);
        fight.log(|| EventKind::ItemLost { who, item: item.name });
    }
}
