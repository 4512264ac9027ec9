//! The chances in a scenario that a small sample may never have seen come up.
//!
//! One stalemate in 200 moves a mean length far more than the spread of 100 ordinary fights suggests. No interval
//! can tell that from those fights alone, but the files say that the chance is there.

use crate::content::model::When;
use crate::rules::units::Percent;
use crate::sim::Plan;

/// What was due this many times has come up, in all but a few samples in a million.
const SURELY_SEEN: f64 = 12.0;

/// For each special, trigger and effect that is not sure, the chance of its rarer side.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct RareChances {
    each_fight: Vec<f64>,
    each_swing: Vec<f64>,
}

impl RareChances {
    pub fn of(plan: &Plan) -> Self {
        let share = |chance: Percent| (chance.0 / 100.0).clamp(0.0, 1.0);
        let mut all = Self::default();
        for blueprint in plan.blueprints.iter() {
            let specials = blueprint.specials.iter().map(|&(special, _)| plan.actions[special].weight);
            all.each_swing.extend(specials.map(|weight| share(Percent(weight))));
        }
        for trigger in plan.triggers.iter() {
            let chances = match trigger.when {
                When::Attack | When::Hit | When::FirstHit | When::AfterAttack => &mut all.each_swing,
                When::Miss | When::Struck | When::FirstStruck | When::Evade => &mut all.each_swing,
                _ => &mut all.each_fight,
            };
            chances.extend(trigger.effects.iter().map(|it| share(trigger.chance) * share(it.chance)));
        }
        for chances in [&mut all.each_fight, &mut all.each_swing] {
            chances.iter_mut().for_each(|chance| *chance = chance.min(1.0 - *chance));
            chances.retain(|&chance| chance > 0.0);
        }
        all
    }

    /// How much of one odd fight an interval has to allow for, from 0 to 1, after so many fights and swings a fighter.
    pub fn unseen_share(&self, fights: u64, swings: u64) -> f64 {
        let due = [(&self.each_fight, fights), (&self.each_swing, swings.max(fights))]
            .into_iter()
            .flat_map(|(chances, tries)| chances.iter().map(move |chance| chance * tries as f64));
        due.filter(|&due| due < SURELY_SEEN).fold(0.0, |sum, due| sum + due).min(1.0)
    }
}
