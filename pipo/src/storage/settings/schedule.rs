//! When a watcher's passes are due: `--intervalo` and `--agenda`, as people type them.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use chrono::DateTime;
use croner::parser::{CronParser, Seconds};
use serde::Deserialize;

use crate::text::duration;

const DEFAULT_AGENDA: &str = "0 */5 * * * *";
const MAX_INTERVAL: Duration = Duration::from_secs(7 * 86_400);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Schedule {
    Every(Interval),
    At(Agenda),
}

/// The rest between the end of a pass and the next: `30s`, `5m`, `1h30m`, `1,5 hora`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Interval(Duration);

/// A cron line of five fields, or six with seconds first, in the village's time zone.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Agenda(Vec<String>);

impl Schedule {
    /// Whichever of the two was given.
    pub(crate) fn of(interval: Option<Interval>, agenda: Option<Agenda>) -> Option<Self> {
        interval.map(Self::Every).or(agenda.map(Self::At))
    }
}

/// Every five minutes.
impl Default for Schedule {
    fn default() -> Self {
        Self::At(Agenda(vec![DEFAULT_AGENDA.to_owned()]))
    }
}

impl Interval {
    pub(crate) fn duration(self) -> Duration {
        self.0
    }
}

impl FromStr for Interval {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let interval = duration::parse(unquoted(typed)).context(
            "não entendi o intervalo; escreva o número e a unidade, como 30s, 5m ou 1h30m",
        )?;
        ensure!(
            (Duration::from_secs(1)..=MAX_INTERVAL).contains(&interval),
            "o intervalo está fora dos limites; escolha entre 1s e 7d"
        );
        Ok(Self(interval))
    }
}

impl Agenda {
    /// Six-field lines for the scheduler. A pass is due when any of them is.
    pub(crate) fn lines(&self) -> &[String] {
        &self.0
    }
}

impl FromStr for Agenda {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let mut fields: Vec<_> = unquoted(typed).split_whitespace().collect();
        if fields.len() == 5 {
            fields.insert(0, "0");
        }
        let [second, minute, hour, day, month, weekday] = fields.try_into().ok().context(
            "a agenda precisa de 5 campos (minuto hora dia mês dia-da-semana), ou 6 com os \
             segundos na frente; escreva entre aspas, como \"*/10 7-22 * * *\"",
        )?;
        let line = |day, weekday| [second, minute, hour, day, month, weekday].join(" ");
        // Given both a day and a weekday, cron takes either, and the scheduler would want both.
        let lines = if [day, weekday].iter().any(|field| field.starts_with(['*', '?'])) {
            vec![line(day, weekday)]
        } else {
            vec![line(day, "*"), line("*", weekday)]
        };
        lines.iter().try_for_each(|line| validate(line))?;
        Ok(Self(lines))
    }
}

impl TryFrom<String> for Interval {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

impl TryFrom<String> for Agenda {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

/// Windows' `cmd` passes single quotes on.
fn unquoted(typed: &str) -> &str {
    typed.trim().trim_matches(['"', '\'', '“', '”'])
}

fn validate(line: &str) -> Result<()> {
    let parser = CronParser::builder().seconds(Seconds::Required).dom_and_dow(true).build();
    let cron = parser.parse(line).ok().context(
        "a agenda tem um campo inválido; use minuto 0-59, hora 0-23, dia 1-31, mês 1-12 e \
         dia-da-semana 0-7, como \"*/10 7-22 * * *\"",
    )?;
    ensure!(
        cron.find_next_occurrence(&DateTime::UNIX_EPOCH, false).is_ok(),
        "a agenda marca uma data que nunca chega; confira o dia e o mês"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_interval(typed: &str, seconds: Option<u64>) {
        let interval = typed.parse().ok().map(Interval::duration);
        assert_eq!(interval, seconds.map(Duration::from_secs), "{typed}");
    }

    fn check_agenda(typed: &str, expected: &str) {
        let read = typed.parse::<Agenda>().map_or_else(|e| e.to_string(), |a| a.0.join(" | "));
        assert!(read.starts_with(expected), "{typed}: {read}");
    }

    #[test]
    fn an_interval_is_read_as_people_type_it() {
        check_interval("1s", Some(1));
        check_interval(" '5M' ", Some(300));
        check_interval("5 minutos", Some(300));
        check_interval("1h 30min", Some(5400));
        check_interval("1h30", Some(5400));
        check_interval("1,5 hora", Some(5400));
    }

    #[test]
    fn an_interval_needs_a_unit_and_a_sane_size() {
        for typed in ["", "5", "m", "0s", "0.1s", "-5m", "1h-5m", "8d", "5 luas", "1e99d"] {
            check_interval(typed, None);
        }
    }

    #[test]
    fn an_agenda_has_five_fields_or_six() {
        check_agenda("*/10  7-22 * * *", "0 */10 7-22 * * *");
        check_agenda("'*/2 * * * * *'", "*/2 * * * * *");
        check_agenda("* * * *", "a agenda precisa de 5 campos");
    }

    #[test]
    fn a_day_and_a_weekday_mean_either_as_in_cron() {
        check_agenda("0 8 1 * MON", "0 0 8 1 * * | 0 0 8 * * MON");
    }

    #[test]
    fn an_agenda_that_would_never_fire_is_refused() {
        check_agenda("61 * * * *", "a agenda tem um campo inválido");
        check_agenda("*/0 * * * *", "a agenda tem um campo inválido");
        check_agenda("0 8 30 2 *", "a agenda marca uma data que nunca chega");
    }
}
