//! The workbench and its panels as a Bevy resource, and the share of each frame that they get.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::overlay::Overlay;
use crate::workbench::Workbench;

/// A design tool at work gets half of each frame, but no more than this.
const LONGEST_TOOL_SHIFT: Duration = Duration::from_millis(50);

#[derive(Resource)]
pub struct Session {
    pub bench: Workbench,
    pub overlay: Overlay,
}

pub fn advance(mut session: ResMut<Session>, time: Res<Time<Real>>) {
    let bench = &mut session.bench;
    bench.advance(time.delta(), &budget(bench.playback.allowance(time.delta())));
    bench.advance_tools(&budget((time.delta() / 2).min(LONGEST_TOOL_SHIFT)));
    bench.advance_forecast(&budget(bench.forecast().allowance(time.delta())));
}

/// Says whether less than `allowance` has passed since it was made.
fn budget(allowance: Duration) -> impl Fn() -> bool {
    let deadline = Instant::now() + allowance;
    move || Instant::now() < deadline
}
