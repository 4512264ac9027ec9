//! Every integration test, in one binary so that the engine is linked once.

mod generated;
mod properties;
mod rules;
mod support;
