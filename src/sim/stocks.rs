//! What runs out: food, ammunition, runes and prayer points, and paying with them.

use bevy_ecs::prelude::*;

use super::pending::Pending;
use super::perks::Perks;
use super::plan::{Blueprint, Currency, Plan, Price};
use super::state::{FightState, Fights, SharedPlan};
use super::stats::Stats;
use super::strike::{Progress, Strikes};
use super::{Entry, EventKind, NameId, Who};
use crate::content::model::Per;
use crate::rules::dice::Dice;
use crate::rules::melvor::pct;
use crate::rules::modifiers::{Modifiers, preservation};
use crate::rules::units::floor_amount;

/// Something of which a fighter may have a stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Good {
    /// The stack at this place in its `food`.
    Food(usize),
    Supply(NameId),
}

impl Good {
    /// The stock that the file gives. `None` is unlimited.
    fn at_start(self, blueprint: &Blueprint) -> Option<i64> {
        match self {
            Self::Food(slot) => blueprint.combatant.food.get(slot)?.count,
            Self::Supply(name) => {
                blueprint.stocks.iter().find(|&&(own, _)| own == name).map(|&(_, count)| count)
            }
        }
    }
}

/// What is left of each good that is no longer as the file gives it.
#[derive(Component, Debug, Default)]
pub(super) struct Stocks(Vec<(Good, i64)>);

impl Stocks {
    /// `None` is unlimited.
    pub fn left(&self, good: Good, blueprint: &Blueprint) -> Option<i64> {
        self.0
            .iter()
            .find(|&&(own, _)| own == good)
            .map(|&(_, left)| left)
            .or_else(|| good.at_start(blueprint))
    }

    pub fn set(&mut self, good: Good, left: i64) {
        self.0.retain(|&(own, _)| own != good);
        self.0.push((good, left));
    }

    /// Takes on the stocks that an edit of the file has changed.
    pub fn refit(&mut self, before: &Blueprint, after: &Blueprint) {
        self.0.retain(|(good, _)| good.at_start(before) == good.at_start(after));
    }

    /// Takes up to `amount`, and returns what there was to take.
    pub fn use_up(
        &mut self,
        good: Good,
        amount: i64,
        blueprint: &Blueprint,
        fight: &mut FightState,
        who: Who,
    ) -> i64 {
        let Some(left) = self.left(good, blueprint) else { return amount };
        self.set(good, (left - amount).max(0));
        if (1..=amount).contains(&left) {
            let name = match good {
                Good::Food(slot) => blueprint.food[slot],
                Good::Supply(name) => name,
            };
            fight.log(|| EventKind::RanOut { who, name });
        }
        amount.min(left)
    }

    /// The first supply of which there is too little for these prices.
    pub fn lacks<'a>(
        &self,
        prices: impl IntoIterator<Item = &'a Price>,
        blueprint: &Blueprint,
        modifiers: &Modifiers,
    ) -> Option<NameId> {
        let is_short = |price: &&Price| {
            self.left(Good::Supply(price.supply), blueprint)
                .is_some_and(|left| left < cost(price, blueprint, modifiers))
        };
        prices.into_iter().find(is_short).map(|price| price.supply)
    }

    /// Pays prices that are due together. One preservation roll covers all the runes among them.
    pub fn pay<'a>(
        &mut self,
        prices: impl IntoIterator<Item = &'a Price>,
        modifiers: &Modifiers,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let blueprint = fight.blueprint(who, plan);
        let mut keeps_runes = None;
        for price in prices {
            let mut preserves = |chance| fight.quiet_dice(who).chance("preserve", preservation(chance));
            let is_free = match price.currency {
                Currency::PrayerPoints => preserves(modifiers.prayer_preservation),
                Currency::Ammunition => preserves(modifiers.ammunition_preservation),
                Currency::Runes => *keeps_runes.get_or_insert_with(|| preserves(modifiers.rune_preservation)),
            };
            if !is_free {
                let spent = self.use_up(
                    Good::Supply(price.supply),
                    cost(price, blueprint, modifiers),
                    blueprint,
                    fight,
                    who,
                );
                fight.tally_mut(who).enter(Entry::Spent(price.supply), spent);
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
}

/// A price after modifiers and staves. It never falls below 1.
fn cost(price: &Price, blueprint: &Blueprint, modifiers: &Modifiers) -> i64 {
    let amount = match price.currency {
        Currency::PrayerPoints => {
            floor_amount(pct(price.amount as f64 + modifiers.flat_prayer_cost, modifiers.prayer_cost))
        }
        Currency::Ammunition => price.amount,
        Currency::Runes => {
            let provided = blueprint.provided_runes.iter().filter(|&&(rune, _)| rune == price.supply);
            price.amount - provided.map(|(_, count)| count).sum::<i64>()
        }
    };
    amount.max(1)
}

/// A fighter with perks that cost something to keep up.
pub(super) struct Upkeep<'a> {
    pub who: Who,
    pub stocks: &'a mut Stocks,
    pub perks: &'a Perks,
    pub stats: &'a Stats,
}

impl Upkeep<'_> {
    pub fn pay(
        self,
        is_due: impl Fn(Per) -> bool,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        for perk in fight.blueprint(self.who, plan).active_perks(&self.perks.inactive) {
            let mut due = perk.upkeep.iter().filter(|price| is_due(price.per)).peekable();
            if due.peek().is_some() {
                self.stocks.pay(due, &self.stats.modifiers, fight, self.who, plan, pending);
            }
        }
    }
}

/// Pays both sides' prayers and auroras for each hit attempt. One that runs out still counts for this hit.
pub(super) fn pay_for_attempts(
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    mut payers: Query<(&mut Stocks, &Perks, &Stats)>,
) -> Result {
    if !plan.has_upkeep {
        return Ok(());
    }
    for strike in strikes.all.iter().filter(|strike| strike.progress != Progress::Unaimed) {
        let fight = &mut fights[strike.attacker];
        let own: &[Per] =
            if strike.swing.hit_number == 1 { &[Per::Turn, Per::Attack] } else { &[Per::Attack] };
        for (actor, due) in [(strike.attacker, own), (strike.target, &[Per::EnemyAttack])] {
            if fight.blueprint(actor.who, &plan).has_upkeep {
                let (mut stocks, perks, stats) = payers.get_mut(actor.entity)?;
                let upkeep = Upkeep { who: actor.who, stocks: &mut stocks, perks, stats };
                upkeep.pay(|per| due.contains(&per), fight, &plan, &mut pending);
            }
        }
    }
    Ok(())
}
