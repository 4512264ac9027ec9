//! Every integration test, in one binary so that the engine is linked once.

mod commands;
mod design;
mod generated;
mod odds;
#[cfg(feature = "gui")]
mod panels;
mod program;
mod properties;
mod rules;
mod support;
