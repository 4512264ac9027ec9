//! Where fights come from and go to: files, imports, links and stored drafts.

pub mod catalogue;
pub mod document;
pub mod draft;
pub mod host;
pub mod importing;
pub mod library;
pub mod memory_host;
pub mod open_and_save;
pub mod reload;
pub mod sharing;
