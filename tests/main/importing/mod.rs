//! The import commands, on small files of our own and on the game's.

mod commands;
mod game;
