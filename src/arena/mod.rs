//! What is seen of a fight: figures, effects and the physics that moves them.
//!
//! The arena shows the fight and never decides it. It reads a [`Stage`], and has no way to reach the
//! simulation. A frame runs in the order that [`plugin`] lists.

mod actor;
mod appearance;
mod art;
mod auras;
mod camera;
mod canvas;
mod cast;
mod clock;
mod director;
mod effects;
mod figures;
mod floaters;
mod formation;
mod labels;
mod lettering;
mod missiles;
mod motion;
mod palette;
mod pointer;
mod portrait;
mod pose;
mod presence;
mod scoreboard;
mod stage;
#[cfg(test)]
mod tests;
mod tumble;
mod wardrobe;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use bevy_rapier2d::prelude::*;

pub use appearance::Appearance;
pub use camera::Lens;
pub use floaters::shortened;
pub use palette::Emblem;
pub use pointer::whereabouts;
pub use stage::{ArenaSystems, Selection, Stage};

/// Adds Rapier, the camera and the arena's systems.
pub fn plugin(app: &mut App) {
    let before_physics = (
        motion::tick,
        presence::follow_roster,
        wardrobe::dress_actors,
        director::cue_events,
        director::land_cues,
        presence::follow_presence,
        motion::steer,
        tumble::topple,
    );
    let after_physics = (
        presence::advance_actors,
        scoreboard::leave_room,
        camera::frame_fight,
        camera::aim_camera,
        figures::pose_figures,
        canvas::draw_scenery,
        auras::draw_auras,
        tumble::draw_debris,
        missiles::draw_missiles,
        canvas::present,
    );
    let physics = (PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback);
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(art::METRE).in_schedule(Update))
        .init_resource::<Stage>()
        .init_resource::<Selection>()
        .init_resource::<Lens>()
        .init_resource::<cast::Cast>()
        .init_resource::<clock::Clock>()
        .init_resource::<director::Cues>()
        .init_resource::<effects::Effects>()
        .add_systems(Startup, (camera::spawn_camera, wardrobe::open, canvas::spawn_layers, tumble::lay_floor))
        .configure_sets(Update, physics.in_set(ArenaSystems))
        .add_systems(Update, before_physics.chain().before(PhysicsSet::SyncBackend).in_set(ArenaSystems))
        .add_systems(Update, after_physics.chain().after(PhysicsSet::Writeback).in_set(ArenaSystems))
        .add_systems(EguiPrimaryContextPass, show_in_window.in_set(ArenaSystems));
}

fn show_in_window(
    world: &mut World,
    primary: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) -> Result {
    let ctx = primary.single_mut(world)?.get_mut().clone();
    show(&ctx, world)
}

/// Takes the pointer from `ctx` and paints bars, names and numbers on it. The plugin does this for the
/// window's context; tests and benchmarks bring their own.
pub fn show(ctx: &egui::Context, world: &mut World) -> Result {
    world.run_system_cached_with(pointer::follow_pointer, ctx)?;
    Ok(world.run_system_cached_with(labels::paint_labels, ctx)?)
}
