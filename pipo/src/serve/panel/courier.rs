//! The thread that keeps trying to send what the operator wrote while the server was away.

use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use backon::{BlockingRetryable, ExponentialBuilder};

use super::reader;
use crate::resident::named_village::NamedVillage;
use crate::resident::reply;

/// About a day, after which no message is sent any more.
const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_secs(2))
    .with_max_delay(Duration::from_secs(30))
    .with_max_times(3000);

pub(super) struct Courier(SyncSender<()>);

impl Courier {
    pub(super) fn start(target: NamedVillage) -> Result<Self> {
        let (bell, rings) = mpsc::sync_channel(1);
        reader::spawn(move || {
            for () in rings {
                let resend = (|| reply::resend(&target)).retry(RETRIES).sleep(thread::sleep);
                if let Err(error) = resend.when(|_| !target.net.stop().is_cancelled()).call() {
                    tracing::debug!("um recado ficou na fila: {error:#}");
                }
            }
        })?;
        Ok(Self(bell))
    }

    /// Rings that come while it is busy count as one.
    pub(super) fn ring(&self) {
        let _ = self.0.try_send(());
    }
}
