//! Food: auto-eat straight after each instance of damage, and eating by hand.

use bevy_ecs::prelude::*;

use super::health::Health;
use super::pending::Pending;
use super::plan::{Blueprint, Plan};
use super::state::{Actor, FightState, Fights};
use super::stats::Stats;
use super::stocks::{Good, Stocks};
use super::wounds::{Aftermath, Wound};
use super::{EventKind, Who};
use crate::rules::dice::Dice;
use crate::rules::modifiers::preservation;
use crate::rules::recovery::{Appetite, food_healing};
use crate::rules::rulings::Rulings;
use crate::rules::sheet::Sheet;
use crate::rules::units::Hitpoints;

/// A fighter's auto-eat threshold, limit and efficiency, with its modifiers.
#[derive(Component, Debug, Default)]
pub(super) struct AutoEat(Option<Appetite>);

impl AutoEat {
    pub fn of(blueprint: &Blueprint, sheet: &Sheet) -> Self {
        Self(blueprint.combatant.auto_eat.as_ref().map(|auto_eat| auto_eat.appetite().with(&sheet.modifiers)))
    }

    /// The most hitpoints at which it eats. 0 is never.
    pub fn eats_at(&self, sheet: &Sheet, rulings: &Rulings) -> Hitpoints {
        self.0.map_or(0, |appetite| appetite.eats_at(sheet.hitpoints, rulings))
    }
}

/// Those whom a wound has left at or below their threshold.
#[derive(Resource, Default)]
pub(super) struct Hungry {
    pub eaters: Vec<Actor>,
    /// Their further wounds of this beat. Each lands after the meal before it.
    pub held_back: Vec<Wound>,
}

pub(super) fn auto_eat(
    mut fights: ResMut<Fights>,
    mut aftermath: Aftermath,
    hungry: ResMut<Hungry>,
    mut eaters: Query<(&mut Health, &mut Stocks, &AutoEat, &Stats)>,
) -> Result {
    let Hungry { eaters: first_meals, held_back } = hungry.into_inner();
    let later = held_back.drain(..).map(|wound| (wound.target, Some(wound)));
    for (actor, wound) in first_meals.drain(..).map(|actor| (actor, None)).chain(later) {
        let fight = &mut fights[actor];
        let (mut health, mut stocks, auto_eat, stats) = eaters.get_mut(actor.entity)?;
        health.awaits_meal = false;
        let wants_to_eat = wound.is_none_or(|wound| aftermath.land(wound, &mut health, fight));
        if let Some(appetite) = auto_eat.0.filter(|_| wants_to_eat) {
            let mut diner = Diner { who: actor.who, health: &mut health, stocks: &mut stocks, sheet: stats };
            diner.eat_to_limit(appetite, fight, &aftermath.plan, &mut aftermath.pending);
        }
    }
    Ok(())
}

/// A fighter about to eat.
pub(super) struct Diner<'a> {
    pub who: Who,
    pub health: &'a mut Health,
    pub stocks: &'a mut Stocks,
    pub sheet: &'a Sheet,
}

impl Diner<'_> {
    /// Eats from each stack in turn, as stock allows, until it is at its limit.
    fn eat_to_limit(
        &mut self,
        appetite: Appetite,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let blueprint = fight.blueprint(self.who, plan);
        for slot in 0..blueprint.food.len() {
            let each = appetite.heal_per_piece(self.healing(slot, blueprint));
            let wanted = appetite.pieces_wanted(self.health.current(), self.health.max, each);
            let pieces =
                self.stocks.left(Good::Food(slot), blueprint).map_or(wanted, |left| left.min(wanted));
            if pieces > 0 {
                self.eat(slot, pieces, each, fight, plan, pending);
            }
        }
    }

    /// Eats one piece at its full worth, and says whether it did. At full hitpoints it does not.
    pub fn eat_by_hand(&mut self, fight: &mut FightState, plan: &Plan, pending: &mut Pending) -> bool {
        let blueprint = fight.blueprint(self.who, plan);
        let stocked =
            (0..blueprint.food.len()).find(|&slot| self.stocks.left(Good::Food(slot), blueprint) != Some(0));
        let Some(slot) = stocked.filter(|_| !self.health.is_full()) else { return false };
        self.eat(slot, 1, self.healing(slot, blueprint), fight, plan, pending);
        true
    }

    fn healing(&self, slot: usize, blueprint: &Blueprint) -> Hitpoints {
        food_healing(blueprint.combatant.food[slot].heals * self.sheet.scale as f64, &self.sheet.modifiers)
    }

    fn eat(
        &mut self,
        slot: usize,
        pieces: i64,
        each: Hitpoints,
        fight: &mut FightState,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        let (who, blueprint) = (self.who, fight.blueprint(self.who, plan));
        let food = blueprint.food[slot];
        let preserved =
            fight.quiet_dice(who).chance("preserve", preservation(self.sheet.modifiers.food_preservation));
        let amount = self.health.gain(pieces * each, fight, who, pending);
        fight.log(|| EventKind::Eat {
            who,
            food,
            pieces,
            preserved,
            amount,
            hitpoints: self.health.current(),
        });
        if !preserved {
            fight.tally_mut(who).food_eaten += pieces;
            self.stocks.use_up(Good::Food(slot), pieces, blueprint, fight, who);
            if (0..blueprint.food.len()).all(|slot| self.stocks.left(Good::Food(slot), blueprint) == Some(0))
            {
                let now = fight.now();
                fight.tally_mut(who).out_of_food.get_or_insert(now);
            }
        }
    }
}
