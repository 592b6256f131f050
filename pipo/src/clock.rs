//! Where the time comes from.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Instant, SystemTime};

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// Set at start by `PIPO_AGORA`, and running from there.
    Rehearsal {
        start_ms: i64,
        started: Instant,
    },
    /// Moved by a simulation.
    Manual(Arc<AtomicI64>),
}

impl Clock {
    pub fn rehearsal(start_ms: i64) -> Self {
        Self::Rehearsal { start_ms, started: Instant::now() }
    }

    pub fn is_rehearsal(&self) -> bool {
        matches!(self, Self::Rehearsal { .. })
    }

    /// Epoch milliseconds.
    pub fn now_ms(&self) -> i64 {
        match self {
            Self::System => {
                SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
            }
            Self::Rehearsal { start_ms, started } => {
                start_ms + started.elapsed().as_millis() as i64
            }
            Self::Manual(now_ms) => now_ms.load(Ordering::SeqCst),
        }
    }
}
