//! Decides when the brain wakes, so that a burst of letters is answered as one. No I/O.

use std::time::{Duration, Instant};

use pipo_engine::Ordem;

use super::timers::retry;

/// A burst has ended after this long with no new letter.
const LULL: Duration = Duration::from_secs(3);
/// A burst that goes on is answered this long after it began.
const MAX_WAIT: Duration = Duration::from_secs(20);
/// Letters that the brain left waiting, as when the budget is spent, are offered this often.
const MAX_RETRY: Duration = Duration::from_secs(300);

#[derive(Debug, Default)]
pub(super) struct Burst {
    latest: Option<Ordem>,
    began: Option<Instant>,
    due: Option<Instant>,
    unfinished: u32,
}

impl Burst {
    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// `latest` is the last letter that waits, which may be no news.
    pub(super) fn letter(&mut self, latest: Ordem, now: Instant) {
        if self.latest.replace(latest) != Some(latest) {
            let began = *self.began.get_or_insert(now);
            self.due = Some((now + LULL).min(began + MAX_WAIT));
        }
    }

    pub(super) fn thought(&mut self, all_done: bool, now: Instant) {
        self.began = None;
        // A letter can fall due a second time, as when a pause ends.
        self.latest = self.latest.filter(|_| !all_done);
        self.unfinished = if all_done { 0 } else { self.unfinished.saturating_add(1) };
        self.due = retry(self.unfinished, MAX_RETRY).map(|pause| now + pause);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of `letters` is a second and the latest letter then.
    fn check(letters: impl IntoIterator<Item = (u64, Ordem)>, due_s: u64) {
        let (mut burst, start) = (Burst::default(), Instant::now());
        for (at_s, ordem) in letters {
            burst.letter(ordem, start + Duration::from_secs(at_s));
        }
        assert_eq!(burst.due(), Some(start + Duration::from_secs(due_s)));
    }

    #[test]
    fn each_new_letter_extends_the_wait_up_to_a_limit() {
        check([(0, 7)], 3);
        check([(0, 7), (2, 8), (4, 9)], 7);
        check((0..20).zip(1..), 20);
    }

    #[test]
    fn hearing_of_the_same_letter_again_does_not() {
        check([(0, 7), (1, 7), (2, 7)], 3);
    }

    #[test]
    fn letters_left_waiting_are_offered_less_and_less_often() {
        let (mut burst, now) = (Burst::default(), Instant::now());
        let pauses_s = [false, false, false, true].map(|all_done| {
            burst.thought(all_done, now);
            burst.due().map(|due| (due - now).as_secs())
        });
        assert_eq!(pauses_s, [Some(2), Some(4), Some(8), None]);
    }
}
