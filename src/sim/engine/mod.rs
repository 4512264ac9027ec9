//! What every mechanic stands on: time, the state of a fight, and the queues between systems.

pub mod column;
pub mod event_queue;
pub mod fair_order;
pub mod fight_state;
pub mod fighter_state;
pub mod mechanic;
pub mod moment;
pub mod pending;
mod priority_queue;
