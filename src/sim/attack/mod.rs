//! From a timer that is due to a roll of damage.

pub mod attack_timer;
pub mod choice;
pub mod damage_roll;
pub mod hit_roll;
pub mod resolver;
pub mod strike;
pub mod summons;
pub mod targeting;
pub mod upkeep;
