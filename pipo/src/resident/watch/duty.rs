//! What a watcher does in one village, and how it tells others how that is going.

use std::sync::Arc;

use crate::resident::named_village::NamedVillage;
use crate::resident::routine::Scope;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Duty {
    pub scope: Scope,
    pub thinks: bool,
}

/// Hears of each failure in words, and `None` after work that went well.
pub(crate) type Pulse = Arc<dyn Fn(&NamedVillage, Post, Option<&str>) + Send + Sync>;

/// One of a village's two threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Post {
    Body,
    Brain,
}
