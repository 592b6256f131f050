//! Rows of format 1 have no field for an agreement, but their wording was fixed and can be read.

use pipo_engine::{PlayerId, Tables};

use super::{Agreement, Change, Term};

/// What a confirmation began and ended with, and the term that was typed for what lies between.
const CONFIRMATIONS: [(&str, &str, &str); 6] = [
    ("não vou colher", "na sua horta", "nao-colher"),
    ("não vou cuidar das plantas", "da sua horta", "nao-cuidar"),
    ("vou cuidar da sua horta e colher por", "dia", "cuidar-de-tudo"),
    ("vou plantar e entregar", "para você", "plantar"),
    ("não vou mandar presentes", "para você", "sem-presentes"),
    ("só falo com você", "se você", "silencio"),
];

impl Change {
    /// What `text`, said to `person` at `made_ms`, confirmed. The wording does not tell how much he
    /// had given her before, so that is left at nothing.
    pub(crate) fn worded(
        text: &str,
        person: &PlayerId,
        made_ms: i64,
        tables: &Tables,
    ) -> Option<Self> {
        let agreement = |typed: &str| {
            let term = Term::parse(typed, tables, i64::MAX).ok()?;
            Some(Agreement { person: person.clone(), term, made_ms, given_before: 0 })
        };
        if let Some(summary) = text.strip_prefix("Desfeito: ") {
            let term = summary.split(" (").next()?.split(" até ").next()?;
            return agreement(term).map(Self::Repeal);
        }
        let promise =
            text.strip_prefix("Combinado: ")?.strip_suffix("Para rever: /pipo combinados")?;
        CONFIRMATIONS.iter().find_map(|(opening, closing, term)| {
            let (details, _) = promise.strip_prefix(opening)?.split_once(closing)?;
            agreement(&format!("{term} {details}")).map(Self::Agree)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(promise: &str, summary: &str, typed: &str) {
        let (tables, person) = (Tables::builtin(), PlayerId::from("bia"));
        let read = |text: String| Change::worded(&text, &person, 0, &tables);
        let term = Term::parse(typed, &tables, i64::MAX).unwrap();
        let made = read(format!("Combinado: {promise}. Para rever: /pipo combinados"));
        assert!(matches!(&made, Some(Change::Agree(made)) if made.term == term), "{made:?}");
        let undone = read(format!("Desfeito: {summary}."));
        assert!(
            matches!(&undone, Some(Change::Repeal(it)) if it.term.replaces(&term)),
            "{undone:?}"
        );
    }

    #[test]
    fn every_confirmation_and_repeal_of_format_1_is_read() {
        check("não vou colher nada na sua horta", "não colher", "nao-colher");
        check("não vou colher abóbora na sua horta", "não colher abóbora", "nao-colher abobora");
        check("não vou cuidar das plantas da sua horta", "não cuidar", "nao-cuidar");
        check(
            "vou cuidar da sua horta e colher por 12 dias, até 22/03 às 14:00",
            "cuidar de tudo até 22/03 às 14:00",
            "cuidar-de-tudo 12",
        );
        check(
            "vou plantar e entregar 5 de trigo para você",
            "plantar 5 de trigo (já dei 2)",
            "plantar trigo 5",
        );
        check("não vou mandar presentes para você", "sem presentes", "sem-presentes");
        check("só falo com você se você falar comigo antes", "silêncio", "silencio");
        check(
            "só falo com você entre 22h e 7h se você falar comigo antes",
            "silêncio entre 22h e 7h",
            "silencio 22-07",
        );
    }

    #[test]
    fn a_models_own_words_are_no_agreement() {
        let said = "Combinado: não vou colher nada na sua horta, tá?";
        assert_eq!(Change::worded(said, &"bia".into(), 0, &Tables::builtin()), None);
    }
}
