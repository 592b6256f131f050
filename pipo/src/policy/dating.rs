//! When a letter was written, whatever its writer's clock says.
//!
//! The log is ordered, so a row is no older than the rows before it or than Pipo's last look at the
//! log, and no newer than the present.

use std::collections::BTreeMap;

use pipo_engine::PlayerId;
use pipo_engine::calendar::MINUTE_MS;

/// Clocks this close to each other are all taken at their word.
const SLACK_MS: i64 = 5 * MINUTE_MS;

/// Dates the rows of one look at the log, in their order.
pub(crate) struct Dating {
    floor_ms: i64,
    now_ms: i64,
    /// How far behind each slow clock is, so that its letters keep their spacing and make no flood.
    lags_ms: BTreeMap<PlayerId, i64>,
}

impl Dating {
    pub(crate) fn new(last_look_ms: Option<i64>, now_ms: i64) -> Self {
        Self { floor_ms: last_look_ms.unwrap_or(0).min(now_ms), now_ms, lags_ms: BTreeMap::new() }
    }

    /// The likeliest time of the next row, which says that it is from `at_ms`.
    pub(crate) fn date(&mut self, by: Option<&PlayerId>, at_ms: i64) -> i64 {
        let behind_ms = self.floor_ms.saturating_sub(at_ms);
        let Some(by) = by.filter(|_| behind_ms > SLACK_MS) else {
            if at_ms <= self.now_ms + SLACK_MS {
                self.floor_ms = at_ms.clamp(self.floor_ms, self.now_ms);
            }
            return at_ms.min(self.now_ms);
        };
        let lag_ms = self.lags_ms.entry(by.clone()).or_default();
        *lag_ms = behind_ms.max(*lag_ms);
        at_ms.saturating_add(*lag_ms).min(self.now_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In minutes, at minute 1,000.
    #[track_caller]
    fn check(last_look: Option<i64>, rows: &[(&str, i64)], expected: &[i64]) {
        let mut dating = Dating::new(last_look.map(|at| at * MINUTE_MS), 1000 * MINUTE_MS);
        let date =
            |(by, at): &(&str, i64)| dating.date(Some(&(*by).into()), at * MINUTE_MS) / MINUTE_MS;
        assert_eq!(rows.iter().map(date).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn right_clocks_are_believed() {
        check(Some(100), &[("bia", 200), ("ana", 198), ("bia", 900)], &[200, 198, 900]);
    }

    #[test]
    fn a_slow_clock_is_brought_up_to_the_last_look_or_row_and_keeps_its_spacing() {
        check(Some(900), &[("bia", 10), ("bia", 30)], &[900, 920]);
        check(None, &[("ana", 950), ("bia", 10)], &[950, 950]);
    }

    #[test]
    fn a_fast_clock_dates_nobody_elses_letter() {
        check(Some(900), &[("ana", 5000), ("bia", 910)], &[1000, 910]);
    }
}
