//! Carrying out what fires: statuses land, and `Hurt`, `Heal` and the rest happen.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::agenda::Beat;
use super::attack_timer::{AttackTimer, Restart, Stage, Turns};
use super::health::Health;
use super::mitigation::Resistances;
use super::pending::{Pending, take};
use super::perks::Perks;
use super::plan::{Action, Deed, Plan, Reaction, StatusId};
use super::stacks::Stack;
use super::state::{Actor, Draft, FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::statuses::{Ending, Landing, Statuses};
use super::stocks::Stocks;
use super::triggers::{Firing, HitFacts};
use super::twilight::Bloodline;
use super::wounds::Wound;
use super::{Cause, Detail, EventKind, Healing, NameId, Who};
use crate::content::model::{Amount, Condition, Recipient, StatusKind};
use crate::rules::damage::{Blow, Damage, Share, Side};
use crate::rules::dice::Dice;
use crate::rules::melvor::Reading;
use crate::rules::mitigation::reduce;
use crate::rules::over_time::Lingering;
use crate::rules::sheet::Family;
use crate::rules::units::{Hitpoints, MAX_AMOUNT, Percent, floor_amount};
use crate::rules::working::capped;

/// The parts of fighters that effects read and change.
#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    stats: Query<'w, 's, &'static Stats>,
    perks: Query<'w, 's, &'static Perks>,
    resistances: Query<'w, 's, &'static Resistances>,
    healths: Query<'w, 's, &'static mut Health>,
    statuses: Query<'w, 's, &'static mut Statuses>,
    timers: Query<'w, 's, &'static mut AttackTimer>,
    stocks: Query<'w, 's, &'static mut Stocks>,
    bloodlines: Query<'w, 's, &'static mut Bloodline>,
    turns: ResMut<'w, Turns>,
}

/// One effect, with both of its ends known.
#[derive(Clone, Copy)]
struct Delivery {
    source: Actor,
    recipient: Actor,
    name: NameId,
    hit: HitFacts,
}

pub(super) fn apply_effects(
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    plan: Res<SharedPlan>,
    mut bodies: Bodies,
    mut spare: Local<Vec<Firing>>,
) -> Result {
    for firing in take(&mut pending.firings, &mut spare) {
        let fight = &mut fights[firing.owner];
        let reaction = &plan.reactions[firing.reaction];
        if !fight.quiet_dice(firing.owner.who).chance("trigger", reaction.chance)
            || !bodies.pay_for(reaction, &firing, fight, &plan, &mut pending)?
        {
            continue;
        }
        for action in &reaction.actions {
            if let Some(delivery) = address(action, &firing, fight, &plan)
                && bodies.meets_conditions(action, &firing, fight)
                && fight.quiet_dice(delivery.source.who).chance("effect", action.chance)
            {
                bodies.deliver(&action.deed, delivery, fight, &plan, &mut pending)?;
            }
        }
    }
    Ok(())
}

fn enemy_of(firing: &Firing, fight: &FightState) -> Option<Who> {
    let owner = firing.owner.who;
    firing.enemy.filter(|&enemy| enemy != owner).or(fight.seat(owner).target)
}

/// Who an action comes from and lands on, if that one is standing.
fn address(action: &Action, firing: &Firing, fight: &FightState, plan: &Plan) -> Option<Delivery> {
    let owner = firing.owner.who;
    let (source, recipient) = match action.on {
        Recipient::Owner => (firing.author, owner),
        Recipient::Enemy => (owner, enemy_of(firing, fight)?),
    };
    let name = plan.reactions[firing.reaction].name;
    let delivery =
        Delivery { source: fight.actor(source), recipient: fight.actor(recipient), name, hit: firing.hit };
    fight.is_standing(recipient).then_some(delivery)
}

impl Bodies<'_, '_> {
    fn meets_conditions(&self, action: &Action, firing: &Firing, fight: &FightState) -> bool {
        let owner = firing.owner.who;
        let holds = |condition: Condition, who: Option<Who>| {
            let entity = fight.seat(who?).entity;
            let (health, stats) = (self.healths.get(entity).ok()?, self.stats.get(entity).ok()?);
            Some(condition.holds(health.current(), health.max, stats.attack_type))
        };
        let [of_owner, of_enemy] = action.conditions;
        of_owner.is_none_or(|it| holds(it, Some(owner)) == Some(true))
            && of_enemy.is_none_or(|it| holds(it, enemy_of(firing, fight)) == Some(true))
    }

    /// Pays a trigger's costs, and says whether it fires. It does not if it has nothing new to give.
    fn pay_for(
        &mut self,
        reaction: &Reaction,
        firing: &Firing,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) -> Result<bool> {
        if reaction.prices.is_empty() {
            return Ok(true);
        }
        let is_useful = |action: &Action| match (address(action, firing, fight, plan), &action.deed) {
            (Some(delivery), Deed::Status(status)) => {
                self.has_room_for(*status, delivery, fight, plan).unwrap_or(false)
            }
            (delivery, _) => delivery.is_some(),
        };
        if !reaction.actions.iter().any(is_useful) {
            return Ok(false);
        }
        let Actor { entity, who, .. } = firing.owner;
        let (mut stocks, modifiers) = (self.stocks.get_mut(entity)?, &self.stats.get(entity)?.modifiers);
        let can_pay = stocks.lacks(&reaction.prices, fight.blueprint(who, plan), modifiers).is_none();
        if can_pay {
            stocks.pay(&reaction.prices, modifiers, fight, who, plan, pending);
        }
        Ok(can_pay)
    }

    fn deliver(
        &mut self,
        deed: &Deed,
        delivery: Delivery,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) -> Result {
        let Delivery { source, recipient, name, .. } = delivery;
        let (who, mut working) = (recipient.who, Draft::default());
        match deed {
            Deed::Status(status) => self.inflict(*status, delivery, fight, plan, pending)?,
            Deed::Hurt(hurt) => {
                let amount = self.capped(hurt, delivery, fight, plan, &mut working)?;
                let (dealer, victim) = (self.stats.get(source.entity)?, self.stats.get(recipient.entity)?);
                let dice = &mut fight.dice(source.who, &mut working);
                let reduction = victim.reduction_against(dealer, dealer.damage_type, &plan.rulings, dice);
                let amount = reduce(amount as f64, reduction, &plan.rulings, dice);
                pending.wounds.push(Wound::plain(
                    source.who,
                    recipient,
                    amount,
                    Cause::Effect,
                    name,
                    working,
                ));
            }
            Deed::Heal(heal) => {
                let amount = self.capped(heal, delivery, fight, plan, &mut working)?;
                self.healths.get_mut(recipient.entity)?.heal(
                    amount,
                    Healing::Effect(name),
                    fight,
                    who,
                    pending,
                );
            }
            Deed::RestoreBarrier(share) => {
                let mut health = self.healths.get_mut(recipient.entity)?;
                let barrier =
                    (health.barrier + floor_amount(share.of(health.max_barrier))).min(health.max_barrier);
                if std::mem::replace(&mut health.barrier, barrier) != barrier {
                    fight.log(|| EventKind::BarrierRestored { who, barrier });
                }
            }
            Deed::Consume(status) => {
                let mut statuses = self.statuses.get_mut(recipient.entity)?;
                statuses.end_where(
                    |_, rule| (rule.name == *status).then_some(Ending::Cleared),
                    fight,
                    who,
                    plan,
                    pending,
                );
            }
            Deed::Cure(kind) => {
                let mut statuses = self.statuses.get_mut(recipient.entity)?;
                statuses.end_where(
                    |_, rule| (rule.status.kind == *kind).then_some(Ending::Cleared),
                    fight,
                    who,
                    plan,
                    pending,
                );
            }
        }
        Ok(())
    }

    /// What a `Hurt` or a `Heal` comes to, after negation and its cap.
    fn capped(
        &self,
        given: &Amount,
        delivery: Delivery,
        fight: &mut FightState,
        plan: &Plan,
        working: &mut Draft,
    ) -> Result<Hitpoints> {
        let cap = self.cap(given.cap, delivery)?;
        let Some(target) = fight.seat(delivery.source.who).target.filter(|_| given.negatable) else {
            let amount = self.amount(&given.amount, delivery, fight, plan, working)?;
            return Ok(capped("cap", amount, cap, &mut fight.dice(delivery.source.who, working)));
        };
        let negation = self.stats.get(fight.seat(target).entity)?.modifiers.area_negation;
        let negate = |part: &Damage| match part {
            Damage::Share(share) => {
                Damage::Share(Share { percent: Percent((share.percent.0 - negation).max(0.0)), ..*share })
            }
            other => other.clone(),
        };
        let parts: Vec<_> = given.amount.iter().map(negate).collect();
        let amount = self.amount(&parts, delivery, fight, plan, working)?;
        Ok(capped("cap", amount, cap, &mut fight.dice(delivery.source.who, working)))
    }

    fn amount(
        &self,
        parts: &[Damage],
        delivery: Delivery,
        fight: &mut FightState,
        plan: &Plan,
        working: &mut Draft,
    ) -> Result<Hitpoints> {
        let side = |actor: Actor| -> Result<Side> {
            Ok(Side {
                sheet: self.stats.get(actor.entity)?,
                hitpoints: self.healths.get(actor.entity)?.current(),
            })
        };
        let blow = Blow {
            after_hit: (delivery.hit.raw, delivery.hit.dealt),
            hit_number: delivery.hit.number.max(1),
            ..Blow::between(side(delivery.source)?, side(delivery.recipient)?, &plan.rulings)
        };
        Ok(blow.amount(parts, &mut fight.dice(delivery.source.who, working)))
    }

    fn cap(&self, cap: Option<Hitpoints>, delivery: Delivery) -> Result<Hitpoints> {
        let scale = self.stats.get(delivery.recipient.entity)?.scale;
        Ok(cap.map_or(MAX_AMOUNT, |cap| cap * scale))
    }

    /// Whether neither a barrier, an immunity nor an active status keeps this one out.
    fn has_room_for(
        &self,
        id: StatusId,
        delivery: Delivery,
        fight: &FightState,
        plan: &Plan,
    ) -> Result<bool> {
        let Delivery { source, recipient, .. } = delivery;
        let status = &plan.statuses[id].status;
        let is_hostile = source != recipient && status.kind != StatusKind::Buff;
        let pierces = status.over_time.as_ref().is_some_and(|over_time| over_time.hits_barrier);
        let (dealer, victim) = (self.stats.get(source.entity)?, self.stats.get(recipient.entity)?);
        let has_barrier = !pierces && self.healths.get(recipient.entity)?.barrier > 0;
        let is_shielded = is_hostile && (has_barrier || victim.is_immune_to(dealer, dealer.attack_type));
        let inactive = &self.perks.get(recipient.entity)?.inactive;
        let mut perks = fight.blueprint(recipient.who, plan).active_perks(inactive);
        let is_immune = perks.any(|perk| perk.perk.immune_to.contains(&status.kind));
        Ok(!is_shielded && !is_immune && self.statuses.get(recipient.entity)?.has_room_for(id, plan))
    }

    fn inflict(
        &mut self,
        id: StatusId,
        delivery: Delivery,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) -> Result {
        let Delivery { source, recipient, .. } = delivery;
        let (who, name, status) = (recipient.who, plan.statuses[id].name, &plan.statuses[id].status);
        let (dealer, victim) = (self.stats.get(source.entity)?, self.stats.get(recipient.entity)?);
        if fight.quiet_dice(who).chance("ignore", status.kind.ignore_chance(&victim.modifiers)) {
            fight.log(|| EventKind::StatusIgnored { who, name, kind: status.kind, kept_out_by: None });
            return Ok(());
        }
        if !self.has_room_for(id, delivery, fight, plan)? {
            let statuses = self.statuses.get(recipient.entity)?;
            if fight.detail != Detail::Totals
                && let kept_out_by @ Some(_) = statuses.rival_of(id, plan)
            {
                fight.log(|| EventKind::StatusIgnored { who, name, kind: status.kind, kept_out_by });
            }
            return Ok(());
        }
        let mut working = Draft::default();
        let mut ticks = None;
        if let Some(over_time) = &status.over_time {
            let lingering = Lingering {
                base: self.amount(&over_time.total, delivery, fight, plan, &mut working)?,
                cap: self.cap(over_time.cap, delivery)?,
                ticks: over_time.ticks,
                equal_ticks: plan.statuses[id].has_equal_ticks(dealer),
            };
            let resistances = self.resistances.get(recipient.entity)?;
            let resistance = plan.statuses[id].resistance(|element| resistances.to(element));
            let felt = (status.kind.damage_taken(&victim.modifiers), resistance);
            ticks = Some(if over_time.heals {
                lingering.healing()
            } else {
                lingering.damage(
                    [dealer, victim],
                    felt,
                    &plan.rulings,
                    &mut fight.dice(source.who, &mut working),
                )
            });
        }
        let mut timer = self.timers.get_mut(recipient.entity)?;
        if status.kind.is_disabling() && !status.pauses_timer() {
            // On a later beat the monster's timer has already had this tick.
            let is_short = plan.rulings.reading == Reading::Game
                && fight.agenda.beat == Beat::default()
                && (dealer.family, victim.family) == (Family::MelvorPlayer, Family::MelvorMonster);
            timer.interrupt(
                if is_short { Restart::OneTickShort } else { Restart::AsUsual },
                recipient,
                &mut self.turns,
            );
        }
        let counter = if status.counts_source_turns { source } else { recipient };
        let skips_a_turn = match self.timers.get(counter.entity)?.stage {
            Stage::Swinging | Stage::WindingUp if status.turns == Some(0) => true,
            // The turn that it would have ended with is over.
            Stage::Idle | Stage::Ready if status.turns == Some(0) => return Ok(()),
            Stage::Finishing => true,
            Stage::Swinging => status.after_running_turn || source == counter,
            Stage::WindingUp => status.after_running_turn,
            Stage::Idle | Stage::Ready => false,
        };
        let landing =
            Landing { stack: Stack { status: id, source: source.who, ticks }, skips_a_turn, working };
        self.statuses.get_mut(recipient.entity)?.land(landing, fight, who, plan, pending);
        if status.kind == StatusKind::Drain {
            self.drain(source, who, fight, plan, pending)?;
        }
        Ok(())
    }

    fn drain(
        &mut self,
        source: Actor,
        victim: Who,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) -> Result {
        self.bloodlines.get_mut(source.entity)?.drain(victim, fight, source.who, plan, pending);
        Ok(())
    }
}
