//! Attack timers and turns. A turn is one attack with all its hits, or one interval spent unable to attack.

use bevy_ecs::prelude::*;

use super::agenda::{Alarm, Ringing};
use super::choice::{self, Chooser, Onlooker};
use super::column::{column, column_mut};
use super::fair_order::Lot;
use super::health::Health;
use super::initiative::alarm_beat;
use super::pending::Pending;
use super::perks::Perks;
use super::plan::{AttackId, Plan};
use super::state::{Actor, Draft, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::statuses::Statuses;
use super::stocks::Stocks;
use super::strike::{Progress, Strike, Strikes};
use super::targeting::Scout;
use super::triggers::{Cue, Firing};
use super::{EventKind, Swing, Who};
use crate::content::model::{Per, When};
use crate::rules::damage::Roll;
use crate::rules::sheet::Family;
use crate::rules::units::Millis;

#[derive(Component, Debug, Default)]
pub(super) struct AttackTimer {
    pub stage: Stage,
    pub since: Millis,
    pub due: Millis,
    /// The place among its specials of the one that this turn is, if any.
    pub special: Option<usize>,
    /// The hits of this turn so far.
    hits: u32,
    /// How the next timer differs from a usual one.
    pub restart: Restart,
    /// The time since which a stun has held it still.
    paused_since: Option<Millis>,
}

/// Where a fighter is in its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has no enemy.
    #[default]
    Idle,
    /// Its timer starts when this beat ends.
    Ready,
    WindingUp,
    /// Between the hits of a multi-hit.
    Swinging,
    /// Its turn ends in this beat, and has yet to be counted.
    Finishing,
}

/// How an interrupted timer starts again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Restart {
    #[default]
    AsUsual,
    /// After eating by hand.
    WithoutSpecial,
    /// Melvor counts the tick in which a player stuns a monster towards the monster's new timer.
    OneTickShort,
}

/// The turns that end in this run of the schedule, and the timers that start.
#[derive(Resource, Default)]
pub(super) struct Turns {
    ending: Vec<Actor>,
    starting: Vec<Actor>,
}

impl AttackTimer {
    /// Has the timer start when this beat ends, once the beat's statuses have had their say in the interval.
    pub fn start(&mut self, actor: Actor, turns: &mut Turns) {
        if std::mem::replace(&mut self.stage, Stage::Ready) != Stage::Ready {
            turns.starting.push(actor);
        }
    }

    /// Throws away the turn's progress, and the rest of a multi-hit.
    pub fn interrupt(&mut self, restart: Restart, actor: Actor, turns: &mut Turns) {
        if self.stage == Stage::Idle {
            return;
        }
        self.restart = restart;
        if self.stage != Stage::Finishing {
            self.start(actor, turns);
        }
    }

    /// Throws away the turn, for lack of an enemy.
    pub fn stop(&mut self) {
        *self = Self { paused_since: self.paused_since, ..Self::default() };
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::WindingUp | Stage::Swinging)
    }

    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// Holds it still, or lets it run on from where it was held.
    pub fn set_paused(&mut self, paused: bool, family: Family, fight: &mut FightState, who: Who) {
        if paused {
            self.paused_since.get_or_insert(fight.now());
        } else if let Some(held) = self.paused_since.take().filter(|_| self.is_running()) {
            let since = self.since + (fight.now() - held);
            self.run_for(self.due - held, family, fight, who);
            self.since = since;
        }
    }

    /// Runs the timer from now for `length`.
    #[inline]
    pub fn run_for(&mut self, length: Millis, family: Family, fight: &mut FightState, who: Who) {
        self.since = fight.now();
        self.paused_since = self.paused_since.and(Some(self.since));
        self.due = fight.agenda.set_on(self.since + length, alarm_beat(family, fight), Alarm::Attack, who);
    }

    fn finish(&mut self, actor: Actor, turns: &mut Turns) {
        self.stage = Stage::Finishing;
        turns.ending.push(actor);
    }
}

/// Turns each timer that is due into a strike, or into a lost turn.
pub(super) fn fire_attack_timers(
    (ringing, plan): (Res<Ringing>, Res<SharedPlan>),
    mut fights: ResMut<Fights>,
    (mut strikes, mut turns, mut pending): (ResMut<Strikes>, ResMut<Turns>, ResMut<Pending>),
    (mut timers, statuses): (Query<&mut AttackTimer>, Query<&Statuses>),
    mut purses: Query<(&mut Stocks, &Stats)>,
    (onlooker, healths): (Onlooker, Query<&Health>),
) -> Result {
    let (plan, strikes, turns, pending): (&Plan, _, _, _) =
        (&plan, &mut strikes.all, &mut *turns, &mut *pending);
    let (fights, timers, statuses) = (&mut *fights, column_mut(&mut timers), column(&statuses));
    strikes.clear();
    let mut scout = Scout::default();
    for &actor in ringing.of(Alarm::Attack) {
        let (fight, who) = (&mut fights[actor], actor.who);
        let (timer, statuses) = (&mut timers[actor], &statuses[actor]);
        let blueprint = fight.blueprint(who, plan);
        // Others strike even as they fall, but a dragon that is dead by its turn does not act.
        let is_dead = blueprint.family == Family::Dragon && !fight.is_standing(who);
        if !timer.is_running()
            || timer.is_paused()
            || timer.due != fight.now()
            || !fight.is_on_field(who)
            || is_dead
        {
            continue;
        }
        if fight.seat(who).beat > fight.agenda.beat {
            fight.agenda.set_on(timer.due, fight.seat(who).beat, Alarm::Attack, who);
            continue;
        }
        if let Some(status) = statuses.disabled_by(plan) {
            fight.log(|| EventKind::TurnLost { who, because: status });
            timer.finish(actor, turns);
            continue;
        }
        let opens_turn = timer.hits == 0;
        let Some(target) = scout.aim(who, opens_turn, fight, plan, pending, &healths) else {
            timer.finish(actor, turns);
            continue;
        };
        let special =
            timer.special.and_then(|place| blueprint.specials.get(place)).map(|&(special, _)| special);
        let normal = choice::normal_attack(actor, target, special.is_some(), fight, plan, &onlooker)?;
        let attack = &plan.attacks[special.unwrap_or(normal)];

        if !(blueprint.attack_prices.is_empty() && attack.prices.is_empty()) {
            let (mut stocks, stats) = purses.get_mut(actor.entity)?;
            let prices = blueprint.attack_prices.iter().filter(|_| attack.strikes).chain(&attack.prices);
            let prices =
                prices.filter(|price| price.per == Per::Attack || opens_turn && price.per == Per::Turn);
            if let Some(supply) = stocks.lacks(prices.clone(), blueprint, &stats.modifiers) {
                fight.log(|| EventKind::TurnLost { who, because: supply });
                timer.finish(actor, turns);
                continue;
            }
            stocks.pay(prices, &stats.modifiers, fight, who, plan, pending);
        }

        timer.hits += 1;
        let extra_hits =
            attack.consumes.map_or(0, |(status, _)| onlooker.turns_left(status, target, fight, plan));
        let closes_turn = timer.hits >= attack.hits + extra_hits;
        if !closes_turn {
            timer.stage = Stage::Swinging;
            timer.run_for(attack.gap, blueprint.family, fight, who);
        } else {
            timer.finish(actor, turns);
        }
        fight.seat_mut(who).has_landed &= !opens_turn;
        if let Some(effects) = attack.before_hit {
            pending.firings.push(Firing::new(actor, effects, Some(target)));
        }
        let mut strike = strike([actor, fight.actor(target)], special, normal, timer.hits, closes_turn, plan);
        if attack.strikes {
            Cue::new(actor, When::Attack, Some(target)).post(fight, pending);
        } else {
            strike.progress = Progress::Unaimed;
            fight.log(|| EventKind::Use { who, name: attack.swing.name });
        }
        strikes.push(strike);
    }
    Ok(())
}

/// A special takes from the normal attack whatever it does not say itself.
#[inline]
fn strike(
    [attacker, target]: [Actor; 2],
    special: Option<AttackId>,
    normal: AttackId,
    hit_number: u32,
    closes_turn: bool,
    plan: &Plan,
) -> Strike {
    let attack = special.unwrap_or(normal);
    let (own, normal) = (plan.attacks[attack].swing, &plan.attacks[normal]);
    let element = own.element.or(normal.swing.element);
    Strike {
        attacker,
        target,
        attack,
        swing: Swing { element, attack_type: normal.swing.attack_type, hit_number, ..own },
        kind: normal.kind,
        progress: Progress::Swung,
        is_first_to_land: false,
        closes_turn,
        target_reflects: false,
        roll: Roll::default(),
        dealt: 0,
        working: Draft::default(),
    }
}

/// Counts each finished turn towards statuses and triggers. It comes before this beat's new statuses,
/// so that none of them loses a turn to the beat in which it lands.
pub(super) fn end_turns(
    mut fights: ResMut<Fights>,
    (turns, mut pending): (ResMut<Turns>, ResMut<Pending>),
    plan: Res<SharedPlan>,
    (mut timers, mut statuses, mut perks): (Query<&mut AttackTimer>, Query<&mut Statuses>, Query<&mut Perks>),
    stats: Query<&Stats>,
    mut bearers: Local<Vec<Who>>,
) {
    let (fights, pending, plan, stats): (_, _, &Plan, _) =
        (&mut *fights, &mut *pending, &plan, column(&stats));
    let (timers, statuses, perks) =
        (column_mut(&mut timers), column_mut(&mut statuses), column_mut(&mut perks));
    let Turns { ending, starting } = turns.into_inner();
    let of_hits = pending.firings.len();
    for actor in ending.drain(..) {
        let fight = &mut fights[actor];
        let perks = &mut perks[actor];
        timers[actor].stage = Stage::Ready;
        starting.push(actor);
        if !fight.is_standing(actor.who) {
            continue;
        }
        perks.turns = perks.turns.wrapping_add(1);
        Cue::new(actor, When::Turns(perks.turns), fight.seat(actor.who).target).post(fight, pending);
        if !statuses[actor].is_empty() {
            statuses[actor].count_turn(&stats[actor], fight, actor.who, plan, pending);
        }
        if plan.has_source_counted_statuses {
            bearers.clear();
            bearers.extend(fight.standing.iter().map(|&(_, bearer)| bearer));
            fight.shuffle(Lot::Bearers, &mut bearers, plan);
            for &bearer in &*bearers {
                statuses[fight.actor(bearer)].count_turn_of_source(actor.who, fight, bearer, plan, pending);
            }
        }
    }
    // What the turn's end sets off goes first: a sleeper is drowsy before this beat's hit can put it to sleep.
    pending.firings.rotate_left(of_hits);
}

/// Starts the next turn's timer, and picks whether that turn is a special.
pub(super) fn start_attack_timers(
    mut fights: ResMut<Fights>,
    mut turns: ResMut<Turns>,
    plan: Res<SharedPlan>,
    (mut timers, stats): (Query<&mut AttackTimer>, Query<&Stats>),
    chooser: Chooser,
) -> Result {
    let (fights, timers, stats) = (&mut *fights, column_mut(&mut timers), column(&stats));
    for actor in turns.starting.drain(..) {
        let fight = &mut fights[actor];
        let (timer, stats) = (&mut timers[actor], &stats[actor]);
        if timer.stage != Stage::Ready || !fight.is_on_field(actor.who) {
            continue;
        }
        let restart = std::mem::take(&mut timer.restart);
        let may_be_special = restart != Restart::WithoutSpecial || stats.ancient;
        timer.special =
            if may_be_special { choice::special(actor, stats, fight, &plan, &chooser)? } else { None };
        (timer.stage, timer.hits) = (Stage::WindingUp, 0);
        let head_start = if restart == Restart::OneTickShort { Millis::TICK } else { Millis::ZERO };
        timer.run_for(stats.attack_interval - head_start, stats.family, fight, actor.who);
    }
    Ok(())
}
