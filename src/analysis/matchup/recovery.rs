//! What a fighter has to live on: hitpoints, regeneration and food.

use super::FighterSnapshot;
use crate::rules::modifiers::preservation;
use crate::rules::recovery::Appetite;
use crate::rules::units::{Hitpoints, Millis};

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::analysis) struct Recovery {
    pub max: Hitpoints,
    /// How often it regenerates, and how much.
    pub regeneration: Option<(Millis, Hitpoints)>,
    pub food_stock: Option<FoodStock>,
}

impl Recovery {
    pub fn of(fighter: &FighterSnapshot) -> Self {
        let sheet = &fighter.sheet;
        let regeneration = fighter
            .blueprint
            .regenerates(sheet)
            .filter(|&(heals, _)| heals > 0)
            .map(|(heals, every)| (every, heals));
        Self { max: sheet.hitpoints, regeneration, food_stock: FoodStock::of(fighter) }
    }

    pub fn has_food_after(&self, eaten: i64) -> bool {
        self.food_stock.as_ref().is_some_and(|food_stock| !food_stock.is_empty_after(eaten))
    }

    /// What regeneration can heal after `since`, up to and including `until`.
    pub fn regenerated(&self, since: Millis, until: Millis) -> Hitpoints {
        self.regeneration
            .map_or(0, |(every, heals)| heals.saturating_mul(until.0 / every.0 - since.0 / every.0))
    }
}

/// The food of a fighter who auto-eats. How far it has got is one number: the pieces that have left its stock.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::analysis) struct FoodStock {
    /// It eats at or below this, and a whole meal takes it above.
    pub hungry_at: Hitpoints,
    /// The chance that a meal uses no food.
    pub preservation: f64,
    appetite: Appetite,
    max: Hitpoints,
    stacks: Vec<FoodStack>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct FoodStack {
    each: Hitpoints,
    /// `None` is unlimited.
    count: Option<i64>,
}

/// Where a meal leaves its eater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::analysis) struct Meal {
    pub hitpoints: Hitpoints,
    pub eaten: i64,
    pub pieces: i64,
}

impl FoodStock {
    fn of(fighter: &FighterSnapshot) -> Option<Self> {
        let (blueprint, sheet, max) = (fighter.blueprint, &fighter.sheet, fighter.sheet.hitpoints);
        let appetite = blueprint.appetite(sheet)?;
        let stocked = blueprint.combatant.food.iter().enumerate().filter(|(_, food)| food.count != Some(0));
        let stacks = stocked.map(|(slot, food)| FoodStack {
            each: appetite.heal_per_piece(blueprint.food_healing(slot, sheet)),
            count: food.count,
        });
        let food_stock = Self {
            hungry_at: appetite
                .eats_at(max, &fighter.plan.rulings)
                .min(appetite.limit.of(max).ceil() as i64 - 1),
            preservation: preservation(sheet.modifiers.food_preservation).0.max(0.0) / 100.0,
            appetite,
            max,
            stacks: stacks.filter(|stack| stack.each > 0).collect(),
        };
        (food_stock.hungry_at > 0 && !food_stock.stacks.is_empty()).then_some(food_stock)
    }

    /// Its pieces in all, unless they are unlimited.
    pub fn stock(&self) -> Option<i64> {
        self.stacks.iter().map(|stack| stack.count).sum()
    }

    /// The number of its kinds of food.
    pub fn foods(&self) -> usize {
        self.stacks.len()
    }

    pub fn is_empty_after(&self, eaten: i64) -> bool {
        self.stock().is_some_and(|stock| eaten >= stock)
    }

    /// Whether what it has eaten so far can matter to a later meal.
    pub fn keeps_count(&self) -> bool {
        self.stacks[0].count.is_some()
    }

    /// Eats from each stack in turn until it is at its limit, and preserves nothing.
    pub fn meal(&self, hitpoints: Hitpoints, eaten: i64) -> Meal {
        let (mut meal, mut end) = (Meal { hitpoints, eaten, pieces: 0 }, 0);
        for stack in &self.stacks {
            let mut pieces = self.appetite.pieces_wanted(meal.hitpoints, self.max, stack.each);
            if let Some(count) = stack.count {
                end += count;
                pieces = pieces.min((end - meal.eaten).max(0));
                meal.eaten += pieces;
            }
            meal.pieces += pieces;
            meal.hitpoints = (meal.hitpoints + pieces * stack.each).min(self.max);
        }
        meal
    }

    /// The least that a piece of a stack restores on average, given that what passes the maximum is wasted.
    fn worth(&self, each: Hitpoints) -> f64 {
        let limit = self.appetite.limit.of(self.max).ceil() as i64;
        let waste = (limit - 1 + each - self.max).max(0) as f64;
        let fewest = self.appetite.pieces_wanted(self.hungry_at, self.max, each).max(1) as f64;
        let smallest_meal = (self.max - self.hungry_at) as f64 / fewest;
        smallest_meal.min(each as f64 - waste / (fewest + 1.0))
    }

    /// The least that one fighter's food restores before a meal can fall short, in whichever of these variants
    /// each meal is eaten.
    pub fn restores(variants: &[&Self]) -> f64 {
        let restores = |(place, stack): (usize, &FoodStack)| {
            let worth = variants
                .iter()
                .map(|variant| variant.worth(variant.stacks[place].each))
                .fold(f64::INFINITY, f64::min);
            // A later stack may be begun in the middle of a meal, with a piece that is nearly all wasted.
            stack.count.map_or(f64::INFINITY, |count| (count - i64::from(place > 0)) as f64 * worth)
        };
        variants.first().map_or(0.0, |variant| variant.stacks.iter().enumerate().map(restores).sum())
    }

    /// Stops counting the first stack if it is sure to outlast this much damage.
    pub fn simplify_for(&mut self, damage: f64) {
        let first = self.stacks[0];
        if first.count.is_some_and(|count| count as f64 * self.worth(first.each) > damage) {
            self.stacks[0].count = None;
        }
    }
}
