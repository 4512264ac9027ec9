//! A component of every fighter, as a slice that an [`Actor`] indexes.
//!
//! All fighters have all components, so they share one table and never change rows. The systems that
//! every attack passes through index that table, which is several times cheaper than `Query::get`.

use std::ops::{Index, IndexMut};

use bevy_ecs::change_detection::ContiguousMut;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::state::Actor;

pub(super) fn column<'a, T: Component>(query: &'a Query<&T>) -> &'a [T] {
    query.contiguous_iter().ok().and_then(|mut tables| tables.next()).unwrap_or_default()
}

/// Nothing in the engine reads change ticks, so none are written.
pub(super) fn column_mut<'a, T: Component<Mutability = Mutable>>(
    query: &'a mut Query<&mut T>,
) -> &'a mut [T] {
    let table = query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
    table.map(|table| ContiguousMut::bypass_change_detection_split(table).0).unwrap_or_default()
}

impl<T> Index<Actor> for [T] {
    type Output = T;

    #[inline]
    fn index(&self, actor: Actor) -> &T {
        &self[actor.row as usize]
    }
}

impl<T> IndexMut<Actor> for [T] {
    #[inline]
    fn index_mut(&mut self, actor: Actor) -> &mut T {
        &mut self[actor.row as usize]
    }
}
