//! A village's second thread, where the model can take as long as it likes.

use std::convert::Infallible;
use std::time::Instant;

use super::burst::Burst;
use super::nudges::Bell;
use super::seat::{Seat, Think};
use crate::resident::brain::{self, Brain};
use crate::resident::pass::Happening;
use crate::resident::routine::{self, Scope};
use crate::resident::talk::{self, Company};
use crate::sys::net::Stopped;

pub(super) fn run(seat: Seat, think: &Think, bell: &Bell) -> Result<Infallible, Stopped> {
    let _span = seat.span().entered();
    if let Err(unready) = Brain::configured(&seat.target.settings, &seat.target.net) {
        tracing::warn!("{unready:#}");
    }
    let (mut seated, mut burst) = (seat.take(), Burst::default());
    loop {
        if let Some(latest) = bell.take().letter {
            burst.letter(latest, Instant::now());
        }
        if burst.due().is_none_or(|due| due > Instant::now()) {
            bell.sleep(&seated.seat.target.net, burst.due())?;
            continue;
        }
        let all_done = seated.attempt(|village, tell| {
            // It sends an answer that a failure left behind. A dry one repeats the keeper's lines.
            let quiet: &mut dyn FnMut(Happening<'_>) = &mut |_| {};
            let echo = if village.is_dry() { quiet } else { &mut *tell };
            routine::run_in(Company::Model, village, Scope::Upkeep, echo)?;
            talk::after_the_brain(village, tell, &**think)?;
            Ok(brain::due(village)?.is_empty())
        })?;
        burst.thought(all_done == Some(true), Instant::now());
        if all_done == Some(true) {
            seated.all_is_well();
            seated.leave();
        }
    }
}
