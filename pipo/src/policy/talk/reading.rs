//! What a text asks for, and how sure that is.

use std::sync::LazyLock;

use pipo_classifier::Model;
use pipo_engine::{Tables, World};

use super::clauses::{Clause, clauses, sentence};
use super::courtesy::{gist, without_his_name};
use super::intent::{Family, Intent};
use crate::facts::almanac::{Mention, Thing, Topic};

/// An intent this likely is taken as it stands.
const LIKELY: f32 = 0.5;
/// A less likely one is taken if its only rivals are of its own family.
const LIKELY_AMONG_KIN: f32 = 0.3;
const FAMILY_SHARE: f32 = 0.8;
/// What it takes to act on one clause of several, or to agree without asking.
const CERTAIN: f32 = 0.7;
/// A topic this likely is worth its facts to a model, which reads the letter for itself.
const POSSIBLE: f32 = 0.1;
/// Shorter clauses say too little to stand for a letter, or to be missed in one.
const CLAUSE_WORDS: usize = 3;
const QUOTES: [char; 5] = ['"', '“', '”', '«', '‘'];

static MODEL: LazyLock<Model<'static>> =
    LazyLock::new(|| Model::new(include_bytes!("../../../models/talk/weights.bin")));

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// [`Intent::Unknown`] if no intent is likely.
    pub intent: Intent,
    pub(super) is_certain: bool,
    /// Whether a part of it is for a person to read, whatever he answers.
    pub(super) holds_more: bool,
    pub(super) quotes: bool,
    /// Without politeness, unless that is all there is.
    pub(super) clauses: Vec<Clause>,
    /// The clause that says most of the intent.
    focus: usize,
}

#[derive(Clone, Copy)]
struct Guess {
    intent: Intent,
    score: f32,
}

impl Reading {
    pub(crate) fn of(text: &str, world: &World, tables: &Tables) -> Self {
        let typed = clauses(text, world, tables);
        let left_by = |peel: fn(&Clause) -> Clause| {
            typed.iter().map(peel).filter(|it| !it.is_empty()).collect::<Vec<_>>()
        };
        let (gist, whole) = (left_by(gist), left_by(without_his_name));
        let parts: Vec<_> = gist.chunks(1).filter(|it| word_count(it) >= CLAUSE_WORDS).collect();
        let parts: Vec<_> = parts.into_iter().filter(|_| gist.len() > 1).map(Guess::at).collect();
        let guess = match &whole[..] {
            [] if !typed.is_empty() => Guess { intent: Intent::AreYouThere, score: 1.0 },
            _ => Guess::at_letter(&gist, &whole, &parts),
        };
        let clauses = if gist.is_empty() { whole } else { gist };
        let scores =
            clauses.chunks(1).map(|it| MODEL.scores(&sentence(it)).of(guess.intent.name()));
        let focus = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |it| it.0);
        Self {
            intent: guess.intent,
            is_certain: guess.score >= CERTAIN,
            holds_more: parts.iter().any(|it| it.is_for_a_person() && it.score >= CERTAIN),
            quotes: text.contains(QUOTES) || text.matches('\'').count() > 1,
            clauses,
            focus,
        }
    }

    /// Whether any clause holds one of `phrases`, as [`Clause::has`] takes them.
    pub(crate) fn has(&self, phrases: &str) -> bool {
        self.clauses.iter().any(|clause| clause.has(phrases))
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().flat_map(Clause::words)
    }

    /// What the clause in focus names, or else what the others do.
    pub(crate) fn mentions(&self) -> Vec<&Mention> {
        let near = self.clauses.get(self.focus).filter(|clause| !clause.mentions.is_empty());
        let clauses = near.map_or(&self.clauses[..], std::slice::from_ref);
        clauses.iter().flat_map(|clause| &clause.mentions).collect()
    }

    pub(crate) fn things(&self) -> Vec<Thing> {
        self.mentions().into_iter().map(|mention| mention.thing.clone()).collect()
    }

    /// What it may be asking of the almanac, as a whole or in a clause, the likeliest first.
    pub(crate) fn topics(&self) -> Vec<Topic> {
        let long = self.clauses.chunks(1).filter(|it| word_count(it) >= CLAUSE_WORDS);
        let parts = [&self.clauses[..]].into_iter().chain(long);
        let mut guesses: Vec<_> =
            parts.flat_map(|it| MODEL.scores(&sentence(it)).ranked().to_vec()).collect();
        guesses.retain(|(_, score)| *score >= POSSIBLE);
        guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
        let names = [self.intent.name()].into_iter().chain(guesses.iter().map(|(name, _)| *name));
        let mut topics = Vec::new();
        for topic in names.filter_map(|name| name.parse().ok()) {
            topics.extend(Some(topic).filter(|topic| !topics.contains(topic)));
        }
        topics
    }

    /// Whether it opens as a follow-up does: "e o arroz?".
    pub(super) fn opens_with_and(&self) -> bool {
        self.words().next() == Some("e")
    }
}

impl Guess {
    const NONE: Self = Self { intent: Intent::Unknown, score: 0.0 };

    fn at_letter(gist: &[Clause], whole: &[Clause], parts: &[Self]) -> Self {
        let guess = Self::at(gist);
        let says_little = matches!(guess.intent, Intent::Unknown | Intent::Nod | Intent::WhatAbout);
        if says_little && word_count(gist) <= CLAUSE_WORDS {
            let polite = Self::at(whole);
            let stands = match guess.intent {
                _ if gist.is_empty() => true,
                Intent::WhatAbout => polite.intent == Intent::AmongRelatives,
                _ => polite.intent.family() == Family::Pleasantry && guess.score < CERTAIN + 0.2,
            };
            if stands || guess.intent == Intent::Nod && polite.intent == Intent::Thanks {
                return polite;
            }
        }
        let pointed = parts.iter().filter(|part| part.is_pointed() && part.score >= CERTAIN);
        match pointed.max_by(|a, b| a.score.total_cmp(&b.score)) {
            Some(part) if guess.intent == Intent::Unknown && guess.score < CERTAIN => {
                Self { score: LIKELY, ..*part }
            }
            _ => guess,
        }
    }

    fn at(clauses: &[Clause]) -> Self {
        let scores = MODEL.scores(&sentence(clauses));
        let (name, score) = scores.best();
        let Some(intent) = Intent::named(name).filter(|_| !clauses.is_empty()) else {
            return Self::NONE;
        };
        let is_kin = |name| Intent::named(name).is_some_and(|it| it.family() == intent.family());
        let kin: f32 = scores.ranked().iter().filter(|it| is_kin(it.0)).map(|it| it.1).sum();
        let is_likely = score >= LIKELY || score >= LIKELY_AMONG_KIN && kin >= FAMILY_SHARE;
        if is_likely { Self { intent, score } } else { Self::NONE }
    }

    /// Whether it is what a longer letter would be written for.
    fn is_pointed(self) -> bool {
        let family = self.intent.family();
        !matches!(family, Family::Pleasantry | Family::Continuation | Family::Other)
    }

    fn is_for_a_person(self) -> bool {
        self.intent.family() == Family::Feedback || self.intent == Intent::Sadness
    }
}

fn word_count(clauses: &[Clause]) -> usize {
    clauses.iter().flat_map(Clause::words).count()
}
