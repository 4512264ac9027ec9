//! Picking an attack: a special when the timer starts, and one of a dragon's own as it strikes.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::mitigation::Resistances;
use super::perks::Perks;
use super::plan::{Attack, AttackId, Deed, Plan};
use super::state::{Actor, FightState};
use super::stats::Stats;
use super::statuses::Statuses;
use super::stocks::Stocks;
use super::twilight::Bloodline;
use super::{NameId, Who};
use crate::content::model::Recipient;
use crate::rules::dice::Dice;
use crate::rules::dragon::AttackChoice;
use crate::rules::sheet::Sheet;

/// What a fighter can see of itself and its target.
#[derive(SystemParam)]
pub(super) struct Onlooker<'w, 's> {
    statuses: Query<'w, 's, &'static Statuses>,
    dragons: Query<'w, 's, (&'static Stats, &'static Bloodline)>,
    resistances: Query<'w, 's, &'static Resistances>,
}

/// What decides which specials a fighter has to pick from.
#[derive(SystemParam)]
pub(super) struct Chooser<'w, 's> {
    means: Query<'w, 's, (&'static Perks, &'static Stocks)>,
    onlooker: Onlooker<'w, 's>,
}

impl Onlooker<'_, '_> {
    /// The turns that `bearer` has left of the status called `name`.
    pub fn turns_left(&self, name: NameId, bearer: Who, fight: &FightState, plan: &Plan) -> u32 {
        self.statuses.get(fight.seat(bearer).entity).map_or(0, |statuses| statuses.turns_left(name, plan))
    }

    /// Whether an attack stands aside because one of its statuses is still active.
    fn is_redundant(
        &self,
        attack: &Attack,
        who: Who,
        target: Option<Who>,
        fight: &FightState,
        plan: &Plan,
    ) -> bool {
        let reactions = [attack.on_hit, attack.before_hit].into_iter().flatten();
        attack.unless_active
            && reactions.flat_map(|reaction| &plan.reactions[reaction].actions).any(|action| {
                let bearer = if action.on == Recipient::Owner { Some(who) } else { target };
                let statuses = bearer.and_then(|bearer| self.statuses.get(fight.seat(bearer).entity).ok());
                matches!((&action.deed, statuses), (Deed::Status(id), Some(statuses)) if statuses.has(plan.statuses[*id].name, plan))
            })
    }
}

/// One roll against the cumulative chances. What they leave of 100 is the normal attack.
#[inline]
pub(super) fn special(
    actor: Actor,
    sheet: &Sheet,
    fight: &mut FightState,
    plan: &Plan,
    chooser: &Chooser,
) -> Result<Option<usize>> {
    let blueprint = fight.blueprint(actor.who, plan);
    if blueprint.specials.is_empty() {
        return Ok(None);
    }
    let (perks, stocks) = chooser.means.get(actor.entity)?;
    let chances = blueprint.specials.iter().map(|&(special, perk)| {
        if perks.inactive.contains(&perk) { 0.0 } else { plan.attacks[special].weight }
    });
    let total = sheet.specials_total(chances.clone().sum(), &plan.rulings);
    let picked = fight.quiet_dice(actor.who).pick("special", chances, total);
    Ok(picked.filter(|&place| {
        let attack = &plan.attacks[blueprint.specials[place].0];
        stocks.lacks(&attack.prices, blueprint, &sheet.modifiers).is_none()
            && !chooser.onlooker.is_redundant(attack, actor.who, fight.seat(actor.who).target, fight, plan)
    }))
}

/// The fighter's normal attack. Under a special, which borrows its damage, it is never a Twilight power.
#[inline]
pub(super) fn normal_attack(
    actor: Actor,
    target: Who,
    under_special: bool,
    fight: &mut FightState,
    plan: &Plan,
    onlooker: &Onlooker,
) -> Result<AttackId> {
    let blueprint = fight.blueprint(actor.who, plan);
    if blueprint.dragon_attacks.is_empty() {
        return Ok(blueprint.basic);
    }
    Ok(dragon_attack(actor, target, under_special, fight, plan, onlooker)?.unwrap_or(blueprint.basic))
}

fn dragon_attack(
    actor: Actor,
    target: Who,
    under_special: bool,
    fight: &mut FightState,
    plan: &Plan,
    onlooker: &Onlooker,
) -> Result<Option<AttackId>> {
    let blueprint = fight.blueprint(actor.who, plan);
    let is_open = |&id: &AttackId| {
        let attack = &plan.attacks[id];
        attack.kind.deals_damage()
            || !under_special && !onlooker.is_redundant(attack, actor.who, Some(target), fight, plan)
    };
    let open = blueprint.dragon_attacks.iter().copied().filter(is_open);
    let choice =
        blueprint.dragon().and_then(|dragon| dragon.attack_choice).unwrap_or(plan.rulings.attack_choice);
    if choice == AttackChoice::Best {
        let (stats, bloodline) = onlooker.dragons.get(actor.entity)?;
        let resistances = onlooker.resistances.get(fight.seat(target).entity)?;
        let harm = |&id: &AttackId| {
            let element = plan.attacks[id].swing.element;
            plan.attacks[id].promise(stats, bloodline.bonus(element), resistances.to(element), &plan.rulings)
        };
        // Reversed, so that the first listed wins a tie.
        return Ok(open.rev().max_by_key(harm));
    }
    // The stream is copied out and back, because the weights look at the fight while they are drawn.
    let mut stream = fight.seat(actor.who).stream.clone();
    let weights = open.clone().map(|id| plan.attacks[id].weight);
    let picked = stream
        .dice(())
        .pick("attack", weights.clone(), weights.sum())
        .and_then(|place| open.clone().nth(place));
    fight.seat_mut(actor.who).stream = stream;
    Ok(picked)
}
