//! Emptying the queue of alerts. Each reaches each channel once, unless the channel's answer is lost.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use pipo_engine::calendar::{DAY_MS, MINUTE_MS, SECOND_MS};
use pipo_prompts::Sentences;
use sha2::{Digest, Sha256};

use crate::remote::delivery::Undelivered;
use crate::resident::village::Village;
use crate::storage::home::Home;
use crate::storage::settings::Settings;
use crate::storage::store::Store;
use crate::storage::store::dispatches::{Content, Dispatch};
use crate::sys::clock::Clock;
use crate::sys::hex::hex;
use crate::sys::lock::Lock;
use crate::sys::net::Net;

const LOCK_FILE: &str = "envios.lock";
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
/// A request in flight may finish after the signal to stop, so that it is not made again.
pub(super) const GRACE: Duration = Duration::from_secs(2);
const ALERT_SHELF_LIFE_MS: i64 = 7 * DAY_MS;
const FIRST_REST_MS: i64 = 3 * SECOND_MS;
const LONGEST_REST_MS: i64 = 5 * MINUTE_MS;

/// All that sending needs. It is less than a village, which may not open.
pub(crate) struct Courier<'a> {
    pub(super) home: &'a Home,
    pub(super) store: &'a Store,
    pub(super) settings: &'a Settings,
    pub(super) sentences: &'a Sentences,
    pub(super) net: &'a Net,
    pub(super) clock: &'a Clock,
    pub(super) rests: &'a Rests,
}

/// The addresses that have just failed, by digest. A new process tries them all at once.
#[derive(Default)]
pub(super) struct Rests(RefCell<BTreeMap<String, Rest>>);

#[derive(Clone, Copy)]
struct Rest {
    length_ms: i64,
    until_ms: i64,
}

impl<'a> Courier<'a> {
    pub(crate) fn of(village: &'a Village) -> Self {
        let Village { home, store, settings, sentences, net, clock, outreach, .. } = village;
        Self { home, store, settings, sentences, net, clock, rests: &outreach.rests }
    }

    pub(super) fn send_alerts(&self) -> Result<()> {
        let is_alert = |dispatch: &Dispatch| matches!(dispatch.content, Content::Alert { .. });
        if !self.store.dispatches().waiting()?.iter().any(is_alert) {
            return Ok(());
        }
        let Some(_lock) = self.lock()? else { return Ok(()) };
        let mut waiting = self.store.dispatches().waiting()?;
        waiting.sort_by_key(|it| !matches!(it.content, Content::Alert { is_urgent: true, .. }));
        waiting.iter().try_for_each(|dispatch| self.send_alert(dispatch))
    }

    /// Whoever holds it reads the queue again, so two processes never send the same thing.
    pub(super) fn lock(&self) -> Result<Option<Lock>> {
        Lock::take(&self.home.dir.join(LOCK_FILE), LOCK_PATIENCE, self.net.stop())
    }

    /// All the channels are tried at once, so that a dead one holds up no other.
    fn send_alert(&self, dispatch: &Dispatch) -> Result<()> {
        let Content::Alert { text, is_urgent } = &dispatch.content else { return Ok(()) };
        let (queue, now_ms) = (self.store.dispatches(), self.clock.now_ms());
        if now_ms - dispatch.saved_ms > ALERT_SHELF_LIFE_MS {
            return queue.close(dispatch.id);
        }
        let channels = self.settings.alerts.channels();
        let unreached = channels.iter().map(|channel| (channel, digest(&channel.identity())));
        let unreached: Vec<_> =
            unreached.filter(|(_, digest)| !dispatch.reached.contains(digest)).collect();
        let mut posts: FuturesUnordered<_> = (unreached.iter())
            .filter(|(_, digest)| !self.rests.holds(digest, now_ms))
            .map(|(channel, digest)| async move {
                (channel, digest, channel.post(self.net, text, *is_urgent).await)
            })
            .collect();
        let mut left = unreached.len();
        while let Some((channel, digest, outcome)) =
            self.net.wait_with_grace(GRACE, posts.next())?
        {
            if outcome.is_ok() {
                queue.note_reached(dispatch.id, digest)?;
                left -= 1;
            }
            self.note(
                digest,
                outcome,
                format_args!("um alerta espera: o canal alertas.{}", channel.service()),
            );
        }
        // With no channel it waits too, for one that the operator may yet set up.
        if left == 0 && !channels.is_empty() { queue.close(dispatch.id) } else { Ok(()) }
    }

    /// Rests an address that failed, for twice as long each time. Only the first time is told.
    pub(super) fn note(
        &self,
        digest: &str,
        outcome: Result<(), Undelivered>,
        subject: impl Display,
    ) {
        let mut rests = self.rests.0.borrow_mut();
        let (last, Err(failure)) = (rests.remove(digest), outcome) else { return };
        if last.is_none() {
            tracing::warn!("{subject} {failure}");
        }
        let length_ms =
            last.map_or(FIRST_REST_MS, |last| (last.length_ms * 2).min(LONGEST_REST_MS));
        let asked_ms = match failure {
            Undelivered::Throttled { wait: Some(wait) } => {
                wait.as_millis().min(DAY_MS as u128) as i64
            }
            _ => 0,
        };
        rests.insert(
            digest.to_owned(),
            Rest { length_ms, until_ms: self.clock.now_ms() + length_ms.max(asked_ms) },
        );
    }
}

impl Rests {
    pub(super) fn holds(&self, digest: &str, now_ms: i64) -> bool {
        self.0.borrow().get(digest).is_some_and(|rest| now_ms < rest.until_ms)
    }

    pub(super) fn shortest(&self, now_ms: i64) -> Option<Duration> {
        let rests = self.0.borrow();
        rests
            .values()
            .filter_map(|rest| u64::try_from(rest.until_ms - now_ms).ok())
            .min()
            .map(Duration::from_millis)
    }
}

/// Stands for a secret address, in the store and in memory.
pub(super) fn digest(address: &str) -> String {
    hex(Sha256::digest(address).into_iter().take(8))
}
