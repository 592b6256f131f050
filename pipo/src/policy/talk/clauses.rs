//! A letter cut at its punctuation, with the names that vary from village to village masked.

use pipo_inbox::fold;

use crate::facts::almanac::{Mention, Thing};

/// What stands for a resident's name. The examples have it, and the other masks, in braces.
const SOMEONE: &str = "fulano";
const BREAKS: [char; 6] = ['.', ',', ';', ':', '!', '?'];

#[derive(Clone, Debug, Default)]
pub(super) struct Clause {
    /// As the classifier spells them, with a space before and after each.
    spaced: String,
    pub mentions: Vec<Mention>,
    /// Whether it ends in a question mark.
    pub asks: bool,
}

/// `mentions` are the things that `text` names.
pub(super) fn clauses(text: &str, mentions: &[Mention]) -> Vec<Clause> {
    let mut place = 0;
    let clause = |piece: &str| {
        let (mut masked, first) = (String::new(), place);
        for run in piece.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = run.trim_end_matches(|c: char| !c.is_alphanumeric());
            let named = mentions.iter().find(|it| it.words.contains(&place) && !word.is_empty());
            match named.and_then(|it| Some((mask(&it.thing)?, it.words.start))) {
                Some((mask, start)) if start == place => masked += &run.replacen(word, mask, 1),
                Some(_) => {}
                None => masked += run,
            }
            place += usize::from(!word.is_empty());
        }
        let inside = mentions.iter().filter(|it| (first..place).contains(&it.words.start));
        let spaced = spaced(masked.trim_end_matches('?'));
        Clause { spaced, mentions: inside.cloned().collect(), asks: piece.ends_with('?') }
    };
    fold(text).split_inclusive(BREAKS).map(clause).filter(|it| !it.is_empty()).collect()
}

impl Clause {
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.spaced.split_whitespace()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    pub(super) fn spaced(&self) -> &str {
        &self.spaced
    }

    pub(super) fn reworded(&self, spaced: String) -> Self {
        Self { spaced, ..self.clone() }
    }

    /// Whether it holds one of `phrases`, which are separated by `|`. In a phrase, `^` and `$` are
    /// the ends of the clause, and a final `*` is any ending.
    pub(super) fn has(&self, phrases: &str) -> bool {
        self.before(phrases).is_some()
    }

    /// What comes before the first of `phrases` that it holds.
    pub(super) fn before(&self, phrases: &str) -> Option<Self> {
        let edged = format!(" ^{}$ ", self.spaced);
        let place = phrases.split('|').filter_map(|phrase| match phrase.strip_suffix('*') {
            Some(stem) => edged.find(&format!(" {stem}")),
            None => edged.find(&format!(" {phrase} ")),
        });
        let before = edged.get(..=place.min()?)?.strip_prefix(" ^").unwrap_or(" ");
        Some(Self { spaced: before.to_owned(), ..Self::default() })
    }

    /// The parts on either side of a "mas" or a "só que".
    pub(super) fn halves(&self) -> Vec<Self> {
        let halves = self.spaced.split(" mas ").flat_map(|half| half.split(" so que "));
        halves.map(|half| self.reworded(format!(" {} ", half.trim()))).collect()
    }
}

/// What the classifier is given.
pub(super) fn sentence(clauses: &[Clause]) -> String {
    let ended =
        |clause: &Clause| format!("{}{}", clause.spaced, if clause.asks { '?' } else { ',' });
    clauses.iter().map(ended).collect()
}

pub(super) fn spaced(text: &str) -> String {
    pipo_classifier::words(text).iter().fold(" ".to_owned(), |spaced, word| spaced + word + " ")
}

/// Materials, commons and tools are the same in every village, and their words tell much.
fn mask(thing: &Thing) -> Option<&'static str> {
    match thing {
        Thing::Crop(_) => Some("cultura"),
        Thing::Product(_) => Some("produto"),
        Thing::Building(_) => Some("predio"),
        Thing::Work(_) => Some("obra"),
        Thing::Season(_) => Some("temporada"),
        Thing::Person(_) => Some(SOMEONE),
        Thing::Material(_) | Thing::Common(_) | Thing::Tool(_) => None,
    }
}
