//! What floats over the arena: messages, questions, imports and the help sheet.

pub mod help;
pub mod imports;
pub mod messages;
