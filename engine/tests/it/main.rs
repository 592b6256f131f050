//! The boundaries, caps and costs of the rules, in one test binary.

#![allow(clippy::panic, clippy::unwrap_used)]

mod clock;
mod day;
mod farming;
mod making;
mod people;
mod properties;
mod scene;
mod telling;
mod trade;
mod woods;
