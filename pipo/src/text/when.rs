//! Moments as Brazilians say them, in village time: "daqui meia hora", "sábado de manhã", "dia 15
//! às quinze pras oito".

mod pieces;
#[cfg(test)]
mod tests;

use std::mem::discriminant;
use std::ops::Range;

use chrono::{Datelike, Days, Months};
use pipo_engine::calendar::{self, DAY_MS, Date, HOUR_MS, MINUTE_MS};

pub(crate) use self::pieces::WEEKDAYS;
use self::pieces::{Clock, Piece, Placed, Style};
use crate::text::tokens::{self, Token, patterns};

const FURTHEST_MS: i64 = 366 * DAY_MS;
/// For a day that is named with no time.
const USUAL_HOUR: i64 = 9;
/// Nobody who says "às 3" means the small hours.
const LAST_SMALL_HOUR: i64 = 5;

patterns! {
    RECURRING = "tod[oa]s?( os| as| santo)? (dia|manha|tarde|noite|hora|semana|mes|mese|segunda|terca\
        |quarta|quinta|sexta|sabado|domingo)s?|diariamente|a cada|de \\d+ em \\d+|de hora em hora\
        |sempre (que|as|quando)|toda vez";
}

/// Why a text names no one moment to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unclear {
    Missing,
    /// "mais tarde", "semana que vem", "às 25h".
    Vague,
    Past,
    TooFar,
    Recurring,
}

/// The moment that `phrase` names, to someone who says it at `now_ms`, and the rest of it.
pub(crate) fn read<'t>(
    phrase: &[Token<'t>],
    now_ms: i64,
) -> (Result<i64, Unclear>, Vec<Token<'t>>) {
    let chosen = choose(phrase, pieces::all(phrase));
    let is_left = |place: &usize| chosen.iter().all(|run| !run.places.contains(place));
    let rest: Vec<_> = (0..phrase.len()).filter(is_left).map(|at| phrase[at].clone()).collect();
    if let Some(habit) = RECURRING.find(phrase) {
        let rest = RECURRING.find(&rest).unwrap_or(habit);
        return (Err(Unclear::Recurring), [rest.before, rest.after].concat());
    }
    let pieces: Vec<_> = chosen.into_iter().flat_map(|run| run.pieces).collect();
    let at_ms = resolve(&pieces, now_ms).and_then(|at_ms| match at_ms - now_ms {
        ..=0 => Err(Unclear::Past),
        1..=FURTHEST_MS => Ok(at_ms),
        _ => Err(Unclear::TooFar),
    });
    (at_ms, rest)
}

/// Pieces that stand side by side, and say one moment.
struct Run {
    pieces: Vec<Piece>,
    places: Range<usize>,
    /// It is a time wherever it stands, which "2 horas" or "de domingo" is not.
    is_firm: bool,
}

/// A text may name other times too: "amanhã, que a consulta é sexta às 10". Hers is the one that
/// opens it, else the one that closes it, with whatever completes that in the same clause.
fn choose(phrase: &[Token<'_>], pieces: Vec<Placed>) -> Vec<Run> {
    let only = |places: Range<usize>, allowed: &[&str]| {
        tokens::words(&phrase[places]).all(|word| allowed.contains(&word))
    };
    let mut runs = Vec::<Run>::new();
    for Placed { piece, places, is_firm } in pieces {
        match runs.last_mut() {
            Some(run) if only(run.places.end..places.start, &["de", "do"]) && run.takes(&piece) => {
                run.pieces.push(piece);
                (run.places.end, run.is_firm) = (places.end, run.is_firm || is_firm);
            }
            _ => runs.push(Run { pieces: vec![piece], places, is_firm }),
        }
    }
    let opens = |run: &Run| only(0..run.places.start, &["de", "que"]);
    let closes = |run: &Run| only(run.places.end..phrase.len(), &[]);
    runs.retain(|run| run.is_firm || opens(run));
    if runs.is_empty() {
        return runs;
    }
    let main = runs.iter().position(opens).or_else(|| runs.iter().position(closes));
    let mut chosen = vec![runs.remove(main.unwrap_or(0))];
    for run in runs {
        let (one, other) = (&chosen[0].places, &run.places);
        let between = &phrase[one.end.min(other.end)..one.start.max(other.start)];
        let completes = chosen.iter().all(|it| run.pieces.iter().all(|piece| it.takes(piece)));
        if completes && tokens::words(between).all(|word| !["que", "porque"].contains(&word)) {
            chosen.push(run);
        }
    }
    chosen
}

impl Run {
    fn takes(&self, new: &Piece) -> bool {
        self.pieces.iter().all(|old| {
            // In "o almoço de domingo amanhã", Sunday is the lunch's.
            let is_another_day = !self.is_firm && old.is_a_day() && new.is_a_day();
            discriminant(old) != discriminant(new)
                && !is_another_day
                && ![old, new].iter().any(|it| matches!(it, Piece::Within(_)))
        })
    }
}

fn resolve(pieces: &[Piece], now_ms: i64) -> Result<i64, Unclear> {
    match pieces {
        [] => return Err(Unclear::Missing),
        [Piece::Within(wait_ms)] => return Ok(now_ms.saturating_add(*wait_ms)),
        [Piece::DaysAhead { days, keeps_the_hour: true }] => {
            return Ok(now_ms + i64::from(*days) * DAY_MS);
        }
        // "2h" by itself is a wait, and "18h" a time of day.
        [Piece::Clock(Clock { hour, minute, may_be_a_wait: true, .. })]
            if !(LAST_SMALL_HOUR + 1..24).contains(hour) =>
        {
            return Ok(now_ms + hour * HOUR_MS + minute * MINUTE_MS);
        }
        [Piece::SameHour] => return Err(Unclear::Vague),
        _ if pieces.contains(&Piece::Vague) => return Err(Unclear::Vague),
        _ => {}
    }
    let today = calendar::date(now_ms);
    let says_no_time = !pieces.iter().any(|it| matches!(it, Piece::Clock(_) | Piece::Part(_)));
    let times = match says_no_time && pieces.contains(&Piece::SameHour) {
        true => vec![now_ms - calendar::start_ms(today)],
        false => times_of_day(pieces)?,
    };
    let days = days(pieces, today)?;
    let moments = days.iter().flat_map(|day| times.iter().map(|ms| calendar::start_ms(*day) + ms));
    let says_no_clock = !pieces.iter().any(|it| matches!(it, Piece::Clock(_)));
    match moments.into_iter().find(|at_ms| *at_ms > now_ms) {
        _ if says_no_time && days == [today] => Err(Unclear::Vague),
        // "De tarde", said at four, is not tomorrow's.
        Some(_) if says_no_clock && days[0] == today && is_under_way(pieces, now_ms) => {
            Err(Unclear::Vague)
        }
        Some(at_ms) => Ok(at_ms),
        None if says_no_clock && days == [today] => Err(Unclear::Vague),
        None => Err(Unclear::Past),
    }
}

fn is_under_way(pieces: &[Piece], now_ms: i64) -> bool {
    let hour = i64::from(calendar::hour(now_ms));
    matches!(pieces, [Piece::Part(usual)] if *usual >= 15 && hour >= *usual && (*usual > 18) == (hour >= 18))
}

/// What the pieces may mean, from midnight, the likelier first.
fn times_of_day(pieces: &[Piece]) -> Result<Vec<i64>, Unclear> {
    let part =
        pieces.iter().find_map(|it| if let Piece::Part(hour) = it { Some(*hour) } else { None });
    let clock =
        pieces.iter().find_map(|it| if let Piece::Clock(at) = it { Some(*at) } else { None });
    let Some(Clock { hour, minute, style, .. }) = clock else {
        let hour = part.unwrap_or(USUAL_HOUR);
        return if hour <= LAST_SMALL_HOUR {
            Err(Unclear::Vague)
        } else {
            Ok(vec![hour * HOUR_MS])
        };
    };
    if hour > 24 || minute.abs() > 59 {
        return Err(Unclear::Vague);
    }
    let is_today = pieces.iter().any(|it| matches!(it, Piece::DaysAhead { days: 0, .. }));
    let hours = match (hour, part) {
        (0, _) | (12, Some(19..)) => vec![24],
        (12.., _) => vec![hour],
        (1..=4, Some(19..)) => vec![hour + 24],
        (_, Some(13..)) | (1..=2, Some(12)) => vec![hour + 12],
        (_, Some(_)) => vec![hour],
        _ if style == Style::Exact => vec![hour],
        (..=LAST_SMALL_HOUR, None) => vec![hour + 12],
        _ if style == Style::Written && !is_today => vec![hour],
        _ => vec![hour, hour + 12],
    };
    Ok(hours.into_iter().map(|hour| hour * HOUR_MS + minute * MINUTE_MS).collect())
}

/// The dates that the pieces may mean, the earlier first.
fn days(pieces: &[Piece], today: Date) -> Result<Vec<Date>, Unclear> {
    let ahead = |days: u32| today + Days::new(days.into());
    let (mut days, mut weekday, mut is_next_week) = (None, None, false);
    for piece in pieces {
        match *piece {
            Piece::DaysAhead { days: count, .. } => days = Some(vec![ahead(count)]),
            Piece::Date { day, month, year } => days = Some(vec![date(day, month, year, today)?]),
            Piece::Weekday(named) => weekday = Some(named),
            Piece::NextWeek => is_next_week = true,
            _ => {}
        }
    }
    let this_weekday = today.weekday().num_days_from_monday();
    match (days, weekday) {
        (Some(days), Some(named)) if days[0].weekday().num_days_from_monday() != named => {
            Err(Unclear::Vague)
        }
        (Some(days), _) => Ok(days),
        (None, Some(named)) if is_next_week => Ok(vec![ahead(7 + named - this_weekday)]),
        // On a Monday, "segunda" is the next one: today is "hoje".
        (None, Some(named)) => Ok(vec![ahead((named + 6 - this_weekday) % 7 + 1)]),
        (None, None) if is_next_week => Err(Unclear::Vague),
        // Yesterday's "meia-noite e meia" may be still to come.
        (None, None) if pieces.iter().all(|it| matches!(it, Piece::Part(_))) => {
            Ok(vec![today, ahead(1)])
        }
        (None, None) => Ok(vec![today - Days::new(1), today, ahead(1)]),
    }
}

/// With no month or year, the next date that fits.
fn date(day: u32, month: Option<u32>, year: Option<u32>, today: Date) -> Result<Date, Unclear> {
    let found = match (month, year) {
        (Some(month), Some(year)) => {
            Date::from_ymd_opt(if year < 100 { 2000 + year } else { year } as i32, month, day)
        }
        _ => (0..=12)
            .filter_map(|months| (today.with_day(1)? + Months::new(months)).with_day(day))
            .find(|date| *date >= today && month.is_none_or(|month| month == date.month())),
    };
    found.ok_or(Unclear::Vague)
}
