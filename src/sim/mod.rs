//! The engine: one ECS `World` and one schedule, which the window, the commands and batches all run.
//!
//! A scenario is compiled into a [`Plan`]. A [`Fight`] plays it once and can be looked into, and a
//! [`Batch`] plays it many times. `play::schedule` states the order of an instant, and each mechanic has a
//! file with its components and systems.

mod attack;
mod defence;
mod effects;
mod engine;
mod fighter;
mod log;
pub mod plan;
mod play;
mod roster;
mod rulesets;

pub use engine::{FightState, Presence};
pub use fighter::StatusView;
pub use log::{
    Cause, Detail, Entry, Event, EventKind, Flair, Harm, Healing, Outcome, ShieldHit, Tally, describe,
    log_line, merged, to_json,
};
pub use plan::{Blueprint, NameId, Names, Origin, Plan, PlanError, Swing, Who};
pub use play::{Batch, Fight, FighterView, GearView, Opening, StockView};
pub use roster::timeout_reason;
