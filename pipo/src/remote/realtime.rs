//! Listens to a village's Realtime channel.
//!
//! Anyone with the public key can broadcast, so no payload leaves this module: a broadcast is only
//! a hint to read the log.

mod frame;
mod socket;

use std::convert::Infallible;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use self::frame::Incoming;
use self::socket::Socket;
use crate::remote::log::supabase::Server;
use crate::sys::net::Net;

/// How often the server wants to hear from a client.
pub const HEARTBEAT: Duration = Duration::from_secs(25);
const JOIN_TIMEOUT: Duration = Duration::from_secs(15);
/// Jitter adds up to as much again to each pause.
const PAUSES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(250))
    .with_max_delay(Duration::from_secs(30))
    .without_max_times()
    .with_jitter();

/// One village's channel.
#[derive(Debug)]
pub struct Channel {
    pub server: Server,
    pub village_id: String,
    pub heartbeat: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    /// The channel is open. What was broadcast before is gone, so the log should be read.
    Joined,
    /// Someone says that the log has grown.
    Hint,
    /// The channel was lost or could not be joined, and will be tried again.
    Dropped,
}

impl Channel {
    /// Listens, and rejoins after every drop, until the future is dropped.
    pub async fn listen(&self, net: &Net, mut tell: impl FnMut(Heard)) -> Infallible {
        let mut pauses = PAUSES.build();
        let mut in_outage = false;
        loop {
            // A server that accepts and drops at once is still the same outage.
            let proven = || {
                pauses = PAUSES.build();
                if std::mem::take(&mut in_outage) {
                    tracing::info!("voltei a ouvir a vila em tempo real");
                }
            };
            let Err(error) = self.attend(net, &mut tell, proven).await;
            let reason = self.server.key().scrub(&error.to_string());
            if std::mem::replace(&mut in_outage, true) {
                tracing::debug!("ainda sem tempo real: {reason}");
            } else {
                tracing::warn!(
                    "fiquei sem o tempo real ({reason}); vou reconectar sozinho e, até lá, \
                     consulto a vila de tempos em tempos"
                );
            }
            tell(Heard::Dropped);
            sleep(pauses.next().unwrap_or(HEARTBEAT)).await;
        }
    }

    /// Joins once and leaves, to see that it can be done.
    pub(crate) async fn probe(&self, net: &Net) -> Result<()> {
        timeout(JOIN_TIMEOUT, self.join(net)).await.context("o servidor não respondeu")?.map(drop)
    }

    /// One connection, to its end. `proven` is called whenever it shows that it works.
    async fn attend(
        &self,
        net: &Net,
        tell: &mut impl FnMut(Heard),
        mut proven: impl FnMut(),
    ) -> Result<Infallible> {
        let joining = timeout(JOIN_TIMEOUT, self.join(net));
        let mut socket = joining.await.context("o servidor não respondeu")??;
        tell(Heard::Joined);
        let mut beats = 0;
        loop {
            // Nothing is owed for the first period.
            let mut answered = beats == 0;
            let next_beat = Instant::now() + self.heartbeat;
            if !answered {
                timeout_at(next_beat, socket.send(frame::heartbeat(beats)))
                    .await
                    .ok()
                    .transpose()?;
            }
            while Instant::now() < next_beat
                && let Ok(incoming) = timeout_at(next_beat, socket.receive()).await
            {
                match incoming? {
                    Incoming::Command => tell(Heard::Hint),
                    Incoming::Pulse => answered = true,
                    Incoming::Ended => bail!("o servidor fechou o canal"),
                    Incoming::Joined | Incoming::Other => continue,
                }
                proven();
            }
            ensure!(answered, "o servidor parou de responder");
            beats += 1;
        }
    }

    async fn join(&self, net: &Net) -> Result<Socket> {
        let mut socket = Socket::open(net, &self.server).await?;
        socket.send(frame::join(&self.village_id)).await?;
        loop {
            match socket.receive().await? {
                Incoming::Joined => return Ok(socket),
                Incoming::Ended => bail!("o servidor recusou o canal"),
                _ => {}
            }
        }
    }
}
