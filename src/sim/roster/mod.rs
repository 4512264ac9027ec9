//! Who is on the field: arriving, having an enemy, dying, coming back, and the end of the fight.

pub mod arrival;
pub mod death;
pub mod drops;
pub mod engagement;
pub mod outcome;
pub mod respawn;
