//! The three meshes that are not figures: the scenery, and two that are drawn afresh each frame, one on
//! the floor under the figures and one in the air over them.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::art::glyph::Glyph;
use super::art::scenery;
use super::art::sketch::{Sketch, rgb};
use super::cast::Cast;
use super::clock::Clock;
use super::effects::Effects;
use super::palette::Emblem;

const DEPTHS: [f32; 3] = [-20.0, -10.0, 900.0];

#[derive(Resource)]
pub struct Canvas {
    pub floor: Sketch,
    pub air: Sketch,
    /// The scenery, the floor and the air.
    meshes: [Handle<Mesh>; 3],
    scenery_radius: f32,
}

pub fn spawn_layers(
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    mut commands: Commands,
) {
    let material = MeshMaterial2d(materials.add(ColorMaterial::default()));
    let meshes = DEPTHS.map(|depth| {
        let mesh = meshes.add(Sketch::default().to_mesh());
        let place = Transform::from_xyz(0.0, 0.0, depth);
        commands.spawn((Mesh2d(mesh.clone()), material.clone(), place, NoFrustumCulling));
        mesh
    });
    commands.insert_resource(Canvas { floor: default(), air: default(), meshes, scenery_radius: 0.0 });
}

pub fn draw_scenery(
    (cast, clock): (Res<Cast>, Res<Clock>),
    mut canvas: ResMut<Canvas>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    if canvas.scenery_radius != cast.floor_radius {
        canvas.scenery_radius = cast.floor_radius;
        meshes.insert(&canvas.meshes[0], scenery::draw(cast.floor_radius).to_mesh())?;
    }
    for torch in scenery::torches(cast.floor_radius) {
        let flicker = (clock.seconds * 9.0 + torch.x).sin() * (clock.seconds * 5.3 + torch.y).cos();
        let flame = torch + Vec2::Y * (6.0 + flicker);
        canvas.floor.shine(Glyph::Flame, flame, 13.0 + flicker, flicker * 0.12, Emblem::FIRE.color);
        canvas.floor.shine(Glyph::Drop, torch + Vec2::Y * 2.0, 6.0, flicker * -0.2, rgb(0xffeea0));
    }
    Ok(())
}

/// Adds the effects, hands the frame's drawings to the renderer and wipes them for the next.
pub fn present(
    clock: Res<Clock>,
    (mut canvas, mut effects): (ResMut<Canvas>, ResMut<Effects>),
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let Canvas { floor, air, meshes: [_, floor_mesh, air_mesh], .. } = &mut *canvas;
    effects.advance(clock.step);
    effects.draw(air);
    for (sketch, mesh) in [(floor, &*floor_mesh), (air, &*air_mesh)] {
        meshes.insert(mesh, sketch.to_mesh())?;
        sketch.vertices.clear();
        sketch.triangles.clear();
    }
    Ok(())
}
