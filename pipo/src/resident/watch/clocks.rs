//! Notices a suspend or a clock step, by comparing the wall clock with the steady one.

use std::mem;
use std::time::{Duration, Instant, SystemTime};

/// How often the clocks should be compared, and so the longest that a jump goes unnoticed.
pub(super) const LOOK_EVERY: Duration = Duration::from_secs(30);
const JUMP: Duration = Duration::from_secs(60);

/// Both clocks at the last look.
#[derive(Debug)]
pub(super) struct Clocks(pub(super) Instant, pub(super) SystemTime);

impl Clocks {
    /// On Linux and macOS, `Instant` stands still while the machine is suspended.
    pub(super) fn have_jumped(&mut self, now: Instant, wall: SystemTime) -> bool {
        let Self(then, wall_then) = mem::replace(self, Self(now, wall));
        let expected = wall_then + (now - then);
        wall.duration_since(expected).unwrap_or_else(|behind| behind.duration()) > JUMP
    }
}
