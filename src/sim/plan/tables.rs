//! The lists of a plan, so that a fight refers to actions, statuses, triggers and blueprints by number.

use std::ops::Index;

use super::actions::ActionPlan;
use super::blueprint::Blueprint;
use super::effects::{StatusPlan, TriggerPlan};
use super::names::Names;
use crate::rules::rulings::Rulings;

/// A list that hands out ids for what is put in it.
#[derive(Clone, Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

macro_rules! ids {
    ($($id:ident => $item:ty),+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Table<$item> {
            pub fn ids(&self) -> impl Iterator<Item = $id> + use<> {
                (0..self.0.len() as u32).map($id)
            }

            pub(super) fn add(&mut self, item: $item) -> $id {
                self.0.push(item);
                $id(self.0.len() as u32 - 1)
            }
        }

        impl Index<$id> for Table<$item> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.0[id.0 as usize]
            }
        }
    )+};
}

ids!(ActionId => ActionPlan, StatusId => StatusPlan, TriggerId => TriggerPlan, BlueprintId => Blueprint);

impl Table<Blueprint> {
    /// The ids that the next three blueprints will get.
    pub(super) fn next_three(&self) -> [BlueprintId; 3] {
        [0, 1, 2].map(|later| BlueprintId(self.0.len() as u32 + later))
    }
}

/// The tables of a plan while they are filled.
#[derive(Default)]
pub(super) struct Compiler {
    pub rulings: Rulings,
    pub names: Names,
    pub actions: Table<ActionPlan>,
    pub statuses: Table<StatusPlan>,
    pub triggers: Table<TriggerPlan>,
    pub blueprints: Table<Blueprint>,
}
