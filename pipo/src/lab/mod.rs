//! A simulated family, and what tries Pipo or a model against one.

pub(crate) mod evaluation;
pub mod simulated_family;
pub mod simulation;
