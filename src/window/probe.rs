//! Lets a script see the window: with `FIGHTLAB_PROBE` set, each frame publishes its state and its widgets.
//!
//! End-to-end tests find what to click by its name, and wait on state and not on time.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::{Node, TreeUpdate};
use bevy_egui::{EguiContexts, EguiOutput, EguiPrimaryContextPass};
use serde_json::{Value, json};

use super::{Session, platform};

pub fn plugin(app: &mut App) {
    if platform::is_probed() {
        app.add_systems(EguiPrimaryContextPass, name_widgets).add_systems(Last, publish);
    }
}

fn name_widgets(mut contexts: EguiContexts) -> Result {
    contexts.ctx_mut()?.enable_accesskit();
    Ok(())
}

fn publish(
    session: Res<Session>,
    stage: Res<crate::arena::Stage>,
    output: Single<&EguiOutput>,
    mut frame: Local<u64>,
) {
    let (bench, playback) = (&session.bench, &session.bench.playback);
    *frame += 1;
    let state = json!({
        "frame": *frame,
        "title": bench.title(),
        "playhead": playback.playhead().seconds(),
        "playing": playback.is_running(),
        "caught_up": playback.is_caught_up(),
        "outcome": playback.curves().outcome.map(|outcome| format!("{outcome:?}")),
        "length": playback.curves().until.seconds(),
        "lines": playback.log().total(),
        "selected": bench.selected.and_then(|id| playback.scene().fighter(id)).map(|view| &*view.name),
        "edits": bench.scenario().edits.len(),
        "unsaved": bench.has_unsaved_work(),
        "backed_up": bench.is_backed_up(),
        "fault": bench.fault,
        "arena": [stage.rect.left(), stage.rect.top(), stage.rect.right(), stage.rect.bottom()],
        "widgets": output.platform_output.accesskit_update.as_ref().map(widgets),
    });
    platform::publish(&state.to_string());
}

/// Each widget that has a name or a label beside it, with its role and its box in egui's points.
fn widgets(tree: &TreeUpdate) -> Vec<Value> {
    let label_of = |node: &Node| tree.nodes.iter().find(|(id, _)| node.labelled_by().contains(id))?.1.value();
    let describe = |node: &Node| {
        let (name, bounds) = (label_of(node).or(node.label()).or(node.value())?, node.bounds()?);
        let role = format!("{:?}", node.role());
        Some(json!({ "name": name, "role": role, "box": [bounds.x0, bounds.y0, bounds.x1, bounds.y1] }))
    };
    tree.nodes.iter().filter_map(|(_, node)| describe(node)).collect()
}
