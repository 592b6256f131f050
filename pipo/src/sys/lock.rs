//! One at a time, across threads and processes.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tokio_util::sync::CancellationToken;

use crate::sys::files;
use crate::sys::net::Stopped;

const RETRY_EVERY: Duration = Duration::from_millis(10);

/// Held until it is dropped. The system lets go of it if the process dies.
#[derive(Debug)]
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if someone else still holds it after `patience`.
    pub(crate) fn take(
        path: &Path,
        patience: Duration,
        stop: &CancellationToken,
    ) -> Result<Option<Self>> {
        let failed = || format!("não consegui usar a trava {}", path.display());
        let file = files::open_private(path).with_context(failed)?;
        let began = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self { _file: file })),
                Err(TryLockError::Error(error)) => return Err(error).with_context(failed),
                Err(TryLockError::WouldBlock) if stop.is_cancelled() => return Err(Stopped.into()),
                Err(TryLockError::WouldBlock) if began.elapsed() >= patience => return Ok(None),
                Err(TryLockError::WouldBlock) => std::thread::sleep(RETRY_EVERY),
            }
        }
    }
}
