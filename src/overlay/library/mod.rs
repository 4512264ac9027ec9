//! The lists to pick from: the bestiary, the fights, and the teams that they fill.

pub mod bestiary;
pub mod fights;
pub mod teams;
