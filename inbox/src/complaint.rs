//! Telling a complaint from other talk, by a list of words.

use std::sync::LazyLock;

use crate::fold::{fold, words};

static PHRASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let lines = include_str!("complaints.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.strip_suffix('*').map_or_else(|| plain(line) + " ", plain)).collect()
});

/// Whether `text` holds one of the listed words or phrases, whole.
pub fn is_complaint(text: &str) -> bool {
    let text = plain(text) + " ";
    PHRASES.iter().any(|phrase| text.contains(phrase))
}

/// The folded words, each after a space, and with no letter twice in a row.
fn plain(text: &str) -> String {
    let folded = fold(text);
    let mut letters: Vec<char> =
        words(&folded).flat_map(|word| " ".chars().chain(word.chars())).collect();
    letters.dedup();
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn complaints_are_found_however_they_are_typed() {
        for text in ["chatos", "péssima", "nao funciona", "TRAVOU", "mas tá bugado", "que sacooo!"]
        {
            assert!(is_complaint(text), "{text}");
        }
    }

    #[test]
    fn a_word_that_only_holds_a_complaint_is_none() {
        for text in ["adorei", "sacola", "achatado", "travessa", "talento", "vi no chat", ""] {
            assert!(!is_complaint(text), "{text}");
        }
    }
}
