//! The engine.

mod event;
mod names;
mod tally;
mod view;

pub use event::{Cause, Detail, Event, EventKind, Flair, Harm, Healing, Origin, Outcome, Swing};
pub use names::{NameId, Names, Who};
pub use tally::{Entry, Tally};
pub use view::{FighterView, GearView, Presence, StatusView, StockView};
