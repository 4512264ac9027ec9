//! All that passes between the window and the arena.
//!
//! The window fills [`FightView`] in `Update`, before [`ArenaSystems`], and the arena only reads it. Both
//! write [`Selection`]. The arena spawns the one camera and draws across the whole window, so panels
//! must be opaque and leave `FightView::rect` unpainted. It announces the outcome itself.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::content::model::FighterId;
use crate::rules::units::Millis;
use crate::sim::{EventKind, FighterView, Names, Outcome};

/// The arena's systems, in `Update` and in `EguiPrimaryContextPass`. Run before it in both.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArenaSystems;

/// The fight as it stands at the playhead.
#[derive(Resource, Clone, Debug)]
pub struct FightView {
    /// The whole roster, so that a `Who` is an index into it.
    pub fighters: Vec<FighterView>,
    /// The teams' names, in the scenario's order.
    pub teams: Vec<String>,
    /// Spells the ids in `fighters` and `events`.
    pub names: Arc<Names>,
    /// What was played or stepped through since the last frame. What a seek skips is left out.
    pub events: Vec<EventKind>,
    pub playhead: Millis,
    /// Seconds of fight to a second.
    pub speed: f32,
    pub paused: bool,
    /// Set once the playhead has reached the end.
    pub outcome: Option<Outcome>,
    /// What the outcome's banner suggests doing next.
    pub end_hint: String,
    /// Changes on a seek or a restart. Effects are cleared, and at time 0 everyone lines up again.
    pub seeks: u64,
    /// Changes when another scenario is loaded. The arena starts afresh.
    pub scenarios: u64,
    /// The room that the panels leave, in egui's points.
    pub rect: egui::Rect,
    /// Whether a widget or a dialog has the pointer. A press outside `rect`, or on a window or menu
    /// that floats over it, is ignored in any case.
    pub pointer_taken: bool,
    /// The bytes of each PNG, by the text of `look.image`. Another `Arc` is decoded again.
    pub images: HashMap<String, Arc<[u8]>>,
}

impl Default for FightView {
    fn default() -> Self {
        Self {
            fighters: Vec::new(),
            teams: Vec::new(),
            names: default(),
            events: Vec::new(),
            playhead: Millis::ZERO,
            speed: 1.0,
            paused: false,
            outcome: None,
            end_hint: String::new(),
            seeks: 0,
            scenarios: 0,
            rect: egui::Rect::NOTHING,
            pointer_taken: false,
            images: HashMap::new(),
        }
    }
}

impl FightView {
    /// Whether the panels have been laid out, and have left anything.
    pub(super) fn has_room(&self) -> bool {
        self.rect.is_finite() && self.rect.is_positive()
    }

    /// How far the playhead is through a span of the fight, from 0 to 1.
    pub(super) fn progress(&self, (from, to): (Millis, Millis)) -> f32 {
        ((self.playhead - from).0 as f32 / (to - from).0.max(1) as f32).clamp(0.0, 1.0)
    }
}

/// The fighter that is ringed in the arena and shown in the inspector.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection(pub Option<FighterId>);
