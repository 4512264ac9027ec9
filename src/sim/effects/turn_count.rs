//! Counting each finished turn towards statuses and triggers.

use bevy_ecs::prelude::*;

use crate::content::model::{Pace, When};
use crate::rules::dice::Dice;
use crate::rules::sheet::Sheet;
use crate::sim::attack::TurnQueues;
use crate::sim::engine::{FightState, Fights, Lot, Moment, Pending, SharedPlan, column, column_mut};
use crate::sim::fighter::{Ending, Perks, Stats, Statuses};
use crate::sim::plan::{Plan, Who};

/// It comes before this substep's new statuses, so that none of them loses a turn to the substep in which it lands.
pub fn count_turns(
    (mut fights, mut pending): (ResMut<Fights>, ResMut<Pending>),
    (turns, plan): (Res<TurnQueues>, Res<SharedPlan>),
    (mut statuses, mut perks, stats): (Query<&mut Statuses>, Query<&mut Perks>, Query<&Stats>),
    mut bearers: Local<Vec<Who>>,
) {
    let (fights, pending, plan): (_, _, &Plan) = (&mut *fights, &mut *pending, &plan);
    let (statuses, perks, stats) = (column_mut(&mut statuses), column_mut(&mut perks), column(&stats));
    let of_hits = pending.firings.len();
    for &fighter in &turns.ending {
        let (fight, who, perks) = (&mut fights[fighter], fighter.who, &mut perks[fighter]);
        if !fight.is_standing(who) {
            continue;
        }
        perks.turns = perks.turns.wrapping_add(1);
        Moment::new(fighter, When::Turns(perks.turns), fight.fighter(who).target).post(fight, pending);
        statuses[fighter].count_turn(&stats[fighter], fight, who, plan, pending);
        if plan.has_source_counted_statuses {
            bearers.clear();
            bearers.extend(fight.standing.iter().map(|&(_, bearer)| bearer));
            fight.shuffle(Lot::Bearers, &mut bearers, plan);
            for &bearer in &*bearers {
                statuses[fight.fighter_ref(bearer)].count_turn_of_source(who, fight, bearer, plan, pending);
            }
        }
    }
    // What the turn's end sets off goes first: a sleeper is drowsy before this substep's hit can put it to sleep.
    pending.firings.rotate_left(of_hits);
}

impl Statuses {
    /// Counts one of the bearer's turns: it may break free, gain a stack, or see a status run out.
    fn count_turn(
        &mut self,
        sheet: &Sheet,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        self.update(fight, who, plan, pending, |active, rule, fight, pending| {
            if rule.status.counts_source_turns {
                return None;
            }
            active.turns = active.turns.saturating_add(1);
            let turns = active.turns;
            let is_due = |every| turns.is_multiple_of(every);
            active.fire(
                |when| matches!(when, When::Turns(every) if is_due(every)),
                fight,
                who,
                plan,
                pending,
            );
            if rule.status.breakable && fight.quiet_dice(who).chance("break free", sheet.break_free) {
                return Some(Ending::BrokeFree);
            }
            if matches!(rule.status.builds_up, Some(Pace::Turns(every)) if is_due(every)) {
                active.set_stacks(active.stacks.count() + 1, fight, who, plan, pending);
            }
            (active.last_turn == Some(active.turns)).then_some(Ending::RanOut)
        });
    }

    /// Counts a turn of `source` towards the statuses that it gave and that go by its turns.
    fn count_turn_of_source(
        &mut self,
        source: Who,
        fight: &mut FightState,
        who: Who,
        plan: &Plan,
        pending: &mut Pending,
    ) {
        self.update(fight, who, plan, pending, |active, rule, _, _| {
            let counts = rule.status.counts_source_turns && active.source() == source;
            active.turns = active.turns.saturating_add(counts.into());
            (counts && active.last_turn == Some(active.turns)).then_some(Ending::RanOut)
        });
    }
}
