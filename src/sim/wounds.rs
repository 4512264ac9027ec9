//! Applying damage of every kind, up to the target's remaining hitpoints.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::auto_eat::Hungry;
use super::column::column_mut;
use super::health::Health;
use super::lifesteal::Stolen;
use super::pending::{Pending, take};
use super::state::{Actor, Draft, Fall, FightState, Fights, SharedPlan};
use super::strike::Strikes;
use super::triggers::Cue;
use super::{Cause, Entry, EventKind, Flair, Harm, Healing, NameId, Origin, Swing, Who};
use crate::content::model::When;
use crate::rules::units::{Hitpoints, Percent};
use crate::rules::working::capped;

/// Damage that has been through all of its target's defences but the barrier.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wound {
    pub from: Who,
    pub target: Actor,
    pub amount: Hitpoints,
    /// What it takes off a barrier instead.
    pub against_barrier: Hitpoints,
    pub lifesteal: Percent,
    pub source: Source,
    pub working: Draft,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// An attack, with the place of its strike, or a summon.
    Attack {
        swing: Swing,
        flair: Flair,
        strike: Option<u32>,
    },
    Other {
        cause: Cause,
        name: NameId,
    },
}

impl Wound {
    /// A wound that a barrier stops for nothing, and that heals nobody.
    pub fn plain(
        from: Who,
        target: Actor,
        amount: Hitpoints,
        cause: Cause,
        name: NameId,
        working: Draft,
    ) -> Self {
        let source = Source::Other { cause, name };
        Self { from, target, amount, against_barrier: 0, lifesteal: Percent(0.0), source, working }
    }
}

/// What a wound leaves behind for later systems.
#[derive(SystemParam)]
pub(super) struct Aftermath<'w> {
    pub pending: ResMut<'w, Pending>,
    pub plan: Res<'w, SharedPlan>,
    strikes: ResMut<'w, Strikes>,
    stolen: ResMut<'w, Stolen>,
}

impl Aftermath<'_> {
    /// Lands a wound, and says whether its target now wants to eat.
    #[inline]
    pub fn land(&mut self, mut wound: Wound, health: &mut Health, fight: &mut FightState) -> bool {
        let (from, target) = (wound.from, wound.target.who);
        let was_standing = fight.is_standing(target);
        let name = match wound.source {
            Source::Attack { swing, .. } => swing.name,
            Source::Other { .. } if !was_standing => return false,
            Source::Other { cause: Cause::Reflect, name } => {
                let working = &mut fight.dice(from, &mut wound.working);
                wound.amount = capped("cannot kill", wound.amount, health.current() - 1, working);
                name
            }
            Source::Other { name, .. } => name,
        };
        let mut harm = Harm::default();
        if health.barrier > 0 {
            harm.barrier = Some(self.meet_barrier(&wound, health, fight));
        } else {
            harm.damage = health.lose(wound.amount, fight, target, &mut self.pending);
            harm.overkill = wound.amount - harm.damage;
        }
        harm.hitpoints = health.current();
        let tally = fight.tally_mut(from);
        tally.damage_dealt += harm.damage;
        tally.overkill += harm.overkill;
        tally.enter(Entry::Dealt(name), harm.damage);
        fight.log_with(wound.working, || match wound.source {
            Source::Attack { swing, flair, .. } => {
                EventKind::Hit { attacker: from, target, swing, flair, harm }
            }
            Source::Other { cause, name } => EventKind::Damage { source: from, target, cause, name, harm },
        });
        if let Source::Attack { strike: Some(place), .. } = wound.source {
            self.strikes.all[place as usize].dealt = harm.damage;
        }
        if wound.lifesteal.0 > 0.0 {
            self.stolen.add(fight.actor(from), harm.damage, wound.lifesteal);
        }
        if harm.hitpoints == 0 {
            let rebirth = Healing::Effect(self.plan.words.rebirth);
            if was_standing && !health.is_reborn(rebirth, fight, target, &mut self.pending) {
                fight.fall(Fall { who: target, killer: Some((from, name)) });
            }
            return false;
        }
        if !self.plan.reactions.is_empty() {
            let share = Percent(100.0 * harm.hitpoints as f64 / health.max as f64);
            Cue::new(wound.target, When::HealthBelow(share), Some(from)).post(fight, &mut self.pending);
        }
        let is_damage =
            !matches!(wound.source, Source::Attack { flair, .. } if flair.absorbed || flair.harmless);
        harm.hitpoints <= health.eats_at && is_damage
    }

    /// Returns what the wound took off the barrier, and what is left. Nothing spills into hitpoints.
    fn meet_barrier(
        &self,
        wound: &Wound,
        health: &mut Health,
        fight: &mut FightState,
    ) -> (Hitpoints, Hitpoints) {
        let taken = wound.against_barrier.min(health.barrier);
        health.barrier -= taken;
        fight.tally_mut(wound.target.who).stopped_by_barrier += wound.amount;
        let by_summon =
            matches!(wound.source, Source::Attack { swing, .. } if swing.origin == Origin::Summon);
        if by_summon && fight.blueprint(wound.from, &self.plan).style.is_some() {
            fight
                .tally_mut(wound.from)
                .experience
                .earn_for_barrier(taken, self.plan.rulings.game_mode.multiplier());
        }
        (taken, health.barrier)
    }
}

/// Lands the pending wounds. Once a target wants to eat, its further wounds wait for the meal.
pub(super) fn apply_wounds(
    mut fights: ResMut<Fights>,
    mut aftermath: Aftermath,
    mut hungry: ResMut<Hungry>,
    mut healths: Query<&mut Health>,
    mut spare: Local<Vec<Wound>>,
) {
    let (fights, healths) = (&mut *fights, column_mut(&mut healths));
    for wound in take(&mut aftermath.pending.wounds, &mut spare) {
        let target = wound.target;
        let health = &mut healths[target];
        if health.awaits_meal {
            hungry.held_back.push(wound);
        } else if aftermath.land(wound, health, &mut fights[target]) {
            health.awaits_meal = true;
            hungry.eaters.push(target);
        }
    }
}
