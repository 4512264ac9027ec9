//! What runs out: food, ammunition, runes and prayer points, and paying with them.

use bevy_ecs::prelude::*;

use super::DerivedStats;
use crate::content::model::Per;
use crate::rules::dice::Dice;
use crate::rules::modifiers::{Modifiers, preservation};
use crate::sim::engine::{FightState, Mechanic, Pending};
use crate::sim::log::{Entry, EventKind};
use crate::sim::plan::{Blueprint, CostPlan, NameId, Plan, StockId, SupplyKind, Who};

/// What is left of each stock that is no longer as the file gives it.
#[derive(Component, Debug, Default)]
pub struct Stocks(Vec<(StockId, i64)>);

impl Mechanic for Stocks {
    const OUTLASTS_DEATH: bool = true;

    fn reset(&mut self, _: &Blueprint) {
        self.0.clear();
    }

    fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        self.0.retain(|(stock, _)| stock.at_start(before) == stock.at_start(after));
    }
}

impl Stocks {
    /// `None` is unlimited.
    pub fn left(&self, stock: StockId, blueprint: &Blueprint) -> Option<i64> {
        self.0
            .iter()
            .find(|&&(own, _)| own == stock)
            .map(|&(_, left)| left)
            .or_else(|| stock.at_start(blueprint))
    }

    pub fn set(&mut self, stock: StockId, left: i64) {
        self.0.retain(|&(own, _)| own != stock);
        self.0.push((stock, left));
    }

    /// Takes up to `amount`, and returns what there was to take.
    pub fn use_up(
        &mut self,
        stock: StockId,
        amount: i64,
        blueprint: &Blueprint,
        fight: &mut FightState,
        who: Who,
    ) -> i64 {
        let Some(left) = self.left(stock, blueprint) else { return amount };
        self.set(stock, (left - amount).max(0));
        if (1..=amount).contains(&left) {
            let name = match stock {
                StockId::Food(slot) => blueprint.food[slot],
                StockId::Supply(name) => name,
            };
            fight.log(|| EventKind::RanOut { who, name });
        }
        amount.min(left)
    }

    /// The first supply of which there is too little for these costs.
    pub fn lacks<'a>(
        &self,
        costs: impl IntoIterator<Item = &'a CostPlan>,
        blueprint: &Blueprint,
        modifiers: &Modifiers,
    ) -> Option<NameId> {
        let is_short = |cost: &&CostPlan| {
            self.left(StockId::Supply(cost.supply), blueprint)
                .is_some_and(|left| left < cost.amount_for(blueprint, modifiers))
        };
        costs.into_iter().find(is_short).map(|cost| cost.supply)
    }

    /// Pays costs that are due together. One preservation roll covers all the runes among them.
    pub fn pay<'a>(
        &mut self,
        costs: impl IntoIterator<Item = &'a CostPlan>,
        modifiers: &Modifiers,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let blueprint = fight.blueprint(who, plan);
        let mut keeps_runes = None;
        for cost in costs {
            let mut preserves = |chance| fight.quiet_dice(who).chance("preserve", preservation(chance));
            let is_free = match cost.kind {
                SupplyKind::PrayerPoints => preserves(modifiers.prayer_preservation),
                SupplyKind::Ammunition => preserves(modifiers.ammunition_preservation),
                SupplyKind::Runes => {
                    *keeps_runes.get_or_insert_with(|| preserves(modifiers.rune_preservation))
                }
            };
            if !is_free {
                let spent = self.use_up(
                    StockId::Supply(cost.supply),
                    cost.amount_for(blueprint, modifiers),
                    blueprint,
                    fight,
                    who,
                );
                fight.tally_mut(who).enter(Entry::Spent(cost.supply), spent);
            }
        }
        if blueprint.has_upkeep
            && self
                .lacks(blueprint.perks.iter().flat_map(|perk| &perk.upkeep), blueprint, modifiers)
                .is_some()
        {
            pending.mark_stale(fight, who);
        }
    }

    /// Pays what is due to keep up the perks that count.
    pub fn pay_upkeep(
        &mut self,
        due: &[Per],
        stats: &DerivedStats,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        for perk in fight.blueprint(who, plan).active_perks(&stats.inactive) {
            let mut costs = perk.upkeep.iter().filter(|cost| due.contains(&cost.per)).peekable();
            if costs.peek().is_some() {
                self.pay(costs, &stats.modifiers, fight, who, plan, pending);
            }
        }
    }
}
