//! Finding the sentences in which Pipo says that he did something.

use std::sync::LazyLock;

use pipo_inbox::{fold, words};

use crate::text::phrases::{Phrases, Word};

/// A kind of act that a sentence can claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Gift,
    Hug,
    Tending,
    Harvest,
    /// Tending or harvesting, unspecified.
    Help,
    Planting,
    Donation,
    Listing,
    Purchase,
    /// Something or other, as in "resolvido".
    Unnamed,
    /// A promise that only an agreement keeps.
    Agreement,
}

/// "I did it", in some wording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub deed: Deed,
    /// The words that make the claim, folded.
    pub verb: String,
    /// The folded words after them, up to the next claim or the end of the sentence.
    pub object: Vec<String>,
    /// Whether its sentence says "you" or "yours".
    pub personal: bool,
}

/// `None` holds the idioms that only look like claims.
static VERBS: LazyLock<Vec<(Option<Deed>, Phrases)>> = LazyLock::new(|| {
    let sections = include_str!("lists/deeds.txt").split("\n[").filter_map(|s| s.split_once(']'));
    sections.map(|(name, list)| (Deed::named(name), Phrases::parse([list]))).collect()
});

const DENIALS: [&str; 4] = ["nao", "nem", "nunca", "quase"];
const PRONOUNS: [&str; 4] = ["te", "lhe", "o", "a"];
const YOURS: [&str; 13] =
    ["te", "ti", "teu", "tua", "teus", "tuas", "seu", "sua", "seus", "suas", "voce", "voces", "vc"];
const ERRAND_DONE: [&str; 3] = ["pronto", "prontinho", "feito"];
const MINE: [&str; 4] = ["meu", "meus", "minha", "minhas"];
const SOMEONE_ELSES: [&str; 6] = ["dele", "dela", "pra", "pro", "da", "do"];

/// The deeds that `text` claims. Harvesting and planting count only when done for someone: what
/// he says of his own beds is small talk, on which nobody relies.
pub(crate) fn claims(text: &str) -> Vec<Claim> {
    let text = fold(text);
    let has = |list: &[&str]| words(&text).any(|word| list.contains(&word));
    let is_an_errand = has(&ERRAND_DONE) && !has(&MINE);
    text.split(['.', '!', '?', ';'])
        .flat_map(|sentence| in_sentence(sentence, is_an_errand))
        .collect()
}

fn in_sentence(sentence: &str, is_an_errand: bool) -> Vec<Claim> {
    let personal = words(sentence).any(|word| YOURS.contains(&word));
    let for_someone =
        personal || is_an_errand || words(sentence).any(|word| SOMEONE_ELSES.contains(&word));
    let mut found: Vec<Claim> = Vec::new();
    for clause in sentence.split([',', ':']) {
        let plain: Vec<_> = words(clause).collect();
        let runs: Vec<_> = plain.iter().map(|word| Word::new(word)).collect();
        let mut at = 0;
        while at < plain.len() {
            let (deed, length) = verb_at(&runs[at..]).unwrap_or((None, 1));
            let counts =
                |deed: &Deed| for_someone || !matches!(deed, Deed::Harvest | Deed::Planting);
            if let Some(deed) = deed.filter(counts).filter(|_| !denied(&plain[..at])) {
                found.push(Claim {
                    deed,
                    verb: plain[at..at + length].join(" "),
                    object: vec![],
                    personal,
                });
            } else if let Some(claim) = found.last_mut() {
                claim.object.push(plain[at].to_owned());
            }
            at += length;
        }
    }
    found
}

fn verb_at(words: &[Word]) -> Option<(Option<Deed>, usize)> {
    let matches =
        VERBS.iter().filter_map(|(deed, list)| Some((*deed, list.longest_prefix(words)?)));
    matches.max_by_key(|(_, length)| *length)
}

fn denied(before: &[&str]) -> bool {
    before.iter().rfind(|word| !PRONOUNS.contains(word)).is_some_and(|word| DENIALS.contains(word))
}

impl Deed {
    fn named(section: &str) -> Option<Self> {
        Some(match section {
            "gift" => Self::Gift,
            "hug" => Self::Hug,
            "tending" => Self::Tending,
            "harvest" => Self::Harvest,
            "help" => Self::Help,
            "planting" => Self::Planting,
            "donation" => Self::Donation,
            "listing" => Self::Listing,
            "purchase" => Self::Purchase,
            "agreement" => Self::Agreement,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Deed::*;
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &[Deed]) {
        assert_eq!(claims(text).iter().map(|claim| claim.deed).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn each_kind_of_deed_has_its_verbs() {
        check("Pronto, te dei!", &[Gift]);
        check("REGUEI tudo e mandei 2 trigos", &[Tending, Gift]);
        check("Acabei de colher teu milho.", &[Harvest]);
        check("Doei pra ponte. Anunciei pão!", &[Donation, Listing]);
        check("plantei flor pra você", &[Planting]);
    }

    #[test]
    fn the_longest_wording_decides() {
        check("te mandei um abraço", &[Hug]);
        check("dei uma mão lá", &[Help]);
        check("dei água pras flores", &[Tending]);
        check("dei risada, mandei bem", &[]);
        check("te deixei esperando e te dei um susto", &[]);
    }

    #[test]
    fn a_denial_or_a_plan_claims_nothing() {
        check("ainda não te dei nada", &[]);
        check("nem reguei, vou regar", &[]);
        check("Não, te dei sim", &[Gift]);
    }

    #[test]
    fn his_own_harvest_is_small_talk() {
        check("Colhi 402 cenouras!", &[]);
        check("Pronto, colhi meu trigo.", &[]);
        check("Colhi as cenouras da Bia!", &[Harvest]);
        check("Pronto! Colhi tudo.", &[Harvest]);
    }

    #[test]
    fn a_claim_keeps_what_it_is_about() {
        assert_eq!(claims("Te dei 50 trigos e reguei. Tchau")[0].object, ["50", "trigos", "e"]);
    }
}
