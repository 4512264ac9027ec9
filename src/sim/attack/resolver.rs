//! Keeps each action, resolved against each target, for as long as both have the same stats.

use std::collections::HashMap;
use std::ops::Index;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use foldhash::fast::FixedState;

use crate::rules::action::ResolvedAction;
use crate::sim::engine::{FightState, FighterRef};
use crate::sim::fighter::{DerivedStats, Resistances, Stats, resistance};
use crate::sim::plan::{Attacker, ChosenAction, Plan};

/// Past this many, it starts afresh.
const MOST_KEPT: usize = 4_096;

/// A place in [`ResolvedActions`]. It is good until the next attack timers fire.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResolvedId(u32);

/// The ids of the attacker's stats and the target's, and the action.
type ResolvedFor = (u64, u64, ChosenAction);

#[derive(Resource, Default)]
pub struct ResolvedActions {
    places: HashMap<ResolvedFor, ResolvedId, FixedState>,
    /// The last that each fighter used, by row, which is most often the next too.
    last: Vec<Option<(ResolvedFor, ResolvedId)>>,
    all: Vec<ResolvedAction>,
}

impl Index<ResolvedId> for ResolvedActions {
    type Output = ResolvedAction;

    #[inline]
    fn index(&self, id: ResolvedId) -> &ResolvedAction {
        &self.all[id.0 as usize]
    }
}

#[derive(SystemParam)]
pub struct Resolver<'w, 's> {
    pub known: ResMut<'w, ResolvedActions>,
    resistances: Query<'w, 's, &'static Resistances>,
}

impl Resolver<'_, '_> {
    #[inline]
    pub fn resolve(
        &mut self,
        action: ChosenAction,
        fighters: [FighterRef; 2],
        stats: &[Stats],
        fight: &FightState,
        plan: &Plan,
    ) -> ResolvedId {
        let key = (stats[fighters[0]].id, stats[fighters[1]].id, action);
        match self.known.last.get(fighters[0].row as usize) {
            Some(&Some((last, id))) if last == key => id,
            _ => self.look_up(key, fighters, stats, fight, plan),
        }
    }

    #[inline(never)]
    fn look_up(
        &mut self,
        key: ResolvedFor,
        fighters: [FighterRef; 2],
        stats: &[Stats],
        fight: &FightState,
        plan: &Plan,
    ) -> ResolvedId {
        let id = self
            .known
            .places
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.add(key, fighters, stats, fight, plan));
        self.known.last.resize(stats.len(), None);
        self.known.last[fighters[0].row as usize] = Some((key, id));
        id
    }

    #[cold]
    fn add(
        &mut self,
        key @ (.., action): ResolvedFor,
        [attacker, target]: [FighterRef; 2],
        stats: &[Stats],
        fight: &FightState,
        plan: &Plan,
    ) -> ResolvedId {
        let DerivedStats { inactive, rule_state: state, sheet, .. } = &*stats[attacker];
        let attacker = Attacker { blueprint: fight.blueprint(attacker.who, plan), inactive, state, sheet };
        let resists = |element| resistance(&self.resistances, fight.entity(target.who), element);
        self.known.all.push(plan.resolve(action, attacker, &stats[target], resists));
        let id = ResolvedId(self.known.all.len() as u32 - 1);
        self.known.places.insert(key, id);
        id
    }

    /// Bounds its memory. No [`ResolvedId`] may be held across this.
    pub fn trim(&mut self) {
        if self.known.all.len() > MOST_KEPT {
            *self.known = ResolvedActions::default();
        }
    }
}
