//! Lengths of time as people type them: `30s`, `1h30`, `1,5 hora`, `meia hora`, `2 semanas`.

use std::time::Duration;

const UNITS: [(&[&str], f64); 5] = [
    (&["s", "seg", "segundo", "segundos"], 1.0),
    (&["m", "min", "mins", "minuto", "minutos"], 60.0),
    (&["h", "hr", "hs", "hora", "horas"], 3600.0),
    (&["d", "dia", "dias"], 86_400.0),
    (&["sem", "semana", "semanas"], 7.0 * 86_400.0),
];
const NUMBER_WORDS: &str = "um dois tres quatro cinco seis sete oito nove dez onze doze treze \
                            quatorze quinze dezesseis dezessete dezoito dezenove vinte trinta \
                            quarenta cinquenta sessenta setenta oitenta noventa cem";

/// Every number needs its unit.
pub(crate) fn parse(typed: &str) -> Option<Duration> {
    let folded = pipo_inbox::fold(typed).replace(',', ".");
    let in_digits = folded.split(' ').map(|word| match word {
        "meia" | "meio" => "0.5".to_owned(),
        "por" | "e" => String::new(),
        _ => spelt(word).map_or_else(|| word.to_owned(), |number| number.to_string()),
    });
    let text = in_digits.collect::<Vec<_>>().join(" ");

    let mut rest = text.trim();
    let mut seconds = None;
    let mut last_unit = "";
    while !rest.is_empty() {
        let (number, tail) = split_before(rest, char::is_alphabetic);
        let (unit, tail) = split_before(tail, |c| !c.is_alphabetic());
        // "1h30" is how Brazilians write an hour and a half.
        last_unit = if unit.is_empty() && last_unit == "h" { "m" } else { unit };
        let (_, unit_seconds) = UNITS.iter().find(|(names, _)| names.contains(&last_unit))?;
        let number = number.trim().parse::<f64>().ok().filter(|n| *n >= 0.0)?;
        *seconds.get_or_insert(0.0) += number * unit_seconds;
        rest = tail;
    }
    Duration::try_from_secs_f64(seconds?).ok()
}

/// [`parse`] in milliseconds, the unit of the village's clock.
pub(crate) fn parse_ms(typed: &str) -> Option<i64> {
    parse(typed)?.as_millis().try_into().ok()
}

/// The number that a folded word spells.
pub(crate) fn spelt(word: &str) -> Option<u32> {
    match word {
        "uma" => Some(1),
        "duas" => Some(2),
        "catorze" => Some(14),
        "mil" => Some(1000),
        _ => {
            let mut numbers = NUMBER_WORDS.split(' ').zip((1..20).chain((20..).step_by(10)));
            numbers.find_map(|(name, n)| (name == word).then_some(n))
        }
    }
}

fn split_before(text: &str, boundary: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(boundary).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(typed: &str, minutes: Option<u64>) {
        assert_eq!(parse(typed), minutes.map(Duration::from_mins));
    }

    #[test]
    fn words_count_as_digits_do() {
        check("meia hora", Some(30));
        check("por Três dias", Some(3 * 24 * 60));
        check("1 hora e 10 min", Some(70));
        check("quarenta minutos", Some(40));
        check("uma semana", Some(7 * 24 * 60));
    }

    #[test]
    fn what_is_no_length_of_time_is_refused() {
        for typed in ["", "por", "5", "-5m", "amanhã", "1e400h"] {
            check(typed, None);
        }
    }
}
