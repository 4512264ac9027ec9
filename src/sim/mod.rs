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

pub use engine::fight_state::FightState;
pub use engine::fighter_state::Presence;
pub use fighter::statuses::StatusView;
pub use log::describe::{describe, log_line};
pub use log::event::{Cause, Detail, Event, EventKind, Flair, Harm, Healing, Outcome, ShieldHit};
pub use log::json::{merged, to_json};
pub use log::tally::{Entry, Tally};
pub use plan::{Blueprint, NameId, Names, Origin, Plan, PlanError, Swing, Who};
pub use play::batch::{Batch, Opening};
pub use play::fight::Fight;
pub use play::view::{FighterView, GearView, StockView};
pub use roster::outcome::timeout_reason;
