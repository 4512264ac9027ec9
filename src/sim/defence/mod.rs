//! From a roll of damage to hitpoints lost, and the ways of getting them back.

pub mod auto_eat;
pub mod damage_reduction;
pub mod lifesteal;
pub mod reflect;
pub mod regeneration;
pub mod shield;
pub mod wounds;
