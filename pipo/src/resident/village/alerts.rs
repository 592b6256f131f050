//! Wrong clocks and changed rules: what the operator must hear about.

use anyhow::Result;
use pipo_engine::calendar;

use super::Village;
use crate::sys::clock::{MAX_SKEW_MS, check_skew};

/// Which warnings stand, so that a watcher gives each once and not at every pass.
#[derive(Debug, Default)]
pub(super) struct Alerts {
    drift: bool,
    future: bool,
}

impl Village {
    /// Fails if this machine's clock is too far from the server's for anything to be sent.
    pub(crate) fn check_clock(&self) -> Result<()> {
        self.ahead_of_server_ms(self.clock.now_ms()).map_or(Ok(()), check_skew)
    }

    /// Whether a command was stamped by a clock that ran ahead, and has been set right since.
    pub(crate) fn is_in_the_future(&self, at_ms: i64) -> bool {
        self.ahead_of_server_ms(at_ms).unwrap_or(at_ms - self.clock.now_ms()) > MAX_SKEW_MS
    }

    /// The village's own time, if someone's clock has put it in the future.
    pub fn future(&self) -> Result<Option<String>> {
        let (world, now_ms) = (self.state().referee.world()?, self.clock.now_ms());
        let date = world.date.as_ref().and_then(|date| date.parse::<calendar::Date>().ok());
        Ok(if self.check_clock().is_err() {
            None
        } else if self.is_in_the_future(world.now_ms) {
            Some(calendar::written(world.now_ms))
        } else {
            let date = date.filter(|date| *date > calendar::date(now_ms + MAX_SKEW_MS));
            date.map(|date| date.format("%d/%m/%Y").to_string())
        })
    }

    pub(super) fn raise_alerts(&mut self) -> Result<()> {
        let (drift, future) =
            (self.holding_back().or(self.forgotten_game_warning()?), self.future()?);
        if let Some(drift) = drift.as_ref().filter(|_| !self.alerts.drift) {
            tracing::warn!("{drift}");
        }
        if let Some(when) = future.as_ref().filter(|_| !self.alerts.future) {
            tracing::warn!(
                "o relógio de alguém da família levou a vila para o futuro ({when}); até lá o tempo \
                 dela fica parado: peça que confiram a data e a hora dos aparelhos"
            );
        }
        self.alerts = Alerts { drift: drift.is_some(), future: future.is_some() };
        Ok(())
    }

    fn ahead_of_server_ms(&self, at_ms: i64) -> Option<i64> {
        let server_ms = self.log.server_time_ms().filter(|_| !self.clock.is_rehearsal())?;
        Some(at_ms.saturating_sub(server_ms))
    }
}
