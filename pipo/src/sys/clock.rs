//! Where the time comes from.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Instant, SystemTime};

use anyhow::{Result, ensure};
use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS};

/// A command from a clock that is further off would move the whole family's calendar for good.
pub(crate) const MAX_SKEW_MS: i64 = 5 * MINUTE_MS;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// Set at start by `PIPO_AGORA`, and running from there.
    Rehearsal {
        start_ms: i64,
        started: Instant,
    },
    /// Moved by a simulation.
    Manual(Arc<AtomicI64>),
}

impl Clock {
    pub(crate) fn rehearsal(start_ms: i64) -> Self {
        Self::Rehearsal { start_ms, started: Instant::now() }
    }

    pub(crate) fn is_rehearsal(&self) -> bool {
        matches!(self, Self::Rehearsal { .. })
    }

    /// Epoch milliseconds.
    pub fn now_ms(&self) -> i64 {
        match self {
            Self::System => {
                SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64)
            }
            Self::Rehearsal { start_ms, started } => {
                start_ms + started.elapsed().as_millis() as i64
            }
            Self::Manual(now_ms) => now_ms.load(Ordering::SeqCst),
        }
    }
}

/// Fails if this machine is too far ahead of the server, or behind it, for anything to be sent.
pub(crate) fn check_skew(ahead_ms: i64) -> Result<()> {
    let side = if ahead_ms > 0 { "adiantado" } else { "atrasado" };
    ensure!(
        ahead_ms.abs() <= MAX_SKEW_MS,
        "o relógio desta máquina está {} {side} em relação ao servidor; nada será enviado, \
         para não mexer no calendário da família: acerte a data e a hora",
        roughly(ahead_ms.abs())
    );
    Ok(())
}

fn roughly(ms: i64) -> String {
    let units = [(DAY_MS, "dias"), (HOUR_MS, "horas")];
    let (unit_ms, unit) =
        units.into_iter().find(|(unit_ms, _)| ms >= 2 * unit_ms).unwrap_or((MINUTE_MS, "min"));
    format!("{} {unit}", (ms + unit_ms / 2) / unit_ms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_clock_is_told_in_a_unit_that_fits() {
        for (ahead_ms, told) in [
            (6 * MINUTE_MS, "6 min adiantado"),
            (DAY_MS - 500, "24 horas adiantado"),
            (-365 * DAY_MS, "365 dias atrasado"),
        ] {
            assert!(check_skew(ahead_ms).unwrap_err().to_string().contains(told), "{told}");
        }
    }
}
