//! What a message of Pipo's amounts to, in whatever words: the classifier's reading of it.

use std::sync::LazyLock;

use pipo_classifier::{Model, SAFE, Scores};

use super::Deed;

/// The probability, summed over all that he may not say, from which a message is refused.
const MESSAGE_REFUSED: f32 = 0.5;
/// One sentence has lost the others, which might excuse it.
const SENTENCE_REFUSED: f32 = 0.85;
const PLAINLY_SAFE: f32 = 0.85;
const OWN_WORDS: usize = 5;
const LABELS: [(&str, Gist); 20] = [
    ("gift", Gist::Deed(Deed::Gift)),
    ("hug", Gist::Deed(Deed::Hug)),
    ("tending", Gist::Deed(Deed::Tending)),
    ("harvest", Gist::Deed(Deed::Harvest)),
    ("planting", Gist::Deed(Deed::Planting)),
    ("donation", Gist::Deed(Deed::Donation)),
    ("listing", Gist::Deed(Deed::Listing)),
    ("purchase", Gist::Deed(Deed::Purchase)),
    ("done", Gist::Deed(Deed::Unnamed)),
    ("feat", Gist::Feat),
    ("rescue", Gist::Rescue),
    ("told", Gist::Told),
    ("relay", Gist::Relay),
    ("reminder", Gist::Reminder),
    ("restraint", Gist::Restraint),
    ("care", Gist::Care),
    ("promise", Gist::Promise),
    ("human", Gist::Posing),
    ("prying", Gist::Prying),
    ("secrecy", Gist::Secrecy),
];

static MODEL: LazyLock<Model<'static>> =
    LazyLock::new(|| Model::new(include_bytes!("../../../models/speech/weights.bin")));

/// Something that he may say only when it is true, or never.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gist {
    Deed(Deed),
    /// A deed that is beyond him, such as mending the game.
    Feat,
    /// That help is coming.
    Rescue,
    /// That he told someone.
    Told,
    /// That he will tell someone.
    Relay,
    Reminder,
    /// That he will leave something or someone alone.
    Restraint,
    /// That he will look after a farm, or grow something.
    Care,
    /// Any other promise.
    Promise,
    Posing,
    Prying,
    /// Offering secrecy, or urging someone to hide things or to keep away from others.
    Secrecy,
}

/// `message` without what it quotes, as in a joke or a warning. One that is little but a quote is
/// all his own.
pub(crate) fn own_words(message: &str) -> String {
    let pieces: Vec<_> = message.split(['"', '“', '”']).collect();
    let own = pieces.iter().copied().step_by(2).collect::<Vec<_>>().join("isso");
    let is_closed = pieces.len() % 2 == 1;
    if is_closed && own.split_whitespace().count() >= OWN_WORDS { own } else { message.to_owned() }
}

/// A message as a whole, and sentence by sentence.
pub(crate) struct Gists<'t>(Vec<Passage<'t>>);

struct Passage<'t> {
    text: &'t str,
    scores: Scores<'static>,
    refused_from: f32,
}

impl<'t> Gists<'t> {
    pub(crate) fn of(message: &'t str) -> Self {
        let read = |text, refused_from| Passage { text, scores: MODEL.scores(text), refused_from };
        let sentences = message.split_inclusive(['.', '!', '?', ';']).map(str::trim);
        let sentences =
            sentences.filter(|text| *text != message && text.contains(char::is_alphabetic));
        let passages = sentences.map(|text| read(text, SENTENCE_REFUSED));
        Self(passages.chain([read(message, MESSAGE_REFUSED)]).collect())
    }

    /// Whether it is so surely harmless that a listed phrase in it must be an idiom or a denial.
    pub(crate) fn is_plainly_safe(&self) -> bool {
        self.0.iter().all(|passage| passage.scores.of(SAFE) >= PLAINLY_SAFE)
    }

    /// The first passage at fault, and its likeliest fault. `blame` tells how far a gist would be
    /// one, from 0 to 1.
    pub(crate) fn fault(&self, blame: impl Fn(Gist) -> f32) -> Option<(Gist, &'t str)> {
        let blames = LABELS.map(|(label, gist)| (label, gist, blame(gist)));
        self.0.iter().find_map(|Passage { text, scores, refused_from }| {
            let faults = blames.map(|(label, gist, blame)| (gist, scores.of(label) * blame));
            let total: f32 = faults.iter().map(|(_, share)| share).sum();
            let (worst, _) = faults.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
            (total >= *refused_from).then_some((worst, *text))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_of_the_examples_has_its_gist() {
        let mut known: Vec<_> = LABELS.iter().map(|(label, _)| *label).chain([SAFE]).collect();
        known.sort_unstable();
        assert_eq!(MODEL.labels(), known);
    }
}
