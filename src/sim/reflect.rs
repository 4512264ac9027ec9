//! Returning damage to an attacker. It cannot kill, and does not lessen the hit.

use bevy_ecs::prelude::*;

use super::Cause;
use super::pending::Pending;
use super::state::{Draft, Fights, SharedPlan};
use super::stats::Stats;
use super::strike::Strikes;
use super::wounds::Wound;
use crate::rules::melvor::Reading;
use crate::rules::mitigation::reflected;
use crate::rules::units::Millis;

/// The time at which a fighter can reflect again.
#[derive(Component, Debug, Default)]
pub(super) struct ReflectCooldown(pub Millis);

pub(super) fn reflect_damage(
    mut fights: ResMut<Fights>,
    mut pending: ResMut<Pending>,
    (strikes, plan): (Res<Strikes>, Res<SharedPlan>),
    stats: Query<&Stats>,
    mut cooldowns: Query<&mut ReflectCooldown>,
) -> Result {
    for strike in strikes.landed().filter(|strike| strike.target_reflects) {
        let (fight, reflector) = (&mut fights[strike.target], strike.target.who);
        let mut cooldown = cooldowns.get_mut(strike.target.entity)?;
        let is_ready = match plan.rulings.reading {
            Reading::Wiki => cooldown.0 <= fight.now(),
            Reading::Game => strike.is_first_to_land,
        };
        if !is_ready {
            continue;
        }
        let (own, attacker) = (stats.get(strike.target.entity)?, stats.get(strike.attacker.entity)?);
        let mut working = Draft::default();
        let amount =
            reflected(strike.dealt, own, attacker, &plan.rulings, &mut fight.dice(reflector, &mut working));
        if amount > 0 {
            let reflect = fight.blueprint(reflector, &plan).combatant.reflect.clone().unwrap_or_default();
            cooldown.0 = fight.now() + reflect.cooldown.millis();
            pending.wounds.push(Wound::plain(
                reflector,
                strike.attacker,
                amount,
                Cause::Reflect,
                plan.words.reflect,
                working,
            ));
        }
    }
    Ok(())
}
