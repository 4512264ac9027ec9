//! Each rule set's formulas, as pure functions of stats and dice.
//!
//! [`mud`], [`dragon`] and [`melvor`] hold what belongs to one game. [`sheet`] turns a build into
//! fighting stats, and [`hit`], [`damage`] and [`mitigation`] take one swing through them in an order
//! that lets the rule sets mix.

pub mod damage;
pub mod dice;
pub mod dragon;
pub mod hit;
pub mod melvor;
pub mod mitigation;
pub mod modifiers;
pub mod mud;
pub mod over_time;
pub mod plain;
pub mod recovery;
pub mod rulings;
pub mod sheet;
pub mod units;
pub mod working;
