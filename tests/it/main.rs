//! Every integration test, in one binary so that it is linked once.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod conformance;
mod game;
mod model;
mod realtime;
mod routine;
mod supabase;
mod support;
