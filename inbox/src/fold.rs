//! Comparing text the way people type it.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower-cases `text`, drops its accents and leaves single spaces between its words.
pub fn fold(text: &str) -> String {
    let plain: String =
        text.nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The runs of letters and digits in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_spacing_make_no_difference() {
        assert_eq!(fold("  Vovó\u{a0} CE\u{301}LIA\n"), "vovo celia");
    }

    #[test]
    fn punctuation_separates_words() {
        assert_eq!(words("oi,pipo! 2x").collect::<Vec<_>>(), ["oi", "pipo", "2x"]);
    }
}
