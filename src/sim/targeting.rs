//! Who attacks whom, and what starts and stops as enemies come and go.

use bevy_ecs::prelude::*;

use super::Who;
use super::attack_timer::{AttackTimer, Turns};
use super::fair_order::Lot;
use super::health::Health;
use super::pending::Pending;
use super::perks::Perks;
use super::plan::Plan;
use super::state::{FightState, Fights, SharedPlan};
use super::statuses::Statuses;
use super::summons::SummonTimer;
use super::triggers::Cue;
use super::twilight::Bloodline;
use crate::content::model::{FighterId, Targeting, When};
use crate::rules::dice::Dice;
use crate::rules::units::Hitpoints;

/// The standing enemies of a team. They begin with the next team, so that no place in the file is
/// picked on more than another.
fn enemies_of(team: u16, fight: &FightState) -> [&[(FighterId, Who)]; 2] {
    let first = fight.standing.partition_point(|(id, _)| id.team < team);
    let past = fight.standing.partition_point(|(id, _)| id.team <= team);
    [&fight.standing[past..], &fight.standing[..first]]
}

/// Finds targets. It remembers the last search by hitpoints, which is the same for a whole team
/// throughout a beat, so that a crowd does not search a crowd once for each member.
#[derive(Default)]
pub(super) struct Scout {
    last: Option<(Search, Option<(Hitpoints, Who)>)>,
}

/// A fight's slot, the team that is looking, and what it looks for.
type Search = (u16, u16, Targeting);

impl Scout {
    /// Keeps a fighter's target or picks another, and returns it.
    #[inline]
    pub fn aim(
        &mut self,
        who: Who,
        may_switch: bool,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
        healths: &Query<&Health>,
    ) -> Option<Who> {
        let targeting = fight.blueprint(who, plan).combatant.targeting;
        let kept = fight.seat(who).target.filter(|&target| fight.is_standing(target));
        if kept.is_some() && (targeting == Targeting::Random || !may_switch) {
            return kept;
        }
        let target = self.pick(who, targeting, fight, healths);
        set_target(who, target, fight, pending);
        target
    }

    fn pick(
        &mut self,
        who: Who,
        targeting: Targeting,
        fight: &mut FightState,
        healths: &Query<&Health>,
    ) -> Option<Who> {
        let team = fight.seat(who).id.team;
        let [after, before] = enemies_of(team, fight);
        let last = (after.len() + before.len()) as i64 - 1;
        let sign = match targeting {
            Targeting::Random | Targeting::FirstAlive => {
                let is_random = targeting == Targeting::Random;
                let place =
                    if is_random { fight.quiet_dice(who).roll("target", 0, last) as usize } else { 0 };
                let [after, before] = enemies_of(team, fight);
                return after.iter().chain(before).nth(place).map(|&(_, enemy)| enemy);
            }
            Targeting::Weakest => 1,
            Targeting::Strongest => -1,
        };
        let score = |enemy| sign * healths.get(fight.seat(enemy).entity).map_or(0, Health::current);
        let search = (fight.actor(who).slot, team, targeting);
        if self.last.is_none_or(|(last, _)| last != search) {
            let enemies = after.iter().chain(before).map(|&(_, enemy)| enemy);
            let found = enemies.clone().map(score).min().and_then(|best| {
                let mut tied = enemies.filter(|&enemy| score(enemy) == best);
                let last = tied.clone().count() as i64 - 1;
                let drawn = fight.lots(Lot::Targets, team).dice(()).roll("target", 0, last);
                Some((best, tied.nth(drawn as usize)?))
            });
            self.last = Some((search, found));
        }
        let (best, drawn) = self.last?.1?;
        // A tie is no reason to turn away.
        let kept =
            fight.seat(who).target.filter(|&target| fight.is_standing(target) && score(target) == best);
        kept.or(Some(drawn))
    }
}

pub(super) fn set_target(who: Who, target: Option<Who>, fight: &mut FightState, pending: &mut Pending) {
    let seat = fight.seat_mut(who);
    let before = std::mem::replace(&mut seat.target, target);
    if seat.imposes.is_some() && before != target {
        [before, target].into_iter().flatten().for_each(|enemy| pending.mark_stale(fight, enemy));
    }
}

/// Has those who were aiming at a fighter when it died pick again, though it is back before their turn.
pub(super) fn forget(reborn: Who, fight: &mut FightState, pending: &mut Pending) {
    for place in 0..fight.standing.len() {
        let who = fight.standing[place].1;
        if fight.seat(who).target == Some(reborn) {
            set_target(who, None, fight, pending);
        }
    }
}

/// Starts the timers of those who have an enemy after having none, and stops those of the rest.
pub(super) fn engage_and_disengage(
    mut fights: ResMut<Fights>,
    (mut pending, mut turns): (ResMut<Pending>, ResMut<Turns>),
    plan: Res<SharedPlan>,
    mut fighters: Query<(&mut AttackTimer, &mut SummonTimer, &mut Statuses, &mut Perks, &mut Bloodline)>,
    healths: Query<&Health>,
) -> Result {
    let mut scout = Scout::default();
    for fight in fights.running().filter(|fight| fight.roster_changed) {
        fight.roster_changed = false;
        let team_at = |place: Option<&(FighterId, Who)>| place.map(|(id, _)| id.team);
        let has_enemies = team_at(fight.standing.first()) != team_at(fight.standing.last());
        let first_cue = pending.cues.len();
        for place in 0..fight.standing.len() {
            let who = fight.standing[place].1;
            if std::mem::replace(&mut fight.seat_mut(who).engaged, has_enemies) == has_enemies {
                continue;
            }
            let actor = fight.actor(who);
            let (mut timer, mut summons, mut statuses, mut perks, mut bloodline) =
                fighters.get_mut(actor.entity)?;
            let blueprint = fight.blueprint(who, &plan);
            if has_enemies {
                let target = scout.aim(who, true, fight, &plan, &mut pending, &healths);
                perks.turns = 0;
                timer.start(actor, &mut turns);
                Cue::new(actor, When::FightStart, target).post(fight, &mut pending);
                if blueprint.summons.is_some() {
                    // Deriving its stats is what starts its summons.
                    pending.mark_stale(fight, who);
                }
            } else {
                set_target(who, None, fight, &mut pending);
                timer.stop();
                summons.0 = None;
                statuses.end_with_encounter(fight, who, &plan, &mut pending);
                bloodline.count_encounter(fight, who, &plan, &mut pending);
            }
        }
        fight.shuffle(Lot::FightStarts, &mut pending.cues[first_cue..], &plan);
    }
    Ok(())
}
