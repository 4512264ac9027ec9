//! From a roll of damage to hitpoints lost, and the ways of getting them back.

mod auto_eat;
mod damage_reduction;
mod lifesteal;
mod reflect;
mod regeneration;
mod shield;
mod wounds;

pub use auto_eat::*;
pub use damage_reduction::*;
pub use lifesteal::*;
pub use reflect::*;
pub use regeneration::*;
pub use shield::*;
pub use wounds::*;
