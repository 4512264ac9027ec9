//! A snapshot of a fighter, for whoever draws or inspects it.

use std::sync::Arc;

use super::Fight;
use crate::content::model::{Combatant, FighterId};
use crate::rules::mud::Stage;
use crate::rules::units::{Hitpoints, Millis};
use crate::sim::attack::{AttackTimer, SummonTimer};
use crate::sim::defence::{ReflectCooldown, RegenerationTimer, Shield};
use crate::sim::engine::Presence;
use crate::sim::fighter::{Health, Perks, Stats, StatusView, Statuses, Stocks};
use crate::sim::plan::{ChosenAction, NameId, StockId, Swing, Who};
use crate::sim::rulesets::mud::EquipmentCondition;

/// A fighter as it stands. Times are on the fight's clock.
#[derive(Clone, Debug, Default)]
pub struct FighterView {
    pub who: Who,
    pub id: FighterId,
    pub name: Arc<str>,
    /// Its file, with the edits so far. A `Set` edit makes it another `Arc`.
    pub combatant: Arc<Combatant>,
    pub presence: Presence,
    pub hitpoints: Hitpoints,
    pub max_hitpoints: Hitpoints,
    pub barrier: Hitpoints,
    pub max_barrier: Hitpoints,
    pub target: Option<Who>,
    /// When its attack timer started and when it fires, if it is running.
    pub windup: Option<(Millis, Millis)>,
    /// The attack that it is winding up. A dragon picks among its own only as it strikes.
    pub next_swing: Swing,
    pub statuses: Vec<StatusView>,
    /// Its MUD weapon, if it has one, and then its armour.
    pub gear: Vec<GearView>,
    /// Its food, and then the supplies of which its file gives a stock.
    pub stocks: Vec<StockView>,
    /// Perks that do not count now.
    pub inactive_perks: Vec<NameId>,
    /// When it can reflect, if it reflects at all.
    pub reflect_ready: Option<Millis>,
    pub next_regeneration: Option<Millis>,
    pub next_summon: Option<Millis>,
}

/// A weapon or a piece of armour.
#[derive(Clone, Copy, Debug)]
pub struct GearView {
    pub name: NameId,
    pub wear: i64,
    pub stage: Stage,
}

/// A food or supply.
#[derive(Clone, Copy, Debug)]
pub struct StockView {
    pub name: NameId,
    pub is_food: bool,
    /// `None` is unlimited.
    pub left: Option<i64>,
}

impl Fight {
    /// Every fighter, in the order of the roster.
    pub fn views(&self) -> Vec<FighterView> {
        self.plan().roster().map(|who| self.view(who)).collect()
    }

    pub fn view(&self, who: Who) -> FighterView {
        let (state, plan) = (self.state(), self.plan());
        let (own, blueprint, health) =
            (state.fighter(who), state.blueprint(who, plan), self.component::<Health>(who));
        let (stats, timer) = (self.component::<Stats>(who), self.component::<AttackTimer>(who));
        let normal = blueprint.attack_options.first().copied().unwrap_or(blueprint.normal_attack);
        let off_field = FighterView {
            who,
            id: own.id,
            name: plan.fighters[who.index()].name.clone(),
            combatant: blueprint.combatant.clone(),
            presence: own.presence(),
            max_hitpoints: stats.hitpoints,
            next_swing: plan.actions[normal].swing,
            ..FighterView::default()
        };
        if !state.is_standing(who) {
            return off_field;
        }
        let next = ChosenAction { own: timer.special(blueprint).unwrap_or(normal), normal };
        let (shield, stocks) = (self.sparse::<Shield>(who), self.component::<Stocks>(who));
        let gear = blueprint.gear.iter().enumerate().map(|(place, gear)| {
            let wear = self.sparse::<EquipmentCondition>(who).map_or(0, |condition| condition.wear(place));
            GearView { name: gear.name, wear, stage: Stage::of(wear, &plan.rulings) }
        });
        let food = blueprint.food.iter().enumerate().map(|(slot, &name)| (name, StockId::Food(slot)));
        let supplies = blueprint.stocks.iter().map(|&(name, _)| (name, StockId::Supply(name)));
        let stock = |(name, stock)| StockView {
            name,
            is_food: matches!(stock, StockId::Food(_)),
            left: stocks.left(stock, blueprint),
        };
        FighterView {
            hitpoints: health.current(),
            barrier: shield.map_or(0, |shield| shield.left),
            max_barrier: shield.map_or(0, |shield| shield.max),
            target: own.target.filter(|&target| state.is_standing(target)),
            windup: (timer.is_running() && !timer.is_paused()).then_some((timer.since, timer.due)),
            next_swing: Swing { attack_type: plan.actions[next.own].swing.attack_type, ..plan.swing(next) },
            statuses: self.component::<Statuses>(who).views(plan),
            gear: gear.collect(),
            stocks: food.chain(supplies).map(stock).collect(),
            inactive_perks: self
                .component::<Perks>(who)
                .inactive
                .iter()
                .map(|&place| blueprint.perks[place].name)
                .collect(),
            reflect_ready: self
                .sparse::<ReflectCooldown>(who)
                .filter(|_| stats.modifiers.reflects())
                .map(|it| it.0),
            next_regeneration: self.sparse::<RegenerationTimer>(who).and_then(|timer| timer.due),
            next_summon: self.sparse::<SummonTimer>(who).and_then(|timer| timer.0),
            ..off_field
        }
    }
}
