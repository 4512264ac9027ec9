//! The damage of each strike that has landed, and what a saber's move adds to it.

use bevy_ecs::prelude::*;

use super::column::column;
use super::health::Health;
use super::mitigation::Resistances;
use super::plan::Plan;
use super::state::{Draft, Fights, SharedPlan, with_dice};
use super::stats::Stats;
use super::strike::{Strike, Strikes};
use super::twilight::Bloodline;
use super::wear::Condition;
use super::{Origin, Swing};
use crate::rules::damage::{Blow, Side};
use crate::rules::mud::SaberMove;
use crate::rules::sheet::Family;

pub(super) fn roll_damage(
    mut fights: ResMut<Fights>,
    mut strikes: ResMut<Strikes>,
    plan: Res<SharedPlan>,
    (stats, healths, resistances): (Query<&Stats>, Query<&Health>, Query<&Resistances>),
    (bloodlines, mut conditions): (Query<&Bloodline>, Query<&mut Condition>),
) -> Result {
    let (fights, Strikes { all, hits }, plan): (_, _, &Plan) = (&mut *fights, &mut *strikes, &plan);
    let (stats, healths, resistances) = (column(&stats), column(&healths), column(&resistances));
    // A flurry adds its further swings to the end, where this loop gets to them too.
    let swung = all.len();
    let mut done = 0;
    while let Some(&place) = hits.get(done) {
        done += 1;
        let strike = &mut all[place];
        let attack = &plan.attacks[strike.attack];
        if attack.damage.is_empty() {
            continue;
        }
        let fight = &mut fights[strike.attacker];
        let (offence, own_health) = (&stats[strike.attacker], &healths[strike.attacker]);
        let (defence, health) = (&stats[strike.target], &healths[strike.target]);
        let element = strike.swing.element;
        let is_dragon = offence.family == Family::Dragon;
        let bonus = if is_dragon { bloodlines.get(strike.attacker.entity)?.bonus(element) } else { 1.0 };
        let attacker = Side { sheet: offence, hitpoints: own_health.current() };
        let blow = Blow {
            attack_type: strike.swing.attack_type,
            resistance: resistances[strike.target].to(element),
            breath: (strike.kind, bonus),
            hit_number: strike.swing.hit_number,
            may_move: place < swung && strike.swing.origin == Origin::Normal,
            dragonbreath: attack.dragonbreath,
            ..Blow::between(attacker, Side { sheet: defence, hitpoints: health.current() }, &plan.rulings)
        };
        strike.roll = with_dice!(fight, strike.attacker.who, &mut strike.working, |dice| blow
            .roll(&attack.damage, dice));
        match strike.roll.saber_move {
            Some(SaberMove::Block { stops }) => {
                conditions.get_mut(strike.attacker.entity)?.saber_block = stops.into()
            }
            Some(SaberMove::Flurry { swings }) => {
                let tally = fight.tally_mut(strike.attacker.who);
                tally.attacks += i64::from(swings) - 1;
                tally.hits += i64::from(swings) - 1;
                let first = Strike { is_first_to_land: false, working: Draft::default(), ..*strike };
                for hit_number in 2..=swings.into() {
                    hits.push(all.len());
                    all.push(Strike { swing: Swing { hit_number, ..first.swing }, ..first });
                }
            }
            _ => {}
        }
    }
    Ok(())
}
