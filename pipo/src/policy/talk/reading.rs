//! What a text asks for, and how sure that is.

use std::sync::LazyLock;

use pipo_classifier::Model;
use pipo_engine::{Tables, World};

use super::clauses::{Clause, clauses, sentence};
use super::courtesy::{gist, without_his_name};
use super::doubt::STOPS;
use super::intent::{Family, Intent};
use crate::facts::almanac::{Mention, Thing, Topic, things};

/// An intent this likely is taken as it stands.
const LIKELY: f32 = 0.5;
/// A less likely one is taken if its only rivals are of its own family.
const LIKELY_AMONG_KIN: f32 = 0.3;
const FAMILY_SHARE: f32 = 0.85;
/// Further down the ranking, the scores are too small to matter.
const RIVALS: usize = 10;
/// However little the intents that fit a sentence add up to, it is taken as this much.
const LEAST_SHARE: f32 = 0.4;
/// What it takes to act on one clause of several, or to agree without asking.
const CERTAIN: f32 = 0.7;
/// A prohibition this likely needs no word of denial, though he will ask before he agrees.
const PLAIN: f32 = 0.85;
/// A topic this likely is worth its facts to a model, which reads the letter for itself.
const POSSIBLE: f32 = 0.1;
/// Shorter clauses say too little to stand for a letter, or to be missed in one.
const CLAUSE_WORDS: usize = 3;
/// What opens so is a question, and no request.
const ASKING: &str =
    "^ como|^ porque|^ por que|^ pra que|^ quant*|^ qual|^ quais|^ quem|^ o que|^ onde";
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
        Self::naming(text, &things(world, tables, text))
    }

    pub(super) fn naming(text: &str, mentions: &[Mention]) -> Self {
        let typed = clauses(text, mentions);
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
        let likeness = |clause| MODEL.scores(&sentence(clause)).of(guess.intent.name());
        let scores = clauses.chunks(1).filter(|_| clauses.len() > 1).map(likeness);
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
        if let Some(polite) = guess.as_mere_politeness(gist, whole) {
            return polite;
        }
        let pointed = parts.iter().filter(|part| part.is_pointed() && part.score >= CERTAIN);
        let Some(&part) = pointed.max_by(|a, b| a.score.total_cmp(&b.score)) else { return guess };
        match (guess.intent.family(), part.intent.family()) {
            // The rest may turn a request round, so he does not agree to it without asking.
            _ if guess.intent == Intent::Unknown => Self { score: LIKELY, ..part },
            (Family::Pleasantry | Family::Continuation, Family::Question) => part,
            (Family::Question, Family::Question) if part.score > guess.score => part,
            _ => guess,
        }
    }

    /// "Bom dia pra você" is a greeting, though "pra você" is all that is left of it.
    fn as_mere_politeness(self, gist: &[Clause], whole: &[Clause]) -> Option<Self> {
        let says_little = matches!(self.intent, Intent::Unknown | Intent::Nod | Intent::WhatAbout);
        let polite = (says_little && word_count(gist) <= CLAUSE_WORDS).then(|| Self::at(whole))?;
        let stands = match self.intent {
            _ if gist.is_empty() => true,
            Intent::WhatAbout => {
                matches!(polite.intent, Intent::AmongRelatives | Intent::HowAreYou)
            }
            Intent::Unknown if self.score >= CERTAIN => false,
            _ => polite.intent.family() == Family::Pleasantry,
        };
        stands.then_some(polite)
    }

    fn at(clauses: &[Clause]) -> Self {
        let scores = MODEL.scores(&sentence(clauses));
        let rivals = scores.ranked().iter().take(RIVALS).filter(|_| !clauses.is_empty());
        let rivals =
            rivals.filter_map(|&(name, score)| Some(Self { intent: Intent::named(name)?, score }));
        let (fitting, unfit): (Vec<_>, Vec<_>) = rivals.partition(|rival| rival.fits(clauses));
        let share = (1.0 - unfit.iter().map(|it| it.score).sum::<f32>()).max(LEAST_SHARE);
        let Some(&Self { intent, score }) = fitting.first() else { return Self::NONE };
        let kin = fitting.iter().filter(|rival| rival.intent.family() == intent.family());
        let (score, kin) = (score / share, kin.map(|it| it.score).sum::<f32>() / share);
        let is_likely = score >= LIKELY || score >= LIKELY_AMONG_KIN && kin >= FAMILY_SHARE;
        if is_likely { Self { intent, score } } else { Self::NONE }
    }

    /// What a bag of words misses: a request does not open as a question, and a prohibition says no.
    fn fits(self, clauses: &[Clause]) -> bool {
        let is_a_request = matches!(self.intent.family(), Family::Request | Family::Agreement);
        let only_asks = clauses.iter().all(|clause| clause.has(ASKING) && !clause.has("sou eu"));
        let says_no = self.score >= PLAIN || clauses.iter().any(|clause| clause.has(STOPS));
        !(is_a_request && only_asks) && (says_no || !self.intent.is_a_prohibition())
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
