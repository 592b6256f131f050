//! How other threads wake a village's. Nudges merge, so no flood of them can queue up.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use pipo_engine::Ordem;
use tokio::sync::Notify;

use crate::sys::net::{Net, Stopped};

/// What has happened since the last look.
#[derive(Debug, Default)]
pub(super) struct Nudges {
    /// The agenda says that a pass is due.
    pub(super) tick: bool,
    /// The log may have grown.
    pub(super) hint: bool,
    /// Whether the channel is open, if that has changed.
    pub(super) hearing: Option<bool>,
    /// The latest letter that waits for the brain.
    pub(super) letter: Option<Ordem>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bell(Arc<(Mutex<Nudges>, Notify)>);

impl Bell {
    pub(super) fn ring(&self, nudge: impl FnOnce(&mut Nudges)) {
        nudge(&mut self.nudges());
        self.0.1.notify_one();
    }

    pub(super) fn take(&self) -> Nudges {
        mem::take(&mut self.nudges())
    }

    /// Blocks until a ring or `deadline`. A ring since the last sleep counts.
    pub(super) fn sleep(&self, net: &Net, deadline: Option<Instant>) -> Result<(), Stopped> {
        net.wait(async {
            let rung = self.0.1.notified();
            match deadline {
                Some(deadline) => _ = tokio::time::timeout_at(deadline.into(), rung).await,
                None => rung.await,
            }
        })
    }

    fn nudges(&self) -> MutexGuard<'_, Nudges> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
