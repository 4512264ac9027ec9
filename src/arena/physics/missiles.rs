//! Shots in flight. Each is a Rapier body, launched to arrive just as its hit is shown.

use bevy::math::Affine2;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use crate::arena::actors::ClearedOnSeek;
use crate::arena::art::sketch::{Sketch, lit};
use crate::arena::art::{METRE, props, weapons};
use crate::arena::clock::Clock;
use crate::arena::effects::EffectLayers;
use crate::arena::looks::Symbol;
use crate::content::model::HeldWeapon;

pub const FLIGHT_SECONDS: f32 = 0.3;
pub const MOST_MISSILES: usize = 64;
const GRAVITY: f32 = 9.81 * METRE;

pub enum Shot {
    Bolt(Symbol),
    Arrow,
    Orb(Symbol),
    /// Spins out to its target and back to the hand.
    Boomerang(Sketch, Srgba),
}

impl Shot {
    pub fn thrown_saber(blade: Srgba) -> Self {
        Self::Boomerang(weapons::draw(HeldWeapon::Saber, blade), blade)
    }
}

#[derive(Component)]
pub struct Missile {
    shot: Shot,
    age: f32,
}

pub fn launch(shot: Shot, from: Vec2, to: Vec2) -> impl Bundle {
    let weight = if matches!(shot, Shot::Arrow) { 3.0 } else { 0.0 };
    let loft = Vec2::Y * weight * GRAVITY * FLIGHT_SECONDS / 2.0;
    (
        (ClearedOnSeek, Missile { shot, age: 0.0 }, Transform::from_translation(from.extend(0.0))),
        (RigidBody::Dynamic, Collider::ball(6.0), CollisionGroups::new(Group::NONE, Group::NONE)),
        (GravityScale(weight), Velocity::linear((to - from) / FLIGHT_SECONDS + loft)),
    )
}

pub fn draw_missiles(
    clock: Res<Clock>,
    mut layers: ResMut<EffectLayers>,
    mut missiles: Query<(Entity, &Transform, &mut Velocity, &mut Missile)>,
    mut commands: Commands,
) {
    for (entity, transform, mut velocity, mut missile) in &mut missiles {
        let outbound = missile.age < FLIGHT_SECONDS;
        missile.age += clock.step;
        let returns = matches!(missile.shot, Shot::Boomerang(..));
        if missile.age >= FLIGHT_SECONDS * if returns { 2.0 } else { 1.0 } {
            commands.entity(entity).despawn();
            continue;
        }
        if outbound && missile.age >= FLIGHT_SECONDS {
            velocity.linear = -velocity.linear;
        }
        let (air, at) = (&mut layers.air, transform.translation.truncate());
        let tail = at - (velocity.linear * missile.age).clamp_length_max(120.0);
        match &missile.shot {
            Shot::Bolt(symbol) => {
                air.glow(at, Vec2::splat(30.0), symbol.color.with_alpha(0.5))
                    .streak(tail, at, 16.0, symbol.color)
                    .streak(tail, at, 6.0, Srgba::WHITE);
            }
            Shot::Arrow => {
                let place = Affine2::from_angle_translation(velocity.linear.to_angle(), at);
                air.streak(tail, at, 5.0, Srgba::WHITE.with_alpha(0.5));
                air.stamp(&props::ARROW, place, Srgba::WHITE);
            }
            Shot::Orb(symbol) => {
                air.streak(tail, at, 26.0, symbol.color.with_alpha(0.7))
                    .glow(at, Vec2::splat(44.0), lit(symbol.color))
                    .symbol(*symbol, at, 18.0, missile.age * 6.0, 1.0);
            }
            Shot::Boomerang(drawing, glow) => {
                let spin = Affine2::from_angle_translation(missile.age * -30.0, at);
                air.halo(at, Vec2::splat(62.0), 0.4, [glow.with_alpha(0.0), glow.with_alpha(0.5)]);
                air.stamp(drawing, spin * Affine2::from_translation(vec2(-33.0, -30.0)), Srgba::WHITE);
            }
        }
    }
}
