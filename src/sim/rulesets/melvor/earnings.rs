//! Experience, slayer coins and the signet.

use bevy_ecs::prelude::*;

use crate::content::model::{Per, Role};
use crate::rules::dice::Dice;
use crate::rules::melvor::Style;
use crate::rules::melvor::rewards::{signet_chance, slayer_coins};
use crate::rules::rule_set::Rules;
use crate::sim::attack::Strikes;
use crate::sim::defence::WornBySummons;
use crate::sim::engine::{Fights, SharedPlan, column};
use crate::sim::fighter::Stats;
use crate::sim::plan::{Blueprint, LootRow, Plan};
use crate::sim::roster::{Deaths, Spoils};

/// A player's style. Nobody else has one.
#[inline]
pub fn style_of(blueprint: &Blueprint) -> Option<Style> {
    if let Rules::MelvorPlayer(player) = &blueprint.combatant.rules { Some(player.style) } else { None }
}

pub fn anyone_is_a_slayer(plan: &Plan) -> bool {
    plan.blueprints.iter().any(|blueprint| blueprint.combatant.slayer_task || blueprint.in_slayer_area)
}

/// The prayer points that a fighter pays for each of its own turns, before modifiers.
fn prayer_cost(blueprint: &Blueprint, inactive: &[usize]) -> i64 {
    let prayers = blueprint.active_perks(inactive).filter(|perk| perk.role == Role::Prayer);
    prayers
        .flat_map(|prayer| &prayer.upkeep)
        .filter(|cost| cost.per == Per::Turn)
        .map(|cost| cost.amount)
        .sum()
}

/// A player earns by the final damage of its own hits, so overkill earns nothing.
pub fn earn_for_hits(
    mut fights: ResMut<Fights>,
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    stats: Query<&Stats>,
) {
    let (fights, plan, stats): (_, &Plan, _) = (&mut *fights, &plan, column(&stats));
    let multiplier = plan.rulings.game_mode.multiplier();
    for strike in strikes.landed() {
        let (fight, who) = (&mut fights[strike.attacker], strike.attacker.who);
        let blueprint = fight.blueprint(who, plan);
        let Some(style) = style_of(blueprint) else { continue };
        let prays = blueprint.has_upkeep && strike.hit_number == 1;
        let cost = if prays { prayer_cost(blueprint, &stats[strike.attacker].inactive) } else { 0 };
        fight.tally_mut(who).experience.earn_for_hit(style, strike.damage, multiplier, cost);
    }
}

pub fn earn_for_barriers(mut fights: ResMut<Fights>, worn: Res<WornBySummons>, plan: Res<SharedPlan>) {
    for &(owner, taken) in &worn.0 {
        if style_of(fights[owner].blueprint(owner.who, &plan)).is_some() {
            fights[owner]
                .tally_mut(owner.who)
                .experience
                .earn_for_barrier(taken, plan.rulings.game_mode.multiplier());
        }
    }
}

pub fn pay_slayers(
    mut fights: ResMut<Fights>,
    (deaths, plan): (Res<Deaths>, Res<SharedPlan>),
    stats: Query<&Stats>,
) {
    let (stats, multiplier) = (column(&stats), plan.rulings.game_mode.multiplier());
    for (death, spoils) in Spoils::of(&deaths, stats, &plan) {
        let (fight, victim) = (&mut fights[death.victim], &stats[death.victim]);
        let own = fight.blueprint(spoils.who, &plan);
        let (on_task, tally) =
            (own.combatant.slayer_task && !victim.marks.in_dungeon, fight.tally_mut(spoils.who));
        tally.experience.earn_for_kill(victim.hitpoints, multiplier, on_task, own.in_slayer_area);
        if on_task {
            let coins = slayer_coins(victim.hitpoints, multiplier, spoils.modifiers.slayer_coins);
            tally.slayer_coins += coins;
            spoils.announce(plan.words.rule_sets.slayer_coins, coins, fight);
        }
    }
}

pub fn roll_for_signets(
    mut fights: ResMut<Fights>,
    (deaths, plan): (Res<Deaths>, Res<SharedPlan>),
    stats: Query<&Stats>,
) {
    let (stats, names) = (column(&stats), &plan.words.rule_sets);
    for (death, spoils) in Spoils::of(&deaths, stats, &plan) {
        let fight = &mut fights[death.victim];
        if let Some(level) = stats[death.victim].combat_level
            && spoils.drops(fight).is_some()
            && style_of(fight.blueprint(spoils.who, &plan)).is_some()
            && fight.quiet_dice(spoils.from).chance("signet", signet_chance(level))
        {
            let name =
                if spoils.modifiers.finds_signet >= 1.0 { names.signet_half } else { names.signet_finder };
            spoils.take(&LootRow { name, count: (1, 1), weight: 1.0 }, false, fight);
        }
    }
}
