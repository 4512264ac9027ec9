//! Fightlab.
