//! Staying in step with a game that changes its rules.

mod broken;
mod commands;
mod noticing;
mod referee;
