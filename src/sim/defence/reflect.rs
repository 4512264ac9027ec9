//! Returning damage to an attacker. It cannot kill, and does not lessen the hit.

use bevy_ecs::prelude::*;

use crate::rules::action::{ActionFlags, reflected};
use crate::rules::modifiers::Modifiers;
use crate::rules::rulings::Reading;
use crate::rules::units::Millis;
use crate::sim::attack::{ResolvedActions, Strikes};
use crate::sim::engine::{Fights, Mechanic, Pending, SharedPlan, TraceId, Wound, column};
use crate::sim::fighter::Stats;
use crate::sim::log::Cause;
use crate::sim::plan::{Blueprint, Plan};

/// The time at which a fighter can reflect again.
#[derive(Component, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct ReflectCooldown(pub Millis);

impl Mechanic for ReflectCooldown {
    fn is_had_by(blueprint: &Blueprint, plan: &Plan) -> bool {
        blueprint.may_have(plan, Modifiers::reflects)
    }
}

pub fn reflect_damage(
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    (strikes, known, plan): (Res<Strikes>, Res<ResolvedActions>, Res<SharedPlan>),
    (mut cooldowns, stats): (Query<&mut ReflectCooldown>, Query<&Stats>),
) -> Result {
    let stats = column(&stats);
    for strike in
        strikes.landed().filter(|strike| known[strike.resolved].flags.contains(ActionFlags::IS_REFLECTED))
    {
        let (fight, reflector) = (&mut fights[strike.target], strike.target.who);
        let mut cooldown = cooldowns.get_mut(fight.entity(reflector))?;
        let is_ready = match plan.rulings.reading {
            Reading::Wiki => cooldown.0 <= fight.now(),
            Reading::Game => strike.is_first_to_land,
        };
        if !is_ready {
            continue;
        }
        let (own, attacker, mut trace) = (&stats[strike.target], &stats[strike.attacker], TraceId::default());
        let amount =
            reflected(strike.damage, own, attacker, &plan.rulings, &mut fight.dice(reflector, &mut trace));
        if amount > 0 {
            let reflect = fight.blueprint(reflector, &plan).combatant.reflect.clone().unwrap_or_default();
            cooldown.0 = fight.now() + reflect.cooldown.millis();
            pending.wounds.push(Wound::plain(
                reflector,
                strike.attacker,
                amount,
                Cause::Reflect,
                plan.words.reflect,
                trace,
            ));
        }
    }
    Ok(())
}
