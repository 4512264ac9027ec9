//! One fight, to be played step by step and looked into.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::attack_timer::AttackTimer;
use super::health::Health;
use super::mitigation::Resistances;
use super::perks::Perks;
use super::plan::Plan;
use super::reflect::ReflectCooldown;
use super::regeneration::RegenerationTimer;
use super::state::{FightState, Fights};
use super::stats::{Sources, Stats};
use super::statuses::Statuses;
use super::stocks::{Good, Stocks};
use super::summons::SummonTimer;
use super::twilight::Bloodline;
use super::wear::Condition;
use super::{Batch, Detail, Event, FighterView, GearView, NameId, Outcome, StockView, Swing, Who};
use crate::rules::mud::Stage;
use crate::rules::sheet::Sheet;
use crate::rules::units::Millis;
use crate::rules::working::Step;

/// A batch of one, which stops between instants.
pub struct Fight(Batch);

impl Fight {
    /// Fight `number` of `seed`, before its first instant.
    pub fn new(plan: Arc<Plan>, seed: u64, number: u64, detail: Detail) -> Self {
        let mut batch = Batch::new(plan, 1);
        batch.listen(detail);
        batch.begin_one(seed, number);
        Self(batch)
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.0.plan
    }

    pub fn state(&self) -> &FightState {
        &self.0.world.resource::<Fights>().0[0]
    }

    fn state_mut(&mut self) -> &mut FightState {
        &mut self.0.world.resource_mut::<Fights>().into_inner().0[0]
    }

    /// Sets how much is recorded from here on.
    pub fn listen(&mut self, detail: Detail) {
        self.0.listen(detail);
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.state_mut().events)
    }

    /// The time of the last instant played.
    pub fn now(&self) -> Millis {
        self.state().now()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state().outcome()
    }

    /// The time of the next instant, unless the fight is over. Nothing may turn out to happen in it.
    pub fn next_instant(&self) -> Option<Millis> {
        let state = self.state();
        state.running.then(|| state.agenda.next_time())
    }

    /// Plays the next instant, whole.
    pub fn step(&mut self) {
        if let Some(time) = self.next_instant() {
            self.run_until(time);
        }
    }

    /// Plays every instant up to and including `time`.
    pub fn run_until(&mut self, time: Millis) {
        while self.next_instant().is_some_and(|next| next <= time) {
            self.0.advance(|_| {});
        }
    }

    pub fn finish(&mut self) {
        self.run_until(Millis::MAX);
    }

    fn component<C: Component>(&self, who: Who) -> &C {
        self.0.world.get(self.state().seat(who).entity).expect("every fighter has every component")
    }

    /// A fighter's stats as they are now, with their working. One who is not on the field has those
    /// with which it would arrive.
    pub fn sheet(&self, who: Who) -> (Sheet, Vec<Step>) {
        let (state, plan, mut working) = (self.state(), self.plan(), Vec::new());
        if !state.is_standing(who) {
            return (state.blueprint(who, plan).sheet(plan, &mut working), working);
        }
        let sources = Sources {
            inactive: &self.component::<Perks>(who).inactive,
            hitpoints: self.component::<Health>(who).current(),
            statuses: self.component::<Statuses>(who),
            condition: self.component::<Condition>(who),
            bloodline: self.component::<Bloodline>(who),
        };
        (sources.sheet(state, who, plan, &mut working), working)
    }

    /// A standing fighter's resistance to an element, in percent.
    pub fn resistance(&self, who: Who, element: Option<NameId>) -> f64 {
        self.component::<Resistances>(who).to(element)
    }

    /// What a standing dragon's damage with an element is multiplied by.
    pub fn element_bonus(&self, who: Who, element: Option<NameId>) -> f64 {
        self.component::<Bloodline>(who).bonus(element)
    }

    /// Every fighter, in the order of the roster.
    pub fn views(&self) -> Vec<FighterView> {
        self.plan().roster().map(|who| self.view(who)).collect()
    }

    pub fn view(&self, who: Who) -> FighterView {
        let (state, plan) = (self.state(), self.plan());
        let (seat, blueprint, health) =
            (state.seat(who), state.blueprint(who, plan), self.component::<Health>(who));
        let (stats, timer) = (self.component::<Stats>(who), self.component::<AttackTimer>(who));
        let normal = plan.attacks[blueprint.dragon_attacks.first().copied().unwrap_or(blueprint.basic)].swing;
        let off_field = FighterView {
            who,
            id: seat.id,
            name: plan.fighters[who.index()].name.clone(),
            combatant: blueprint.combatant.clone(),
            presence: seat.presence,
            max_hitpoints: stats.hitpoints,
            next_swing: normal,
            ..FighterView::default()
        };
        if !state.is_standing(who) {
            return off_field;
        }
        let special = timer.special.and_then(|place| blueprint.specials.get(place));
        let special = special.map(|&(special, _)| plan.attacks[special].swing);
        let (condition, stocks) = (self.component::<Condition>(who), self.component::<Stocks>(who));
        let gear = blueprint.gear.iter().enumerate().map(|(place, gear)| {
            let wear = condition.wear(place);
            GearView { name: gear.name, wear, stage: Stage::of(wear, &plan.rulings) }
        });
        let food = blueprint.food.iter().enumerate().map(|(slot, &name)| (name, Good::Food(slot)));
        let supplies = blueprint.stocks.iter().map(|&(name, _)| (name, Good::Supply(name)));
        let stock = |(name, good)| StockView {
            name,
            is_food: matches!(good, Good::Food(_)),
            left: stocks.left(good, blueprint),
        };
        FighterView {
            hitpoints: health.current(),
            barrier: health.barrier,
            max_barrier: health.max_barrier,
            target: seat.target.filter(|&target| state.is_standing(target)),
            windup: (timer.is_running() && !timer.is_paused()).then_some((timer.since, timer.due)),
            next_swing: special
                .map_or(normal, |special| Swing { element: special.element.or(normal.element), ..special }),
            statuses: self.component::<Statuses>(who).views(plan),
            gear: gear.collect(),
            stocks: food.chain(supplies).map(stock).collect(),
            inactive_perks: self
                .component::<Perks>(who)
                .inactive
                .iter()
                .map(|&place| blueprint.perks[place].name)
                .collect(),
            reflect_ready: stats.modifiers.reflects().then(|| self.component::<ReflectCooldown>(who).0),
            next_regeneration: self.component::<RegenerationTimer>(who).0,
            next_summon: self.component::<SummonTimer>(who).0,
            ..off_field
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::load_fight;
    use crate::sim::stats::Stats;

    #[test]
    fn the_sheet_that_swings_use_keeps_up_with_wear() {
        let mut scenario = load_fight(&["saber_adept", "trooper"]).unwrap().value;
        for change in ["Saber Adept.hitpoints=100000", "Trooper.hitpoints=100000", "time_limit=100000"] {
            scenario.set(change).unwrap();
        }
        let mut fight = Fight::new(Arc::new(Plan::new(&scenario).unwrap()), 0, 0, Detail::Totals);
        let mut sheets = Vec::new();
        while fight.outcome().is_none() {
            fight.step();
            for who in [Who(0), Who(1)].into_iter().filter(|&who| fight.state().is_standing(who)) {
                let (fresh, _) = fight.sheet(who);
                assert_eq!(**fight.component::<Stats>(who), fresh, "at {}", fight.now());
                if !sheets.contains(&fresh) {
                    sheets.push(fresh);
                }
            }
        }
        assert!(sheets.len() > 10, "little wore out");
    }
}
