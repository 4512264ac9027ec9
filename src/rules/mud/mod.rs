//! KobraMUD's weapons and armour. All arithmetic is on integers, and every division rounds down.

mod attack;
mod build;
mod condition;
mod defence;
mod roll;

pub use attack::{MudOffence, SABER_WC, SaberMove};
pub use build::{ArmorPiece, ArmorSlot, Mud, Skill, Skills, Weapon};
pub use condition::{BROKEN, Stage, WEAR_PER_HIT, armor_class, weapon_ageing};
pub use defence::Protection;
