//! Picking an action: a special when the timer starts, and one of several attack options as it strikes.

use super::Resolver;
use crate::content::model::Recipient;
use crate::rules::dice::Dice;
use crate::sim::engine::{FightState, FighterRef};
use crate::sim::fighter::{DerivedStats, Stats, Statuses, Stocks};
use crate::sim::plan::{ActionId, ActionPlan, EffectPlan, Plan, Who};

/// Whether an action stands aside because one of its statuses is still active.
fn is_redundant(
    action: &ActionPlan,
    who: Who,
    target: Option<Who>,
    statuses: &[Statuses],
    fight: &FightState,
    plan: &Plan,
) -> bool {
    let triggers = [action.on_hit, action.before_hit].into_iter().flatten();
    action.unless_active
        && triggers.flat_map(|trigger| &plan.triggers[trigger].effects).any(|application| {
            let bearer = if application.on == Recipient::Owner { Some(who) } else { target };
            matches!((&application.effect, bearer), (EffectPlan::Status(id), Some(bearer))
                if statuses[fight.fighter_ref(bearer)].has(plan.statuses[*id].name))
        })
}

/// One roll against the cumulative chances. What they leave of 100 is the normal attack.
pub fn pick_special(
    fighter: FighterRef,
    stats: &DerivedStats,
    (stocks, statuses): (&[Stocks], &[Statuses]),
    fight: &mut FightState,
    plan: &Plan,
) -> Option<u32> {
    let (who, blueprint) = (fighter.who, fight.blueprint(fighter.who, plan));
    let place = stats.special_chances.pick(&mut fight.quiet_dice(who))?;
    let special = &plan.actions[blueprint.specials[place].0];
    let can_use = stocks[fighter].lacks(&special.costs, blueprint, &stats.modifiers).is_none()
        && !is_redundant(special, who, fight.fighter(who).target, statuses, fight, plan);
    can_use.then_some(place as u32)
}

/// One of a fighter's attack options. Under a special, which borrows its damage, it is never a power.
pub fn pick_option(
    fighters @ [attacker, target]: [FighterRef; 2],
    under_special: bool,
    (stats, statuses): (&[Stats], &[Statuses]),
    resolver: &mut Resolver,
    fight: &mut FightState,
    plan: &Plan,
) -> Option<ActionId> {
    let (who, blueprint) = (attacker.who, fight.blueprint(attacker.who, plan));
    let is_open = |&id: &ActionId| {
        let option = &plan.actions[id];
        !option.is_power
            || !under_special && !is_redundant(option, who, Some(target.who), statuses, fight, plan)
    };
    let open = blueprint.attack_options.iter().copied().filter(is_open);
    if blueprint.picks_best {
        // Reversed, so that the first listed wins a tie.
        return open.rev().max_by_key(|&id| {
            let resolved = resolver.resolve(id.into(), fighters, stats, fight, plan);
            resolver.known[resolved].promise(&plan.rulings)
        });
    }
    // The stream is copied out and back, because the weights look at the fight while they are drawn.
    let mut stream = fight.fighter(who).stream.clone();
    let weights = open.clone().map(|id| plan.actions[id].weight);
    let picked = stream
        .dice(())
        .pick("attack", weights.clone(), weights.sum())
        .and_then(|place| open.clone().nth(place));
    fight.fighter_mut(who).stream = stream;
    picked
}
