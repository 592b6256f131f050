//! Pipo, a resident of *Vila da Família*. `docs/architecture.md` is the map of this crate.

// Each folder imports only from those above it, and a test holds that.
pub mod sys;

pub mod text;

pub mod facts;

pub mod policy;

pub mod remote;

pub mod storage;

pub mod resident;

pub mod lab;

mod serve;

pub mod cli;

#[doc(hidden)]
pub use self::released::*;

/// The paths of version 0.1, which programs may still use.
mod released {
    pub use crate::facts::{drift, history, state};
    pub use crate::lab::{simulated_family as family, simulation};
    pub use crate::policy::{agreement, body, limits, plan, scene};
    pub use crate::remote::{js_referee as game, model, realtime};
    pub use crate::resident::{brain, mouth, pass, routine, village};
    pub use crate::storage::{home, mirror, settings, store};
    pub use crate::sys::{clock, net};
    pub use crate::text::speech;
    pub mod log {
        pub use crate::remote::log::*;
        pub use crate::storage::local_log as local;
    }
}
