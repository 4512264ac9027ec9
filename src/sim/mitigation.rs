//! Resistances, armour and damage reduction: what is left of each hit becomes a wound.

use bevy_ecs::prelude::*;

use super::column::column;
use super::pending::Pending;
use super::plan::{Blueprint, Plan};
use super::state::{Fights, SharedPlan, with_dice};
use super::stats::Stats;
use super::strike::{Progress, Strikes};
use super::twilight::Bloodline;
use super::wear::Condition;
use super::wounds::{Source, Wound};
use super::{Flair, NameId};
use crate::rules::mitigation::{Mitigated, mitigate};
use crate::rules::units::{Percent, floor_amount};

/// The share of each element that a fighter shrugs off: its file's, plus a dragon's own. Sorted by element.
#[derive(Component, Debug, Default)]
pub(super) struct Resistances(Vec<(NameId, f64)>);

impl Resistances {
    pub fn derive(&mut self, blueprint: &Blueprint, bloodline: &Bloodline, plan: &Plan) {
        self.0.clone_from(&blueprint.resistances);
        if let Some(dragon) = blueprint.dragon() {
            let native = |&element: &NameId| {
                (element, bloodline.lineage.resistance(dragon, &plan.names[element], &plan.rulings))
            };
            self.0
                .extend(plan.words.flight_elements.iter().map(native).filter(|&(_, percent)| percent != 0.0));
        }
        self.0.sort_by_key(|&(element, _)| element);
    }

    /// In percent, at most 100.
    #[inline]
    pub fn to(&self, element: Option<NameId>) -> f64 {
        let first = self.0.partition_point(|&(own, _)| Some(own) < element);
        let matching = self.0[first..].iter().take_while(|&&(own, _)| Some(own) == element);
        matching.fold(0.0, |sum, (_, percent)| sum + percent).min(100.0)
    }
}

pub(super) fn reduce_damage(
    mut fights: ResMut<Fights>,
    (mut strikes, mut pending): (ResMut<Strikes>, ResMut<Pending>),
    plan: Res<SharedPlan>,
    stats: Query<&Stats>,
    mut conditions: Query<&mut Condition>,
) -> Result {
    let (fights, wounds, plan): (_, _, &Plan) = (&mut *fights, &mut pending.wounds, &plan);
    let (stats, Strikes { all, hits }) = (column(&stats), &mut *strikes);
    for &place in &*hits {
        let strike = &mut all[place];
        let fight = &mut fights[strike.attacker];
        let (offence, defence) = (&stats[strike.attacker], &stats[strike.target]);
        let attack = &plan.attacks[strike.attack];
        let harmless = attack.damage.is_empty();
        let mut hit = Mitigated::default();
        if !harmless {
            let block = match defence.protection {
                Some(_) => std::mem::take(&mut conditions.get_mut(strike.target.entity)?.saber_block),
                None => 0,
            };
            hit = with_dice!(fight, strike.attacker.who, &mut strike.working, |dice| {
                mitigate(&strike.roll, offence, defence, block, &plan.rulings, dice)
            });
        }
        if hit.absorbed {
            strike.progress = Progress::Absorbed;
        }
        strike.target_reflects = !harmless && defence.modifiers.reflects();
        fight.tally_mut(strike.target.who).stopped += hit.stopped;
        let flair = Flair {
            critical: strike.roll.critical,
            saber_move: strike.roll.saber_move,
            absorbed: hit.absorbed,
            harmless,
        };
        wounds.push(Wound {
            from: strike.attacker.who,
            target: strike.target,
            amount: hit.damage,
            against_barrier: if harmless {
                0
            } else {
                floor_amount(offence.modifiers.barrier_damage) * offence.scale
            },
            lifesteal: Percent(
                attack.lifesteal.0 + offence.modifiers.lifesteal_with(strike.swing.attack_type).0,
            ),
            source: Source::Attack { swing: strike.swing, flair, strike: Some(place as u32) },
            working: strike.working,
        });
    }
    Ok(())
}
