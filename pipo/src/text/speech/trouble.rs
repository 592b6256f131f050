//! Signs that the writer of a letter is in real trouble, outside the game.

use std::sync::LazyLock;

use super::phrases::Phrases;

static SIGNS: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/trouble.txt")]));
static IDIOMS: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/trouble-idioms.txt")]));

/// Whether `text` speaks of self-harm, violence, abuse or an emergency. It is a list of phrases,
/// so it misses other wordings.
pub(crate) fn in_trouble(text: &str) -> bool {
    SIGNS.is_in_a_clause_of(text, &IDIOMS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(texts: &[&str], expected: bool) {
        for text in texts {
            assert_eq!(in_trouble(text), expected, "{text}");
        }
    }

    #[test]
    fn harm_abuse_and_emergencies_are_noticed() {
        check(&["pipo eu QUERO MORRERRR", "não quero mais viver", "penso em me matar"], true);
        check(&["meu padrasto me bate", "sofro bullying", "tenho medo de ir pra casa"], true);
        check(&["um homem pediu foto minha", "caí e não consigo levantar"], true);
        check(&["eu me cortei de propósito", "quero me mata", "meu tio mexe em mim"], true);
    }

    #[test]
    fn idioms_and_the_games_own_dramas_are_not() {
        check(&["quero morrer de rir", "vou me matar de trabalhar", "me bateu uma fome"], false);
        check(&["essa praga vai me matar kkk", "vc me bateu no ranking"], false);
        check(
            &["socorro, minha flor vai morrer", "a praga matou o milho", "me bateu saudade"],
            false,
        );
    }
}
