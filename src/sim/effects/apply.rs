//! Carrying out what fires: `Hurt`, `Heal` and the rest happen, and statuses are inflicted.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::LandedStatuses;
use crate::content::model::{Amount, Condition, Recipient};
use crate::rules::action::{Damage, Occasion, Reduction, Terms};
use crate::rules::dice::Dice;
use crate::rules::rule_set::Extras;
use crate::rules::trace::capped;
use crate::rules::units::{Hitpoints, MAX_AMOUNT};
use crate::sim::attack::{AttackTimer, TurnQueues};
use crate::sim::defence::Shield;
use crate::sim::engine::{
    FightState, FighterRef, Fights, Firing, HitFacts, Pending, SharedPlan, TraceId, Wound, column,
    column_mut, take,
};
use crate::sim::fighter::{Health, Resistances, Stats, Statuses, Stocks};
use crate::sim::log::{Cause, Healing};
use crate::sim::plan::{ApplicationPlan, EffectPlan, NameId, Plan, TriggerPlan, Who};

/// All that effects read and change.
pub struct EffectContext<'a, 'w, 's> {
    pub plan: &'a Plan,
    pub pending: &'a mut Pending,
    pub turns: &'a mut TurnQueues,
    pub landed: &'a mut LandedStatuses,
    pub stats: &'a [Stats],
    pub healths: &'a mut [Health],
    pub statuses: &'a mut [Statuses],
    pub timers: &'a mut [AttackTimer],
    pub stocks: &'a mut [Stocks],
    pub resistances: &'a Query<'w, 's, &'static Resistances>,
    pub shields: &'a mut Query<'w, 's, &'static mut Shield>,
}

/// One effect, with both of its ends known.
#[derive(Clone, Copy)]
pub struct Delivery {
    pub source: FighterRef,
    pub recipient: FighterRef,
    name: NameId,
    hit: HitFacts,
}

#[derive(SystemParam)]
pub struct SparseParts<'w, 's> {
    resistances: Query<'w, 's, &'static Resistances>,
    shields: Query<'w, 's, &'static mut Shield>,
}

pub fn apply_effects(
    (mut fights, mut pending, plan): (ResMut<Fights>, ResMut<Pending>, Res<SharedPlan>),
    (mut turns, mut landed): (ResMut<TurnQueues>, ResMut<LandedStatuses>),
    (stats, mut healths, mut statuses): (Query<&Stats>, Query<&mut Health>, Query<&mut Statuses>),
    (mut timers, mut stocks): (Query<&mut AttackTimer>, Query<&mut Stocks>),
    (mut sparse, mut spare): (SparseParts, Local<Vec<Firing>>),
) {
    landed.0.clear();
    if pending.firings.is_empty() {
        return;
    }
    let firings = take(&mut pending.firings, &mut spare);
    let mut context = EffectContext {
        plan: &plan,
        pending: &mut pending,
        turns: &mut turns,
        landed: &mut landed,
        stats: column(&stats),
        healths: column_mut(&mut healths),
        statuses: column_mut(&mut statuses),
        timers: column_mut(&mut timers),
        stocks: column_mut(&mut stocks),
        resistances: &sparse.resistances,
        shields: &mut sparse.shields,
    };
    for firing in firings {
        let (fight, trigger) = (&mut fights[firing.owner], &plan.triggers[firing.trigger]);
        if !fight.quiet_dice(firing.owner.who).chance("trigger", trigger.chance)
            || !context.pay_for(trigger, &firing, fight)
        {
            continue;
        }
        for application in &trigger.effects {
            if let Some(delivery) = delivery_of(application, &firing, fight, &plan)
                && context.meets_conditions(application, &firing, fight)
                && fight.quiet_dice(delivery.source.who).chance("effect", application.chance)
            {
                context.deliver(&application.effect, delivery, fight);
            }
        }
    }
}

fn enemy_of(firing: &Firing, fight: &FightState) -> Option<Who> {
    let owner = firing.owner.who;
    firing.enemy.filter(|&enemy| enemy != owner).or(fight.fighter(owner).target)
}

/// Who an effect comes from and lands on, if that one is standing.
fn delivery_of(
    application: &ApplicationPlan,
    firing: &Firing,
    fight: &FightState,
    plan: &Plan,
) -> Option<Delivery> {
    let owner = firing.owner.who;
    let (source, recipient) = match application.on {
        Recipient::Owner => (firing.author, owner),
        Recipient::Enemy => (owner, enemy_of(firing, fight)?),
    };
    fight.is_standing(recipient).then(|| Delivery {
        source: fight.fighter_ref(source),
        recipient: fight.fighter_ref(recipient),
        name: plan.triggers[firing.trigger].name,
        hit: firing.hit,
    })
}

impl EffectContext<'_, '_, '_> {
    fn meets_conditions(&self, application: &ApplicationPlan, firing: &Firing, fight: &FightState) -> bool {
        let holds = |condition: Condition, who: Who| {
            let fighter = fight.fighter_ref(who);
            condition.holds(
                self.healths[fighter].current(),
                self.healths[fighter].max,
                self.stats[fighter].attack_type,
            )
        };
        let [of_owner, of_enemy] = application.conditions;
        of_owner.is_none_or(|it| holds(it, firing.owner.who))
            && of_enemy.is_none_or(|it| enemy_of(firing, fight).is_some_and(|enemy| holds(it, enemy)))
    }

    /// Pays a trigger's costs, and says whether it fires. It does not if it has nothing new to give.
    fn pay_for(&mut self, trigger: &TriggerPlan, firing: &Firing, fight: &mut FightState) -> bool {
        if trigger.costs.is_empty() {
            return true;
        }
        let is_useful = |it: &ApplicationPlan| match (delivery_of(it, firing, fight, self.plan), &it.effect) {
            (Some(delivery), EffectPlan::Status(status)) => self.has_room_for(*status, delivery, fight),
            (delivery, _) => delivery.is_some(),
        };
        let (owner, modifiers) = (firing.owner, &self.stats[firing.owner].modifiers);
        let fires = trigger.effects.iter().any(is_useful)
            && self.stocks[owner]
                .lacks(&trigger.costs, fight.blueprint(owner.who, self.plan), modifiers)
                .is_none();
        if fires {
            self.stocks[owner].pay(&trigger.costs, modifiers, fight, owner.who, self.plan, self.pending);
        }
        fires
    }

    fn deliver(&mut self, effect: &EffectPlan, delivery: Delivery, fight: &mut FightState) {
        let Delivery { source, recipient, name, .. } = delivery;
        let (who, plan, mut trace) = (recipient.who, self.plan, TraceId::default());
        match effect {
            EffectPlan::Status(status) => self.inflict(*status, delivery, fight),
            EffectPlan::Hurt(hurt) => {
                let amount = self.capped(hurt, delivery, fight, &mut trace);
                let reduction =
                    Reduction::against(&self.stats[recipient], &self.stats[source], &plan.rulings);
                let amount = reduction.apply(amount as f64, &mut fight.dice(source.who, &mut trace));
                self.pending.wounds.push(Wound::plain(
                    source.who,
                    recipient,
                    amount,
                    Cause::Effect,
                    name,
                    trace,
                ));
            }
            EffectPlan::Heal(heal) => {
                let amount = self.capped(heal, delivery, fight, &mut trace);
                self.healths[recipient].heal(amount, Healing::Effect(name), fight, who, self.pending);
            }
            EffectPlan::RestoreBarrier(share) => {
                if let Ok(mut shield) = self.shields.get_mut(fight.entity(who)) {
                    shield.restore(*share, fight, who);
                }
            }
            EffectPlan::Consume(name) => {
                self.statuses[recipient].clear_where(|_, it| it.name == *name, fight, who, plan, self.pending)
            }
            EffectPlan::Cure(kind) => self.statuses[recipient].clear_where(
                |_, it| it.status.kind == *kind,
                fight,
                who,
                plan,
                self.pending,
            ),
        }
    }

    /// What a `Hurt` or a `Heal` comes to, after negation and its cap.
    fn capped(
        &self,
        given: &Amount,
        delivery: Delivery,
        fight: &mut FightState,
        trace: &mut TraceId,
    ) -> Hitpoints {
        let mut parts = Cow::from(&given.amount);
        if let Some(target) = fight.fighter(delivery.source.who).target.filter(|_| given.negatable) {
            let negation = self.stats[fight.fighter_ref(target)].modifiers.area_negation;
            for part in parts.to_mut() {
                if let Damage::Share(share) = part {
                    share.percent.0 = (share.percent.0 - negation).max(0.0);
                }
            }
        }
        let amount = self.amount(&parts, delivery, fight, trace);
        capped("cap", amount, self.cap(given.cap, delivery), &mut fight.dice(delivery.source.who, trace))
    }

    pub(super) fn amount(
        &self,
        parts: &[Damage],
        delivery: Delivery,
        fight: &mut FightState,
        trace: &mut TraceId,
    ) -> Hitpoints {
        let Delivery { source, recipient, hit, .. } = delivery;
        let now = Occasion {
            hitpoints: self.healths[source].current(),
            target_hitpoints: self.healths[recipient].current(),
            hit_number: hit.number.max(1),
            may_move: false,
            after_hit: (hit.raw, hit.dealt),
        };
        let terms = Terms::between(&self.stats[source], &self.stats[recipient]);
        terms.sum(parts, &now, &mut Extras::default(), &self.plan.rulings, &mut fight.dice(source.who, trace))
    }

    pub(super) fn cap(&self, cap: Option<Hitpoints>, delivery: Delivery) -> Hitpoints {
        cap.map_or(MAX_AMOUNT, |cap| cap * self.stats[delivery.recipient].traits.scale)
    }
}
