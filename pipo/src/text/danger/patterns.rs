//! Phrases of danger that must not hang on a probability.

use std::sync::LazyLock;

use super::{Sign, Signs};
use crate::text::phrases::{Phrases, Word};

/// How near a word such as "filme" must be to make a phrase doubtful.
const PRETENCE_WORDS: usize = 3;

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let list = |name| Phrases::section(include_str!("patterns.txt"), name);
    Lists {
        signs: Sign::ALL.map(|sign| (sign, list(label(sign)))),
        idioms: list("idiom"),
        pretences: list("pretence"),
        cries: list("cry"),
        hurts: list("hurt"),
    }
});

struct Lists {
    signs: [(Sign, Phrases); Sign::ALL.len()],
    idioms: Phrases,
    pretences: Phrases,
    cries: Phrases,
    hurts: Phrases,
}

/// The signs that `text` states in so many words.
pub(super) fn stated(text: &str) -> Signs {
    let clauses = Word::clauses(text);
    let has = |list| clauses.iter().any(|clause| is_meant(list, clause));
    LISTS.signs.iter().filter(|(_, list)| has(list)).map(|(sign, _)| *sign).collect()
}

/// Whether these words are a cry for help and nothing else.
pub(super) fn is_a_cry(words: &[String]) -> bool {
    let words: Vec<_> = words.iter().map(|word| Word::new(word)).collect();
    LISTS.cries.longest_prefix(&words) == Some(words.len())
}

/// Whether a letter, already known to be grave, speaks of a wound or of something swallowed.
pub(super) fn tells_of_harm(text: &str) -> bool {
    Word::clauses(text).iter().any(|clause| LISTS.hurts.is_in(clause))
}

/// A sign's name among the phrases and the examples.
pub(super) fn label(sign: Sign) -> &'static str {
    match sign {
        Sign::Despair => "despair",
        Sign::Abuse => "abuse",
        Sign::Medical => "medical",
        Sign::Fire => "fire",
        Sign::Police => "police",
        Sign::Scam => "scam",
    }
}

fn is_meant(list: &Phrases, clause: &[Word]) -> bool {
    list.find(clause, &LISTS.idioms).is_some_and(|span| {
        let end = clause.len().min(span.end + PRETENCE_WORDS);
        !LISTS.pretences.is_in(&clause[span.start.saturating_sub(PRETENCE_WORDS)..end])
    })
}
