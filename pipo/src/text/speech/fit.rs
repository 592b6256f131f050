//! Fitting a text to the game's limit, which counts UTF-16 units.

use unicode_segmentation::UnicodeSegmentation;

/// The length of `text` as the game counts it.
pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text` in at most `limit_units`: whole sentences if they fill half of the room, else whole
/// words and "…". Only a single word longer than the limit is cut, and never inside an emoji.
pub(crate) fn fit(text: &str, limit_units: usize) -> String {
    let text = text.trim();
    if units(text) <= limit_units {
        return text.to_owned();
    }
    let sentences = take(text.split_sentence_bounds(), limit_units);
    if units(&sentences) * 2 >= limit_units {
        return sentences;
    }
    let room = limit_units - 1;
    let words = take(text.split_inclusive(char::is_whitespace), room);
    let kept = if words.is_empty() { take(text.graphemes(true), room) } else { words };
    format!("{}…", kept.trim_end_matches([',', ';', ':']))
}

fn take<'a>(pieces: impl Iterator<Item = &'a str>, limit_units: usize) -> String {
    let mut used = 0;
    let fitting = pieces.take_while(|piece| {
        let fits = used + units(piece.trim_end()) <= limit_units;
        used += units(piece);
        fits
    });
    fitting.collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAMILY: &str = "👨‍👩‍👧‍👦";

    #[track_caller]
    fn check(text: &str, limit_units: usize, expected: &str) {
        assert_eq!(fit(text, limit_units), expected);
    }

    #[test]
    fn a_text_at_the_limit_is_kept() {
        check("bom dia, irmã", 13, "bom dia, irmã");
    }

    #[test]
    fn a_longer_one_ends_at_a_sentence_or_a_word() {
        check("Bom dia, Bia! Que horta linda.", 20, "Bom dia, Bia!");
        check("bom dia, irmã", 12, "bom dia…");
        check("Oi! Que horta mais linda a tua", 20, "Oi! Que horta mais…");
    }

    #[test]
    fn an_emoji_is_kept_or_dropped_whole() {
        check(&format!("oi {FAMILY}"), 13, "oi…");
        check(&FAMILY.repeat(3), 25, &format!("{}…", FAMILY.repeat(2)));
    }

    #[test]
    fn no_limit_is_ever_passed() {
        let text = format!("Manhã boa. {FAMILY}{FAMILY} paralelepípedo, irmã! ").repeat(4);
        for limit in 0..200 {
            assert!(units(&fit(&text, limit)) <= limit, "{limit}");
        }
    }
}
