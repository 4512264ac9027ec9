//! An actor for each fighter, and what is asked of them all together.

use bevy::prelude::*;

use super::actor::{Actor, Footing};
use super::formation::Squad;
use super::stage::Stage;
use crate::content::model::FighterId;
use crate::sim::{FighterView, Presence};

/// With more fighters than this, the dead are cleared away and plates shrink to bars.
pub const CROWD: usize = 14;
pub const CORPSE_SECONDS: f32 = 4.0;

/// Marks whatever a seek sweeps away.
#[derive(Component)]
pub struct Fleeting;

#[derive(Resource, Default)]
pub struct Cast {
    /// In the order of `Stage::fighters`.
    pub actors: Vec<Actor>,
    pub floor_radius: f32,
    pub hovered: Option<FighterId>,
    /// The actor that the pointer holds, and the place on the floor that it is being taken to.
    pub carried: Option<(usize, Vec2)>,
}

impl Cast {
    pub fn on_stage(&self) -> impl Iterator<Item = (usize, &Actor)> {
        self.actors.iter().enumerate().filter(|(_, actor)| actor.footing != Footing::Offstage)
    }

    pub fn is_crowded(&self) -> bool {
        self.on_stage().nth(CROWD).is_some()
    }

    /// Actors on stage in painting order: the fallen first, then from far to near.
    pub fn back_to_front(&self) -> Vec<usize> {
        let mut order: Vec<usize> = self.on_stage().map(|(index, _)| index).collect();
        order.sort_by(|&a, &b| {
            let [a, b] = [a, b].map(|index| &self.actors[index]);
            let stands = |actor: &Actor| actor.footing == Footing::Standing;
            stands(a).cmp(&stands(b)).then(b.ground.y.total_cmp(&a.ground.y))
        });
        order
    }

    pub fn squads(&self, stage: &Stage) -> Vec<Squad> {
        let teams = self.actors.iter().map(|actor| usize::from(actor.id.team) + 1).max().unwrap_or(0);
        let mut squads = vec![Squad::default(); teams];
        for (actor, view) in self.actors.iter().zip(&stage.fighters) {
            let squad = &mut squads[usize::from(actor.id.team)];
            if !matches!(view.presence, Presence::Absent | Presence::Waiting) {
                *squad = Squad { count: squad.count + 1, girth: squad.girth.max(actor.girth()) };
            }
        }
        squads
    }
}

/// From 1 down to 0, as a corpse in a crowd is about to be cleared away.
pub fn remains(actor: &Actor, view: &FighterView, stage: &Stage) -> f32 {
    let doomed = actor.footing == Footing::Fallen && matches!(view.presence, Presence::Dead { .. });
    if doomed && stage.fighters.len() > CROWD {
        ((CORPSE_SECONDS - actor.footing_age) * 3.0).clamp(0.01, 1.0)
    } else {
        1.0
    }
}
