//! Every integration test, in one binary so that the engine is linked once.

mod bad_input;
mod commands;
mod design;
mod figures;
mod fuzzed;
mod generated;
mod importing;
mod layers;
mod lints;
mod names;
mod odds;
#[cfg(feature = "gui")]
mod panels;
mod program;
mod promises;
mod properties;
mod rules;
mod support;
mod users_files;
