//! Triggers: a moment is cued, and each trigger that matches it fires.

use bevy_ecs::prelude::*;

use super::Who;
use super::pending::{Pending, take};
use super::perks::Perks;
use super::plan::{Plan, ReactionId};
use super::state::{Actor, FightState, Fights, SharedPlan};
use super::statuses::Statuses;
use super::strike::{Progress, Strikes};
use crate::content::model::When;
use crate::rules::units::Hitpoints;

/// A set of kinds of [`When`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments(u32);

impl Moments {
    pub fn of<'a>(reactions: impl Iterator<Item = &'a ReactionId>, plan: &Plan) -> Self {
        Self(reactions.fold(0, |bits, &reaction| bits | Self::bit(plan.reactions[reaction].when)))
    }

    #[inline]
    fn bit(when: When) -> u32 {
        1 << match when {
            When::FightStart => 0,
            When::Attack => 1,
            When::Hit => 2,
            When::FirstHit => 3,
            When::Miss => 4,
            When::Struck => 5,
            When::Evade => 6,
            When::Turns(_) => 7,
            When::HealthBelow(_) => 8,
            When::Kill => 9,
            When::Landed => 10,
            When::Ended => 11,
            When::AfterAttack => 12,
            When::AfterFirstAttack => 13,
            When::FirstStruck => 14,
        }
    }
}

/// What an effect knows of the hit that set it off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HitFacts {
    pub raw: f64,
    pub dealt: Hitpoints,
    pub number: u32,
}

/// A moment in a fighter's fight. In it, `Turns` holds the turns so far and `HealthBelow` what is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cue {
    owner: Actor,
    moment: When,
    enemy: Option<Who>,
    hit: HitFacts,
}

impl Cue {
    #[inline]
    pub fn new(owner: Actor, moment: When, enemy: Option<Who>) -> Self {
        Self { owner, moment, enemy, hit: HitFacts::default() }
    }

    /// Queues it, if its owner has any trigger of its kind.
    #[inline]
    pub fn post(self, fight: &FightState, pending: &mut Pending) {
        if fight.seat(self.owner.who).reacts.0 & Moments::bit(self.moment) != 0 {
            pending.cues.push(self);
        }
    }

    fn matches(&self, when: When) -> bool {
        match (self.moment, when) {
            (When::Turns(so_far), When::Turns(every)) => so_far.is_multiple_of(every),
            (When::HealthBelow(left), When::HealthBelow(threshold)) => left < threshold,
            (moment, when) => moment == when,
        }
    }
}

/// A reaction that is about to happen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Firing {
    pub owner: Actor,
    pub reaction: ReactionId,
    pub enemy: Option<Who>,
    /// Who is behind what it does to its owner: the owner, or the source of the status that it is part of.
    pub author: Who,
    pub hit: HitFacts,
}

impl Firing {
    pub fn new(owner: Actor, reaction: ReactionId, enemy: Option<Who>) -> Self {
        Self { owner, reaction, enemy, author: owner.who, hit: HitFacts::default() }
    }
}

/// Fires each special's own effects, and cues both sides of every strike.
pub(super) fn cue_on_hit(
    fights: Res<Fights>,
    mut pending: ResMut<Pending>,
    strikes: Res<Strikes>,
    plan: Res<SharedPlan>,
) {
    if plan.reactions.is_empty() {
        return;
    }
    for strike in &strikes.all {
        let (attacker, target) = (strike.attacker, strike.target);
        let hit = HitFacts { raw: strike.roll.raw, dealt: strike.dealt, number: strike.swing.hit_number };
        if let Some(effects) = plan.attacks[strike.attack].on_hit
            && matches!(strike.progress, Progress::Landed | Progress::Unaimed)
        {
            pending.firings.push(Firing { hit, ..Firing::new(attacker, effects, Some(target.who)) });
        }
        let (own, theirs): (&[When], &[When]) = match strike.progress {
            Progress::Landed if strike.is_first_to_land => {
                (&[When::FirstHit, When::Hit], &[When::FirstStruck, When::Struck])
            }
            Progress::Landed => (&[When::Hit], &[When::Struck]),
            Progress::Missed => (&[When::Miss], &[When::Evade]),
            Progress::Absorbed => (&[], &[]),
            Progress::Swung | Progress::Unaimed => continue,
        };
        if let Some((_, consume)) = plan.attacks[strike.attack].consumes.filter(|_| strike.closes_turn) {
            pending.firings.push(Firing::new(attacker, consume, Some(target.who)));
        }
        let after = &[When::AfterAttack, When::AfterFirstAttack][..if hit.number == 1 { 2 } else { 1 }];
        for (owner, enemy, moments) in
            [(attacker, target, own), (target, attacker, theirs), (attacker, target, after)]
        {
            for &moment in moments {
                Cue { hit, ..Cue::new(owner, moment, Some(enemy.who)) }.post(&fights[owner], &mut pending);
            }
        }
    }
}

/// Turns each cue into firings of its owner's perks' and statuses' triggers.
pub(super) fn match_cues(
    fights: Res<Fights>,
    mut pending: ResMut<Pending>,
    plan: Res<SharedPlan>,
    mut owners: Query<(&mut Perks, &Statuses)>,
    mut spare: Local<Vec<Cue>>,
) -> Result {
    for cue in take(&mut pending.cues, &mut spare) {
        let (perks, statuses) = owners.get_mut(cue.owner.entity)?;
        let Perks { inactive, spent, .. } = perks.into_inner();
        let perks = fights[cue.owner].blueprint(cue.owner.who, &plan).active_perks(inactive);
        let own = perks.flat_map(|perk| &perk.reactions).map(|&reaction| (reaction, cue.owner.who));
        // A status counts its own turns, from when it landed.
        let borne = statuses.reactions_with_sources(&plan).filter(|_| !matches!(cue.moment, When::Turns(_)));
        for (reaction, author) in own.chain(borne) {
            if !cue.matches(plan.reactions[reaction].when) || spent.contains(&reaction) {
                continue;
            }
            if matches!(cue.moment, When::HealthBelow(_)) {
                spent.push(reaction);
            }
            pending.firings.push(Firing {
                author,
                hit: cue.hit,
                ..Firing::new(cue.owner, reaction, cue.enemy)
            });
        }
    }
    Ok(())
}
