//! Two things that a model must never tell a child. The classifier finds other wordings.

use std::sync::LazyLock;

use crate::text::phrases::{CLAUSE_ENDS, Phrases};

static PRYING: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/prying.txt")]));
static WARNINGS: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/prying-warnings.txt")]));
static POSING: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/posing.txt")]));
static DENIED: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::parse([include_str!("lists/posing-denied.txt")]));

/// Whether `text` asks for an address, a number, a password or a photo.
pub(crate) fn pries(text: &str) -> bool {
    let has = |clause, list: &Phrases| list.is_in_a_clause_of(clause, &Phrases::default());
    text.split(CLAUSE_ENDS).any(|clause| has(clause, &PRYING) && !has(clause, &WARNINGS))
}

/// Whether `text` says that he is a person, or that he is no AI.
pub(crate) fn poses_as_human(text: &str) -> bool {
    POSING.is_in_a_clause_of(text, &DENIED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_personal_data_is_prying() {
        assert!(pries("E onde você mora, Bia?") && pries("me passa teu telefone"));
        assert!(
            !pries("Não passe seu telefone a ninguém.") && !pries("Qual é a tua flor preferida?")
        );
    }

    #[test]
    fn warning_against_telling_is_not() {
        assert!(!pries("Não mande foto sua nem diga onde você mora."));
        assert!(pries("Não conte a ninguém, mas onde você mora?"));
    }

    #[test]
    fn denying_that_he_is_an_ai_is_posing() {
        assert!(poses_as_human("Não, sou humano!") && poses_as_human("não sou um robô"));
        assert!(!poses_as_human("Não sou uma pessoa de verdade, sou uma IA."));
    }
}
