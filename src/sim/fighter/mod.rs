//! What every fighter has: hitpoints, perks, stocks and statuses, and the stats that follow from them.

pub mod health;
pub mod perks;
pub mod resistances;
pub mod stacks;
pub mod stats;
pub mod stats_cache;
pub mod statuses;
pub mod stocks;
