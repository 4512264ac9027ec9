//! Healing by a share of the damage dealt, after every wound of the beat has landed.

use bevy_ecs::prelude::*;

use super::Healing;
use super::health::Health;
use super::pending::Pending;
use super::state::{Actor, Fights};
use crate::rules::units::{Hitpoints, Percent, floor_exact};

/// What each wound has earned its dealer.
#[derive(Resource, Default)]
pub(super) struct Stolen(Vec<(Actor, Hitpoints)>);

impl Stolen {
    /// `damage` is the final figure, without overkill.
    pub fn add(&mut self, thief: Actor, damage: Hitpoints, share: Percent) {
        self.0.push((thief, floor_exact(share.of(damage))));
    }
}

pub(super) fn steal_life(
    mut fights: ResMut<Fights>,
    (mut stolen, mut pending): (ResMut<Stolen>, ResMut<Pending>),
    mut healths: Query<&mut Health>,
) -> Result {
    for (thief, amount) in stolen.0.drain(..) {
        let fight = &mut fights[thief];
        if fight.is_standing(thief.who) {
            healths.get_mut(thief.entity)?.heal(amount, Healing::Lifesteal, fight, thief.who, &mut pending);
        }
    }
    Ok(())
}
