//! The timers, on a clock that jumps to each wake-up.

use super::Work::{Pass, Read};
use super::*;

const QUIET: Option<Findings> =
    Some(Findings { retry_in: None, log_grew: false, plant_asks_in: None });
const NEWS: Option<Findings> =
    Some(Findings { retry_in: None, log_grew: true, plant_asks_in: None });
const FAILED: Option<Findings> = None;
const HOUR: u64 = 3600;

struct Harness {
    timers: Timers,
    start: Instant,
    now: Instant,
    wall: SystemTime,
}

impl Harness {
    fn new(interval_s: Option<u64>, poll_s: u64) -> Self {
        let (now, wall) = (Instant::now(), SystemTime::UNIX_EPOCH + seconds(100 * HOUR));
        let timers = Timers::new(interval_s.map(seconds), seconds(poll_s), now, wall);
        Self { timers, start: now, now, wall }
    }

    /// Sleeps until there is work, checks what and when it is, and gives it an outcome.
    #[track_caller]
    fn check(&mut self, expected: Work, at_s: u64, findings: Option<Findings>) {
        for _ in 0..10_000 {
            match self.timers.next(self.now, self.wall) {
                Next::SleepUntil(wake) => self.pass_time(wake - self.now),
                Next::Do(work) => {
                    assert_eq!((work, self.now - self.start), (expected, seconds(at_s)));
                    return self.timers.finish(work, findings, self.now);
                }
            }
        }
        panic!("no work ever came");
    }

    fn pass_time(&mut self, time: Duration) {
        self.now += time;
        self.wall += time;
    }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn plant_in(wait_s: u64) -> Option<Findings> {
    Some(Findings { retry_in: None, log_grew: true, plant_asks_in: Some(seconds(wait_s)) })
}

#[test]
fn a_failed_pass_is_retried_after_two_seconds_doubling_up_to_the_interval() {
    let mut it = Harness::new(Some(10), HOUR);
    for at_s in [0, 2, 6, 14, 24] {
        it.check(Pass, at_s, FAILED);
    }
    it.check(Pass, 34, QUIET);
    it.check(Pass, 44, FAILED);
    it.check(Pass, 46, QUIET);
}

#[test]
fn months_of_failures_do_not_overflow() {
    assert_eq!(retry(u32::MAX, seconds(300)), Some(seconds(300)));
}

#[test]
fn under_an_agenda_only_ticks_and_retries_bring_a_pass() {
    let mut it = Harness::new(None, 300);
    it.check(Pass, 0, FAILED);
    it.check(Pass, 2, QUIET);
    it.check(Read, 302, QUIET);
    it.timers.tick(it.now);
    it.check(Pass, 302, QUIET);
}

#[test]
fn true_hints_are_followed_at_once_however_many() {
    let mut it = Harness::new(Some(60), HOUR);
    it.check(Pass, 0, QUIET);
    for _ in 0..100 {
        it.timers.hint();
        it.check(Read, 0, NEWS);
    }
    it.check(Pass, 60, QUIET);
}

#[test]
fn forged_hints_cost_one_read_a_second_and_are_forgotten_after_a_pause() {
    let mut it = Harness::new(Some(60), HOUR);
    it.check(Pass, 0, NEWS);
    for at_s in [0, 0, 0, 1, 2, 3] {
        (0..1000).for_each(|_| it.timers.hint());
        it.check(Read, at_s, QUIET);
    }
    it.pass_time(seconds(1));
    it.timers.hint();
    it.check(Read, 4, NEWS);
}

#[test]
fn a_failed_read_is_retried_without_a_new_hint() {
    let mut it = Harness::new(Some(HOUR), 300);
    it.check(Pass, 0, QUIET);
    it.timers.hint();
    it.check(Read, 0, FAILED);
    it.check(Read, 2, FAILED);
    it.check(Read, 6, NEWS);
    it.check(Read, 306, QUIET);
}

#[test]
fn a_hint_does_not_hasten_a_pass_that_keeps_failing() {
    let mut it = Harness::new(Some(60), HOUR);
    it.check(Pass, 0, FAILED);
    it.timers.hint();
    it.check(Read, 0, NEWS);
    it.check(Pass, 2, FAILED);
    it.check(Pass, 6, FAILED);
}

#[test]
fn losing_the_channel_shortens_the_poll() {
    let mut it = Harness::new(Some(HOUR), 300);
    it.check(Pass, 0, QUIET);
    it.timers.poll_every(seconds(20));
    it.check(Read, 20, QUIET);
    it.check(Read, 40, QUIET);
}

#[test]
fn the_body_wakes_for_the_first_plant_and_rests_between_plants() {
    let mut it = Harness::new(Some(HOUR), HOUR);
    it.check(Pass, 0, plant_in(90));
    it.timers.hint();
    it.check(Read, 0, plant_in(500));
    it.check(Pass, 90, plant_in(0));
    it.check(Pass, 95, QUIET);
    it.check(Pass, 95 + HOUR, QUIET);
}

#[test]
fn a_suspend_is_followed_by_one_pass_whether_or_not_the_steady_clock_counted_it() {
    for counted_s in [0, 9 * HOUR] {
        let mut it = Harness::new(Some(300), 600);
        it.check(Pass, 0, plant_in(100));
        it.now += seconds(counted_s);
        it.wall += seconds(9 * HOUR);
        it.check(Pass, counted_s, QUIET);
        it.check(Pass, counted_s + 300, QUIET);
    }
}

#[test]
fn a_clock_set_back_does_not_stall_the_passes() {
    let mut it = Harness::new(Some(300), 600);
    it.check(Pass, 0, QUIET);
    it.wall -= seconds(9 * HOUR);
    it.check(Pass, 0, QUIET);
    it.check(Pass, 300, QUIET);
}
