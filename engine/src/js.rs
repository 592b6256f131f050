//! JavaScript's idea of text and numbers, which the game's rules are written in.

/// The length of `text` in UTF-16 units, which is what the game's limits count.
pub fn len(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `String.prototype.trim`, whose white space is not quite Unicode's.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}'))
}

/// The first `units` UTF-16 units of `text`, less the half of a character cut in two.
pub(crate) fn prefix(text: &str, units: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= units
    };
    text.chars().take_while(fits).collect()
}

/// `Math.round`: halves go up, also below zero.
pub(crate) fn round(x: f64) -> i64 {
    (x + 0.5).floor() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_takes_a_byte_order_mark_and_leaves_a_next_line() {
        assert_eq!(trim("\u{feff}\u{a0} oi\u{85}\n"), "oi\u{85}");
    }

    #[test]
    fn a_prefix_drops_half_an_emoji() {
        assert_eq!(prefix("ã😍", 2), "ã");
        assert_eq!(prefix("ã😍", 3), "ã😍");
    }

    #[test]
    fn halves_round_up() {
        assert_eq!([round(2.5), round(-2.5), round(-2.6)], [3, -2, -3]);
    }
}
