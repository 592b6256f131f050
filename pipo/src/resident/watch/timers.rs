//! Decides when a watched village works next. No I/O: time is an argument.
//!
//! A timer is one instant and never a queue, so no pause, however long, is followed by a burst.

use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime};

use super::clocks::{Clocks, LOOK_EVERY};

const FIRST_RETRY: Duration = Duration::from_secs(2);
/// Under an agenda there is no interval to double up to.
const AGENDA_MAX_RETRY: Duration = Duration::from_secs(300);
/// Plants that ask one after another share a pass.
const MIN_REST: Duration = Duration::from_secs(5);
/// Hints that bring nothing this many times in a row are then followed once per [`HINT_GAP`].
const FREE_HINTS: u32 = 3;
const HINT_GAP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    /// The first pass, the schedule's next, or the retry of one that failed.
    Pass,
    /// A plant is about to ask for something.
    Plant,
    /// Someone said that the log has grown.
    Hint,
    /// A reminder or a relay may be due.
    Promise,
    /// The safety net under the hints.
    Poll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// Read the log, collect letters and do the chores.
    Pass,
    /// Read the log and collect letters.
    Read,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    Do(Work),
    SleepUntil(Instant),
}

/// What work that went well found out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Findings {
    pub(super) log_grew: bool,
    pub(super) plant_asks_in: Option<Duration>,
    /// Of an alert or a push that did not get through.
    pub(super) retry_in: Option<Duration>,
}

#[derive(Debug)]
pub(super) struct Timers {
    due: BTreeMap<Timer, Instant>,
    /// `None` under an agenda, whose ticks come through [`Self::tick`].
    interval: Option<Duration>,
    poll: Duration,
    failed_passes: u32,
    failed_reads: u32,
    fruitless_reads: u32,
    last_pass: Instant,
    last_read: Instant,
    clocks: Clocks,
}

impl Timers {
    pub(super) fn new(
        interval: Option<Duration>,
        poll: Duration,
        now: Instant,
        wall: SystemTime,
    ) -> Self {
        Self {
            due: BTreeMap::from([(Timer::Pass, now)]),
            interval,
            poll,
            failed_passes: 0,
            failed_reads: 0,
            fruitless_reads: 0,
            last_pass: now,
            last_read: now,
            clocks: Clocks(now, wall),
        }
    }

    /// Work that is handed out must be reported to [`Self::finish`].
    pub(super) fn next(&mut self, now: Instant, wall: SystemTime) -> Next {
        if self.clocks.have_jumped(now, wall) {
            self.tick(now);
        }
        match self.due.iter().find(|&(_, &at)| at <= now) {
            Some((Timer::Pass | Timer::Plant, _)) => Next::Do(Work::Pass),
            Some((Timer::Hint | Timer::Promise | Timer::Poll, _)) => Next::Do(Work::Read),
            None => Next::SleepUntil(self.due.values().copied().fold(now + LOOK_EVERY, Ord::min)),
        }
    }

    /// The agenda says that a pass is due.
    pub(super) fn tick(&mut self, now: Instant) {
        self.no_later_than(Timer::Pass, now);
    }

    pub(super) fn hint(&mut self) {
        let gap = if self.fruitless_reads < FREE_HINTS { Duration::ZERO } else { HINT_GAP };
        self.no_later_than(Timer::Hint, self.last_read + gap);
    }

    /// Changes the longest time without reading the log.
    pub(super) fn poll_every(&mut self, poll: Duration) {
        self.poll = poll;
        if self.failed_reads == 0 {
            self.due.insert(Timer::Poll, self.last_read + poll);
        }
    }

    /// `findings` is `None` if the work failed.
    pub(super) fn finish(&mut self, work: Work, findings: Option<Findings>, now: Instant) {
        let failures = |before: u32| if findings.is_some() { 0 } else { before.saturating_add(1) };
        if work == Work::Pass {
            self.due.retain(|timer, _| *timer == Timer::Promise);
            self.last_pass = now;
            self.failed_passes = failures(self.failed_passes);
            let longest = self.interval.unwrap_or(AGENDA_MAX_RETRY);
            let rest = retry(self.failed_passes, longest).or(self.interval);
            self.due.extend(rest.map(|rest| (Timer::Pass, now + rest)));
        }
        // A failed pass has its own retry, which also reads.
        self.failed_reads = if work == Work::Read { failures(self.failed_reads) } else { 0 };
        self.last_read = now;
        self.due.remove(&Timer::Hint);
        self.due
            .insert(Timer::Poll, now + retry(self.failed_reads, self.poll).unwrap_or(self.poll));

        let Findings { log_grew, plant_asks_in, retry_in } = findings.unwrap_or_default();
        self.fruitless_reads = if log_grew { 0 } else { self.fruitless_reads.saturating_add(1) };
        if let Some(retry) = retry_in.and_then(|wait| now.checked_add(wait)) {
            self.no_later_than(Timer::Poll, retry);
        }
        if let Some(asks) = plant_asks_in.and_then(|wait| now.checked_add(wait)) {
            self.no_later_than(Timer::Plant, asks.max(self.last_pass + MIN_REST));
        }
    }

    /// How long until a promise may be due, as found by the work that ran from `began` to `now`. One
    /// that fell due meanwhile may have been missed.
    pub(super) fn promise_in(&mut self, wait: Option<Duration>, began: Instant, now: Instant) {
        let missed = self.due.remove(&Timer::Promise).filter(|at| began < *at && *at <= now);
        self.due.extend(missed.or_else(|| now.checked_add(wait?)).map(|at| (Timer::Promise, at)));
    }

    pub(super) fn is_retrying(&self) -> bool {
        self.failed_passes > 0 || self.failed_reads > 0
    }

    fn no_later_than(&mut self, timer: Timer, at: Instant) {
        self.due.entry(timer).and_modify(|due| *due = at.min(*due)).or_insert(at);
    }
}

/// The pause after so many failures in a row, if there were any.
pub(super) fn retry(failures: u32, longest: Duration) -> Option<Duration> {
    Some(FIRST_RETRY.saturating_mul(2_u32.saturating_pow(failures.checked_sub(1)?)).min(longest))
}

#[cfg(test)]
mod tests;
