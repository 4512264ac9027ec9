//! Who is on the field: arriving, having an enemy, dying, coming back, and the end of the fight.

mod arrival;
mod death;
mod drops;
mod engagement;
mod outcome;
mod respawn;

pub use arrival::*;
pub use death::*;
pub use drops::*;
pub use engagement::*;
pub use outcome::*;
pub use respawn::*;
