//! The engine: one ECS `World` and one schedule, which the window, the commands and batches all run.
//!
//! A scenario is compiled into a [`Plan`]. A [`Fight`] plays it once and can be looked into, and a
//! [`Batch`] plays it many times. `schedule` states the order of an instant, and each mechanic has a
//! file with its components and systems.

mod agenda;
mod alarm_queue;
mod arrival;
mod attack_timer;
mod auto_eat;
mod batch;
#[cfg(test)]
mod boss_tests;
mod choice;
mod column;
mod damage_roll;
mod death;
mod describe;
mod edits;
mod effects;
mod event;
mod fair_order;
mod fight;
mod health;
mod hit_roll;
mod initiative;
mod json;
mod lifesteal;
mod mitigation;
mod names;
mod pending;
mod perks;
pub mod plan;
mod reflect;
mod regeneration;
mod respawn;
mod rewards;
mod schedule;
mod stacks;
mod state;
mod stats;
mod statuses;
mod stocks;
mod strike;
mod summons;
mod tally;
mod targeting;
mod triggers;
mod twilight;
mod verdict;
mod view;
mod wear;
mod wounds;

pub use batch::{Batch, Trunk};
pub use describe::describe;
pub(crate) use describe::{log_ending, log_line};
pub use event::{Cause, Detail, Event, EventKind, Flair, Harm, Healing, Origin, Outcome, Swing};
pub use fight::Fight;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use json::merged;
pub use json::to_json;
pub use names::{NameId, Names, Who};
pub use plan::{Blueprint, Plan, PlanError};
pub use state::FightState;
pub use summons::{summon_interval, summon_max_hit};
pub use tally::{Entry, Tally};
pub use verdict::timeout_reason;
pub use view::{FighterView, GearView, Presence, StatusView, StockView};
