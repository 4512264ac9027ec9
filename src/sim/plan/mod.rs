//! A scenario, compiled for running. All that can go wrong goes wrong here, so a fight never fails.

mod actions;
mod blueprint;
mod compile;
mod conditional;
mod edits;
mod effects;
mod names;
mod rule_sets;
mod scenario;
mod supplies;
mod surroundings;
mod tables;

pub use actions::{ActionPlan, Attacker, ChosenAction, Origin, Swing};
pub use blueprint::{Blueprint, Circumstances, PerkPlan, SetOff};
pub use edits::{Command, Countdown, PlannedEdit};
pub use effects::{ApplicationPlan, EffectPlan, StatusPlan, TriggerPlan};
pub use names::{NameId, Names, Who};
pub use rule_sets::GearPlan;
pub use scenario::{Entrance, FighterPlan, Plan, PlanError, TeamPlan};
pub use supplies::{CostPlan, DropTable, LootRow, StockId, SupplyKind};
pub use tables::{ActionId, BlueprintId, StatusId, TriggerId};
