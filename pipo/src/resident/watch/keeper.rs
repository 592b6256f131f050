//! A village's main thread: does what its timers say, and sleeps in between.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;

use super::ear::Ear;
use super::nudges::{Bell, Nudges};
use super::seat::Seat;
use super::timers::{Findings, Next, Timers, Work};
use crate::policy::body;
use crate::resident::brain;
use crate::resident::outreach;
use crate::resident::pass::Happening;
use crate::resident::routine::{self, Scope};
use crate::resident::talk::Company;
use crate::resident::village::{Role, Village};
use crate::storage::presence::{Sign, Watcher};
use crate::sys::net::Stopped;

/// The longest time without reading the log: a broadcast can be lost even on an open channel.
const POLL_HEARING: Duration = Duration::from_secs(300);
/// With the channel down, as often as a browser.
const POLL_DEAF: Duration = Duration::from_secs(20);
/// A local village has no channel, and costs next to nothing to read.
const POLL_LOCAL: Duration = Duration::from_secs(1);

pub(super) struct Keeper {
    pub(super) scope: Scope,
    /// `None` under an agenda.
    pub(super) interval: Option<Duration>,
    pub(super) bell: Bell,
    pub(super) brain: Option<Bell>,
}

impl Keeper {
    /// When a replay ends, the chores that it held up are done, unless an agenda says when.
    pub(super) fn role(&self) -> Role {
        let (bell, has_interval) = (self.bell.clone(), self.interval.is_some());
        Role::Watcher(Arc::new(move || {
            bell.ring(|nudges| if has_interval { nudges.tick = true } else { nudges.hint = true });
        }))
    }

    pub(super) fn run(&self, seat: Seat) -> Result<Infallible, Stopped> {
        let _span = seat.span().entered();
        let is_local = matches!(seat.target.server(), Ok(None));
        let poll = if is_local { POLL_LOCAL } else { POLL_DEAF };
        let mut timers = Timers::new(self.interval, poll, Instant::now(), SystemTime::now());
        let (mut seated, mut ear, mut greeted) = (seat.take(), None, false);
        let mut sign = None;
        loop {
            heed(&self.bell.take(), &mut timers);
            let work = match timers.next(Instant::now(), SystemTime::now()) {
                Next::Do(work) => work,
                Next::SleepUntil(wake) => {
                    self.bell.sleep(&seated.seat.target.net, Some(wake))?;
                    continue;
                }
            };
            let began = Instant::now();
            let findings = seated.attempt(|village, tell| {
                if !std::mem::replace(&mut greeted, true) {
                    let dry = if village.is_dry() { " (ensaio: nada é enviado)" } else { "" };
                    tracing::info!("vigiando {}{dry}; Ctrl+C para parar", village.name());
                }
                if !village.is_dry() && !sign.as_ref().is_some_and(Sign::is_up) {
                    sign = Some(Sign::put_up(&village.home.dir, self.watcher())?);
                }
                if !ear.as_ref().is_some_and(|ear: &Ear| ear.is_on(village)) {
                    ear = Ear::open(village, &self.bell)?;
                }
                let findings = self.work(work, village, tell)?;
                Ok((findings, village.promise_due_in()?))
            })?;
            let (findings, promise_in) = findings.unzip();
            timers.finish(work, findings, Instant::now());
            timers.promise_in(promise_in.flatten(), began, Instant::now());
            if !timers.is_retrying() {
                seated.all_is_well();
            }
        }
    }

    fn watcher(&self) -> Watcher {
        if self.scope == Scope::Body { Watcher::Working } else { Watcher::Listening }
    }

    fn work(
        &self,
        work: Work,
        village: &mut Village,
        tell: &mut dyn FnMut(Happening<'_>),
    ) -> Result<Findings> {
        let scope = match (work, self.scope) {
            (Work::Read, _) if village.is_dry() => Scope::Inbox,
            (Work::Read, Scope::Body) => Scope::Upkeep,
            (_, scope) => scope,
        };
        let before = village.state().cursor;
        let company = if self.brain.is_some() { Company::Model } else { Company::Nobody };
        routine::run_in(company, village, scope, tell)?;
        if let Some(bell) = &self.brain {
            call_the_brain(village, bell)?;
        }
        Ok(Findings {
            retry_in: outreach::retry_in(village),
            log_grew: village.state().cursor > before && !village.is_dry(),
            plant_asks_in: if self.scope == Scope::Body { plant_asks_in(village)? } else { None },
        })
    }
}

fn heed(nudges: &Nudges, timers: &mut Timers) {
    if nudges.tick {
        timers.tick(Instant::now());
    }
    if nudges.hint {
        timers.hint();
    }
    if let Some(hearing) = nudges.hearing {
        timers.poll_every(if hearing { POLL_HEARING } else { POLL_DEAF });
    }
}

/// Letters that are not for a model leave its thread asleep.
fn call_the_brain(village: &Village, bell: &Bell) -> Result<()> {
    let due = brain::due(village)?.into_iter().flat_map(|batch| batch.letters);
    match due.map(|letter| letter.ordem).max() {
        Some(latest) => bell.ring(|nudges| nudges.letter = Some(latest)),
        None => brain::let_exhausted_talk_go(village)?,
    }
    Ok(())
}

fn plant_asks_in(village: &Village) -> Result<Option<Duration>> {
    village.with_scene(|scene, _| {
        let wake_ms = body::next_wake_ms(scene, &village.settings.manners)?;
        Some(Duration::from_millis(wake_ms.abs_diff(scene.now_ms)))
    })
}
