//! What a file can say. A field's doc comment is its help text in the inspector and the reference page.

mod check;
mod combatant;
mod edit;
mod effect;
mod home;
mod look;
mod loot;
mod perk;
mod scenario;
mod special;
mod statuses;

pub(crate) use check::refusal;
pub use check::{Problem, Severity};
pub use combatant::{AutoEat, Combatant, Food, Reflection, Regeneration, Summon, Targeting};
pub use edit::{Assignment, Change, Edit, Newcomer, Quantity};
pub use effect::{Amount, Application, Effect, OverTime, Pace, Recipient, Status, StatusKind, Trigger, When};
pub use home::Home;
pub use look::{Body, HeldWeapon, Look};
pub use loot::{Drops, Loot};
pub use perk::{Area, Condition, Conditional, Cost, Per, Perk, Role, Slot, Supply};
pub use scenario::{Expectation, FighterId, MAX_COMBATANTS, Member, Scenario, Team, Wave};
pub use special::Special;
pub(super) use statuses::share;
pub use statuses::{Bleed, Slow, Turns};

/// The version of the file format that this release writes.
pub const FORMAT_VERSION: u32 = 1;
