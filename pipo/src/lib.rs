//! Pipo, a resident of *Vila da Família*. `docs/architecture.md` is the map of this crate.

pub mod agreement;
pub mod body;
pub mod chat;
pub mod drift;
pub mod family;
pub mod game;
pub mod history;
pub mod house_rules;
pub mod limits;
pub mod log;
pub mod model;
pub mod moderation;
pub mod net;
pub mod realtime;
pub mod report;
pub mod scene;
pub mod secret;
pub mod simulation;
pub mod span;
pub mod speech;
pub mod spell;
pub mod state;
pub mod veto;
pub mod watch;
