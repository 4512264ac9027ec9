//! What every mechanic stands on: time, the state of a fight, and the queues between systems.

mod column;
mod event_queue;
mod fair_order;
mod fight_state;
mod fighter_state;
mod mechanic;
mod moment;
mod pending;
mod priority_queue;

pub use column::*;
pub use event_queue::*;
pub use fair_order::*;
pub use fight_state::*;
pub use fighter_state::*;
pub use mechanic::*;
pub use moment::*;
pub use pending::*;
