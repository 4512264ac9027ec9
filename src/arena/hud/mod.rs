//! What egui paints over the arena: name plates, damage numbers and the scoreboard.

pub mod labels;
pub mod outlined_text;
pub mod scoreboard;
