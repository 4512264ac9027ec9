//! Triggers, their effects, and statuses.

use super::names::NameId;
use super::supplies::CostPlan;
use super::tables::{Compiler, StatusId, TriggerId};
use crate::content::model::{
    Amount, Application, Condition, Effect, Pace, Recipient, Status, StatusKind, Trigger, When,
};
use crate::rules::sheet::Sheet;
use crate::rules::units::Percent;

/// A status, built in or a file's own.
#[derive(Clone, Debug)]
pub struct StatusPlan {
    pub name: NameId,
    /// Without its triggers, which are in `triggers`.
    pub status: Status,
    pub triggers: Vec<TriggerId>,
    pub built_in: bool,
    /// A bit for each [`StatusKind`] that cannot land beside it.
    pub keeps_out: u32,
    /// The `all_stats` of each stack that its bearer does not get back.
    pub scar: f64,
    /// The elements whose resistances count against its damage over time: its name, and that of its kind.
    pub elements: Vec<NameId>,
}

impl StatusPlan {
    /// Whether it does anything at a set time.
    pub fn has_a_clock(&self) -> bool {
        self.status.seconds.is_some()
            || self.status.over_time.is_some()
            || matches!(self.status.builds_up, Some(Pace::Seconds(_)))
    }

    /// Whether it ends when its source leaves the field.
    pub fn needs_its_source(&self) -> bool {
        self.status.breakable || self.status.counts_source_turns
    }

    /// Whether its damage over time comes in equal ticks, when it comes from `source`.
    pub fn has_equal_ticks(&self, source: &Sheet) -> bool {
        self.built_in || source.traits.equal_ticks
    }

    /// A bearer's resistance to its damage over time, given that to each element.
    pub fn resistance(&self, to: impl Fn(NameId) -> f64) -> f64 {
        self.elements.iter().map(|&element| to(element)).sum::<f64>().min(100.0)
    }
}

/// A trigger, or the effects of a special or an edit.
#[derive(Clone, Debug)]
pub struct TriggerPlan {
    /// The name of what it belongs to.
    pub name: NameId,
    pub when: When,
    pub chance: Percent,
    pub effects: Vec<ApplicationPlan>,
    pub costs: Vec<CostPlan>,
}

/// One effect of a [`TriggerPlan`].
#[derive(Clone, Debug)]
pub struct ApplicationPlan {
    pub chance: Percent,
    pub on: Recipient,
    /// What must hold of the owner, and of the enemy.
    pub conditions: [Option<Condition>; 2],
    pub effect: EffectPlan,
}

/// What an [`ApplicationPlan`] does.
#[derive(Clone, Debug)]
pub enum EffectPlan {
    Status(StatusId),
    Hurt(Amount),
    Heal(Amount),
    RestoreBarrier(Percent),
    Cure(StatusKind),
    /// Ends the status of this name.
    Consume(NameId),
}

impl Compiler {
    /// Effects that happen whenever their owner says, with no moment of their own.
    pub fn effects(&mut self, name: NameId, effects: &[Application]) -> TriggerId {
        self.trigger(name, &Trigger { when: When::Hit, effects: effects.to_vec(), ..Trigger::default() })
    }

    pub fn trigger(&mut self, name: NameId, trigger: &Trigger) -> TriggerId {
        let effects =
            trigger.effects.iter().filter_map(|application| self.application(application)).collect();
        let costs = self.costs(&trigger.costs);
        self.triggers.add(TriggerPlan { name, when: trigger.when, chance: trigger.chance, effects, costs })
    }

    fn application(&mut self, application: &Application) -> Option<ApplicationPlan> {
        let effect = match &application.effect {
            Effect::Hurt(amount) => EffectPlan::Hurt(amount.clone()),
            Effect::Heal(amount) => EffectPlan::Heal(amount.clone()),
            Effect::RestoreBarrier(share) => EffectPlan::RestoreBarrier(*share),
            Effect::Cure(cure) => EffectPlan::Cure(cure.kind),
            other => EffectPlan::Status(
                self.status(other.status(&self.rulings)?, !matches!(other, Effect::Status(_))),
            ),
        };
        let conditions = [application.only_if, application.only_if_enemy];
        Some(ApplicationPlan { chance: application.chance, on: application.recipient(), conditions, effect })
    }

    fn status(&mut self, mut status: Status, built_in: bool) -> StatusId {
        let name = self.names.id_or(&status.name, "Status");
        let triggers = std::mem::take(&mut status.triggers);
        let triggers = triggers.iter().map(|trigger| self.trigger(name, trigger)).collect();
        let mut elements: Vec<_> = status.elements().map(|element| self.names.id(element)).collect();
        elements.dedup();
        let kept_out = StatusKind::ALL
            .into_iter()
            .filter(|kind| status.kind.excludes(*kind) || status.immune_to.contains(kind));
        let keeps_out = kept_out.fold(0, |bits, kind| bits | 1 << kind as u32);
        let scar =
            if status.breakable && !self.rulings.stats_return { status.modifiers.all_stats } else { 0.0 };
        self.statuses.add(StatusPlan { name, status, triggers, built_in, keeps_out, scar, elements })
    }
}
