//! The village's calendar, which is São Paulo's wherever a client runs.

pub use chrono::NaiveDate as Date;
use chrono::{DateTime, FixedOffset, NaiveTime, Offset, TimeZone, Timelike};
use chrono_tz::America::Sao_Paulo;

pub const SECOND_MS: i64 = 1000;
pub const MINUTE_MS: i64 = 60 * SECOND_MS;
pub const HOUR_MS: i64 = 60 * MINUTE_MS;
pub const DAY_MS: i64 = 24 * HOUR_MS;

/// However long a village was left alone, it turns at most this many days.
const MAX_TURNS: usize = 7;
/// The last day of the year 9999. A row's time can be any number.
const LATEST_MS: i64 = 253_402_214_400_000;

/// An instant in village time.
pub fn local(at_ms: i64) -> DateTime<FixedOffset> {
    let utc = DateTime::from_timestamp_millis(at_ms.clamp(0, LATEST_MS)).unwrap_or_default();
    // Asking only here, and only this, lets the linker drop 2 MB of other zones.
    utc.with_timezone(&Sao_Paulo.offset_from_utc_datetime(&utc.naive_utc()).fix())
}

pub fn date(at_ms: i64) -> Date {
    local(at_ms).date_naive()
}

pub fn hour(at_ms: i64) -> u32 {
    local(at_ms).hour()
}

/// The instant at which the day of `at_ms` began.
pub fn midnight_ms(at_ms: i64) -> i64 {
    at_ms - (local(at_ms).time() - NaiveTime::MIN).num_milliseconds()
}

/// The instant at which `date` begins.
pub fn start_ms(date: Date) -> i64 {
    midnight_ms(date.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + DAY_MS / 2)
}

/// As the family's browsers write it: `10/03/2025, 14:02:11`.
pub fn written(at_ms: i64) -> String {
    local(at_ms).format("%d/%m/%Y, %H:%M:%S").to_string()
}

/// For a list of recent things: `10/03 14:02`.
pub fn brief(at_ms: i64) -> String {
    local(at_ms).format("%d/%m %H:%M").to_string()
}

/// The dates that must be turned to bring a village from `last` to `today`, oldest first.
pub fn missing_days(last: &str, today: Date) -> Vec<Date> {
    // A date that cannot be read would otherwise stop the calendar for good.
    let Ok(last) = last.parse::<Date>() else { return vec![today] };
    let between = last.iter_days().skip(1).take_while(|day| *day < today).take(MAX_TURNS - 1);
    between.chain((last < today).then_some(today)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(last: &str, today: &str) -> String {
        let days = missing_days(last, today.parse().unwrap());
        days.iter().map(|day| day.format("%d").to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_long_absence_turns_six_days_and_then_today() {
        assert_eq!(missing("2025-09-01", "2025-09-30"), "02 03 04 05 06 07 30");
        assert_eq!(missing("2025-09-01", "2025-09-08"), "02 03 04 05 06 07 08");
        assert_eq!(missing("2025-02-27", "2025-03-01"), "28 01");
    }

    #[test]
    fn nothing_is_turned_today_or_ahead_of_it() {
        assert_eq!(missing("2025-09-01", "2025-09-01"), "");
        assert_eq!(missing("2025-09-02", "2025-09-01"), "");
    }

    #[test]
    fn it_is_still_yesterday_in_the_village_after_midnight_utc() {
        let half_past_one_utc = 1_741_656_600_000;
        assert_eq!(written(half_past_one_utc), "10/03/2025, 22:30:00");
        assert_eq!(written(midnight_ms(half_past_one_utc)), "10/03/2025, 00:00:00");
        assert_eq!(start_ms(date(half_past_one_utc)), midnight_ms(half_past_one_utc));
    }

    #[test]
    fn absurd_times_still_have_a_date() {
        assert!(date(i64::MIN) < date(i64::MAX));
    }
}
