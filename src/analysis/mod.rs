//! Numbers about fights: sheets, statistics, exact odds and design tools.

pub mod sheet;
