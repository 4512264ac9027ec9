//! A component that every fighter has, as a slice that a [`FighterRef`] indexes.
//!
//! Those components share one table, in which no fighter ever changes its row, and indexing it is several times
//! cheaper than `Query::get`. What only some fighters have is stored sparsely, and leaves that table alone.

use std::ops::{Index, IndexMut};

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::FighterRef;

pub fn column<'a, T: Component>(query: &'a Query<&T>) -> &'a [T] {
    query.contiguous_iter().ok().and_then(|mut tables| tables.next()).unwrap_or_default()
}

/// Nothing in the engine reads change ticks, so none are written.
pub fn column_mut<'a, T: Component<Mutability = Mutable>>(query: &'a mut Query<&mut T>) -> &'a mut [T] {
    let table = query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
    table.map(|table| ContiguousMut::bypass_change_detection_split(table).0).unwrap_or_default()
}

impl<T> Index<FighterRef> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, fighter: FighterRef) -> &T {
        &self[fighter.row as usize]
    }
}

impl<T> IndexMut<FighterRef> for [T] {
    #[inline]
    fn index_mut(&mut self, fighter: FighterRef) -> &mut T {
        &mut self[fighter.row as usize]
    }
}
