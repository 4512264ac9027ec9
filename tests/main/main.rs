//! Every integration test, in one binary so that the engine is linked once.

mod design;
mod generated;
mod properties;
mod rules;
mod support;
