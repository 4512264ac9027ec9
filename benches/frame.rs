//! The whole window up to the point where drawing starts: its memory over a night, and the CPU work of one
//! frame with 200 fighters.
//!
//! `cargo bench --bench frame`, or with `--profile dev` to reuse the build of `cargo run`.
//!
//! It counts the CPU time of all threads, so other programs on the machine disturb it little. It leaves out
//! the sampling of odds, which takes a set share of each frame until it is done.

mod support;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui;
use cpu_time::ProcessTime;
use fightlab::arena::{self, FightView};
use fightlab::overlay::Overlay;
use fightlab::workbench::Workbench;
use support::{FARM, FRAME, open, watch_overnight};

/// Melee, shots, breath, statuses and reflect. Everyone comes back, so the crowd never thins.
const BATTLE: &str = r#"(time_limit: 1200, teams: [
    (name: "Patrol", members: [
        (from: "knight", count: 40, respawn: 2),
        (from: "trooper", count: 30, respawn: 2),
        (from: "saber_adept", count: 30, respawn: 2),
    ]),
    (name: "Horde", members: [
        (from: "bog_troll", count: 50, respawn: 2),
        (from: "hill_brute", count: 35, respawn: 2),
        (from: "ember_drake", count: 15, respawn: 2),
    ]),
])"#;
const SCREEN: egui::Vec2 = egui::vec2(1920.0, 1080.0);
/// Long enough for the two sides to meet.
const WARM_UP_FRAMES: usize = 600;
const FRAMES: usize = 600;
const PARTS: [&str; 5] = ["fight", "arena", "panels", "labels", "tessellation"];

fn main() {
    let mut window = Headless::new(FARM);
    window.bench.playback.set_speed(1000.0);
    watch_overnight(|| {
        window.frame();
        window.bench.playback.playhead()
    });
    drop(window);

    for speed in [1.0, 100.0] {
        let mut window = Headless::new(BATTLE);
        assert_eq!(window.bench.playback.scene().views.len(), 200);
        (0..WARM_UP_FRAMES).for_each(|_| _ = window.frame());
        window.bench.playback.set_speed(speed);
        let frames: Vec<_> = (0..FRAMES).map(|_| window.frame()).collect();
        assert!(window.bench.playback.is_running(), "the fight ended before the benchmark did");

        let mut totals: Vec<f64> = frames.iter().map(|parts| parts.iter().sum()).collect();
        totals.sort_by(f64::total_cmp);
        let (mean, slow) = (totals.iter().sum::<f64>() / FRAMES as f64, totals[FRAMES * 99 / 100]);
        println!("{speed}×: {mean:.2} ms a frame (target: under 4 ms), 99th percentile {slow:.2} ms");
        for (index, part) in PARTS.iter().enumerate() {
            println!(
                "  {part:<13}{:.2} ms",
                frames.iter().map(|parts| parts[index]).sum::<f64>() / FRAMES as f64
            );
        }
    }
}

/// All of the window but its renderer.
struct Headless {
    bench: Workbench,
    overlay: Overlay,
    app: App,
    ctx: egui::Context,
}

impl Headless {
    fn new(scenario: &str) -> Self {
        let mut bench = open(scenario);
        // The timeline is worked out once, in the background of the first frames.
        bench.advance(Duration::ZERO, &|| true);

        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), arena::plugin))
            .init_asset::<Mesh>()
            .init_asset::<Image>()
            .init_asset::<ColorMaterial>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(FightView {
                names: Arc::new(bench.playback.plan().names.clone()),
                teams: bench.scenario().team_names(),
                ..default()
            });
        Self { bench, overlay: Overlay::default(), app, ctx: default() }
    }

    /// Runs a frame, and returns the milliseconds that each of [`PARTS`] took.
    fn frame(&mut self) -> [f64; PARTS.len()] {
        let Self { bench, overlay, app, ctx } = self;
        let mut start = ProcessTime::now();
        let mut lap = || std::mem::replace(&mut start, ProcessTime::now()).elapsed().as_secs_f64() * 1e3;

        bench.advance(FRAME, &|| true);

        let mut fight = app.world_mut().resource_mut::<FightView>();
        fight.events = bench.playback.take_new_events().into_iter().map(|event| event.kind).collect();
        fight.fighters.clone_from(&bench.playback.scene().views);
        (fight.playhead, fight.speed) = (bench.playback.scene().time, bench.playback.speed() as f32);
        let fight = lap();

        app.update();
        let arena = lap();

        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, SCREEN));
        let mut panels = 0.0;
        let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..default() }, |ui| {
            app.world_mut().resource_mut::<FightView>().rect = overlay.show(ui, bench);
            panels += lap();
            arena::show(ui.ctx(), app.world_mut()).unwrap();
        });
        let labels = lap();

        output.textures_delta.clear();
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        [fight, arena, panels, labels, lap()]
    }
}
