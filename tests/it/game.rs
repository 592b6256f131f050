//! Staying in step with a game that changes its rules.

mod broken;
mod noticing;
mod referee;
