//! The pieces that a moment is said in, each read by itself.

use std::ops::Range;

use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS};
use pipo_inbox::fold;

use crate::text::tokens::{self, Found, Token, patterns};

pub(crate) const WEEKDAYS: [&str; 7] =
    ["segunda", "terça", "quarta", "quinta", "sexta", "sábado", "domingo"];
const MONTHS: &str =
    "janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro";
/// Any more is too far ahead anyway.
const MOST_DAYS: i64 = 10_000;

const LEAD: &str = "((pra o|pra|pro|la|so|ainda|logo|bem|n[oa]|n?es[st][ea]) )*";
const AROUND: &str =
    "(pras|as|pelas|umas|(por volta|perto|em torno|a partir|depois) d[ao]s?|pel[oa]|ao?)";
const HOURS: &str = "(h|hs|hr|hrs|horas?|horinhas?|oras?)";
const OTHER_UNITS: &str =
    "(s|seg|segundos?|m|mins?|minutos?|minutinhos?|d|dias?|semanas?|mes|meses|anos?)";

patterns! {
    WAIT = format!(
        "^{LEAD}((?<lead>da(qui|ki|i)|de aqui|dentro de|em|depois de|apos)( a| ha| de)?( uns| umas| mais)? )?\
         (?<length>(\\d+( [,.] \\d+)?|mei[ao]) ({HOURS}|{OTHER_UNITS})( e mei[ao]|( e)? \\d+ {OTHER_UNITS}| e \\d+ {HOURS}| e \\d+)?)"
    );
    MINUTES_AFTER_H = r"^\d\d";
    VAGUE = format!(
        "^mais tarde|daqui( a| ha)?( 1)? (pouco|pouquinho|tempo|tempinho)|{LEAD}(fim|final) de semana\
         |{LEAD}(mes que vem|proximo mes)|(\\d+|meia) ({HOURS}|{OTHER_UNITS}) antes|ontem"
    );
    DAY = format!("^{LEAD}((?<two>depois de amanha)|(?<one>amanha|amanhan|amanham)|hoje( mesmo)?)");
    SAME_HOUR = format!("^{LEAD}(a )?(mesm[oa]|n?es[st][ea]) (hora|horario)");
    NEXT_WEEK = format!("^{LEAD}(da )?(semana que vem|proxima semana|outra semana)");
    WEEKDAY = format!(
        "^{LEAD}(proxim[oa] )?(?<name>seg(unda)?|terca|qua(rta)?|qui(nta)?|sex(ta)?|sab(ado)?|dom(ingo)?)( feira)?( que vem| agora)?"
    );
    DATE = format!(
        "^{LEAD}(?<dia>dia )?(?<day>\\d\\d?|primeiro)( [oº])?\
         ( / (?<month>\\d\\d?)( / (?<year>\\d\\d(\\d\\d)?))?| de (?<name>{MONTHS})( de (?<year2>\\d{{4}}))?)?"
    );
    ISO_DATE = r"^(?<year>\d{4}) / (?<month>\d\d?) / (?<day>\d\d?)( t)?";
    CLOCK = format!(
        "^{LEAD}(?<around>{AROUND} )*((?<less>\\d\\d?)( minutos| min)? pr[ao]s?( as?| o)? )?\
         ((?<noon>meio dia|meiodia)|(?<midnight>meia noite|meianoite)|(?<hour>\\d\\d?))\
         ( (?<mark>[:.]|h) (?<minute>\\d\\d)( : \\d\\d)?( {HOURS}| min| m)?\
         |( (?<unit>{HOURS}))?( e ((?<half>meia)|(?<and>\\d\\d?)( minutos| min)?))?)( em ponto)?"
    );
    PART = format!(
        "^{LEAD}((?<lead>de|a|na|no|ao|pela|essa|esta)|(?<of>da|do))? ?(?<part>manhazinha|manha( bem)? ced(o|inho)\
         |manha|ced(o|inho)|(fim|final|finalzinho) d[ae] tarde|tardinha|tardezinha|tarde|noitinha|noite|madrugada\
         |(hora|antes|depois) d[oa] (almoco|jantar?))"
    );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// A wait, in milliseconds.
    Within(i64),
    /// "Daqui 2 dias" keeps the hour unless another is given, and "amanhã" does not.
    DaysAhead {
        days: u32,
        keeps_the_hour: bool,
    },
    /// From Monday.
    Weekday(u32),
    NextWeek,
    Date {
        day: u32,
        month: Option<u32>,
        year: Option<u32>,
    },
    Clock(Clock),
    /// The time of day at which it is said.
    SameHour,
    /// A part of the day, by its usual hour.
    Part(i64),
    Vague,
}

impl Piece {
    pub(super) fn is_a_day(self) -> bool {
        matches!(self, Self::DaysAhead { .. } | Self::Weekday(_) | Self::Date { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub hour: i64,
    /// Negative in "dez pras oito".
    pub minute: i64,
    pub style: Style,
    /// "2h", with nothing before it.
    pub may_be_a_wait: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// "às 8", in the morning or at night.
    Spoken,
    /// "8h", which is seldom said of the night.
    Written,
    /// "08:00".
    Exact,
}

pub(super) struct Placed {
    pub piece: Piece,
    pub places: Range<usize>,
    pub is_firm: bool,
}

/// A piece, whether it is a time wherever it stands, and how many tokens it takes.
type Read = Option<(Piece, bool, usize)>;

pub(super) fn all(phrase: &[Token<'_>]) -> Vec<Placed> {
    let (mut found, mut start) = (Vec::new(), 0);
    while start < phrase.len() {
        let readers: [fn(&[Token<'_>]) -> Read; 7] =
            [vague, day, same_hour, wait, date, clock, part];
        let Some((piece, is_firm, length)) = readers.iter().find_map(|read| read(&phrase[start..]))
        else {
            start += 1;
            continue;
        };
        // "O almoço de domingo", "a segunda parcela".
        let previous = tokens::words(&phrase[..start]).last().unwrap_or_default();
        let is_firm = is_firm && !["de", "do", "da", "das", "a", "o"].contains(&previous);
        found.push(Placed { piece, places: start..start + length, is_firm });
        start += length;
    }
    found
}

fn vague(phrase: &[Token<'_>]) -> Read {
    let found = VAGUE.find(phrase)?;
    Some((Piece::Vague, found.matched[0].word != "ontem", taken(&found)))
}

fn same_hour(phrase: &[Token<'_>]) -> Read {
    SAME_HOUR.find(phrase).map(|found| (Piece::SameHour, true, taken(&found)))
}

fn day(phrase: &[Token<'_>]) -> Read {
    if let Some(found) = DAY.find(phrase) {
        let days = if found.has("two") { 2 } else { found.has("one").into() };
        return Some((Piece::DaysAhead { days, keeps_the_hour: false }, true, taken(&found)));
    }
    if let Some(found) = NEXT_WEEK.find(phrase) {
        return Some((Piece::NextWeek, true, taken(&found)));
    }
    let found = WEEKDAY.find(phrase)?;
    let name = found.group("name")?;
    let weekday = WEEKDAYS.iter().position(|day| fold(day).starts_with(name))?;
    Some((Piece::Weekday(weekday as u32), name.len() > 3, taken(&found)))
}

fn wait(phrase: &[Token<'_>]) -> Read {
    let found = WAIT.find(phrase)?;
    let length = found.group("length")?.replace(" , ", ".").replace(" . ", ".");
    let (mut total_ms, mut count, mut last_unit_ms) = (0.0, None, 0);
    for word in length.split(' ') {
        match (word.parse::<f64>(), unit_ms(word)) {
            (Ok(number), _) => count = Some(number),
            _ if ["meia", "meio"].contains(&word) => count = Some(0.5),
            (_, Some(unit_ms)) => {
                (total_ms, last_unit_ms) = (total_ms + count.take()? * unit_ms as f64, unit_ms);
            }
            _ => {}
        }
    }
    // With no lead, whole hours are the clock's to read.
    let is_firm = found.has("lead");
    let first_unit = length.split(' ').nth(1).and_then(unit_ms);
    if !is_firm
        && first_unit == Some(HOUR_MS)
        && !length.starts_with("mei")
        && !length.contains('.')
    {
        return None;
    }
    let mut length = taken(&found);
    if last_unit_ms == HOUR_MS
        && found.matched.last()?.word == "h"
        && let Some(minutes) = MINUTES_AFTER_H.find(found.after)
    {
        (count, length) = (minutes.matched[0].word.parse().ok(), length + taken(&minutes));
    }
    total_ms += count.map_or(0.0, |n| n * if n < 1.0 { last_unit_ms } else { MINUTE_MS } as f64);
    let total_ms = (total_ms as i64).min(MOST_DAYS * DAY_MS);
    let piece = match total_ms % DAY_MS {
        0 if last_unit_ms >= DAY_MS => {
            Piece::DaysAhead { days: (total_ms / DAY_MS) as u32, keeps_the_hour: true }
        }
        _ => Piece::Within(total_ms),
    };
    // "Dez minutos pras oito" and "meio-dia" are times of day.
    let is_clock =
        !is_firm && CLOCK.find(phrase).is_some_and(|it| it.has("less") || it.has("noon"));
    (!is_clock).then_some((piece, is_firm, length))
}

fn unit_ms(word: &str) -> Option<i64> {
    let units = [
        ("sem", 7 * DAY_MS),
        ("mes", 30 * DAY_MS),
        ("s", SECOND_MS),
        ("m", MINUTE_MS),
        ("h", HOUR_MS),
        ("ora", HOUR_MS),
        ("d", DAY_MS),
        ("ano", 365 * DAY_MS),
    ];
    units.into_iter().find(|(stem, _)| word.starts_with(stem)).map(|(_, ms)| ms)
}

fn date(phrase: &[Token<'_>]) -> Read {
    let found = ISO_DATE.find(phrase).or_else(|| DATE.find(phrase))?;
    let named = MONTHS.split('|').zip(1..).find(|(name, _)| Some(*name) == found.group("name"));
    let month = found.number("month").or(named.map(|(_, month)| month));
    let (day, year) =
        (found.number("day").unwrap_or(1), found.number("year").or(found.number("year2")));
    (month.is_some() || found.has("dia"))
        .then(|| (Piece::Date { day, month, year }, true, taken(&found)))
}

fn clock(phrase: &[Token<'_>]) -> Read {
    let found = CLOCK.find(phrase)?;
    let named = found.has("noon").then_some(12).or(found.has("midnight").then_some(24));
    let hour = i64::from(named.or(found.number("hour"))?);
    let past = found.number("minute").or(found.number("and")).or(found.has("half").then_some(30));
    let minute = past.map_or(0, i64::from) - found.number("less").map_or(0, i64::from);
    let style = match [found.group("mark"), found.group("unit")] {
        _ if found.group("hour").is_some_and(|hour| hour.starts_with('0')) => Style::Exact,
        [Some("h"), _] | [_, Some("h" | "hs")] => Style::Written,
        _ => Style::Spoken,
    };
    let next = tokens::words(found.after).next();
    let has_part = PART.find(found.after).is_some_and(|part| part.has("lead") || part.has("of"));
    let is_marked = named.is_some() || past.is_some() || found.has("less") || has_part;
    // "As 3 cenouras" are no time, and neither is "a uma amiga".
    let counts_things =
        next.is_some_and(|word| word.ends_with('s') && !["mais", "mas", "pois"].contains(&word));
    let is_firm = match found.group("around") {
        _ if is_marked => true,
        Some(_) if found.has("unit") => true,
        None if found.has("unit") => hour > 5,
        Some(around) if next.is_none() || around.ends_with('s') && !counts_things => true,
        Some("a") if found.matched.iter().any(|token| token.typed == "à") => true,
        None if next.is_none() && hour <= 24 => false,
        _ => return None,
    };
    let is_led = found.matched[0].word.parse::<u32>().is_err();
    let has_unit = found.has("unit") || found.group("mark") == Some("h");
    let may_be_a_wait = !is_led && has_unit && style != Style::Exact;
    Some((Piece::Clock(Clock { hour, minute, style, may_be_a_wait }), is_firm, taken(&found)))
}

fn part(phrase: &[Token<'_>]) -> Read {
    let found = PART.find(phrase)?;
    let part = found.group("part")?;
    let hours = [
        ("ced", 7),
        ("manhazinha", 7),
        ("manha", 8),
        ("antes do almoco", 11),
        ("depois do almoco", 14),
        ("almoco", 12),
        ("fi", 17),
        ("tardinha", 17),
        ("tardezinha", 17),
        ("tarde", 15),
        ("depois", 21),
        ("antes", 18),
        ("noite", 20),
        ("madrugada", 3),
    ];
    let hour = hours.into_iter().find(|(stem, _)| part.contains(stem)).map_or(19, |(_, hour)| hour);
    // "Boa tarde", "o café da manhã".
    let is_bare = found.matched.len() == 1 && !part.starts_with("ced");
    Some((Piece::Part(hour), !is_bare && !found.has("of"), taken(&found)))
}

fn taken(found: &Found<'_, '_>) -> usize {
    found.before.len() + found.matched.len()
}
