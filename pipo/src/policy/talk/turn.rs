//! One letter, with all that its handler may need.

use std::fmt::Display;

use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use pipo_engine::world::Player;
use pipo_engine::{Action, PlayerId};
use pipo_inbox::{Kind, Letter};
use pipo_prompts::say;

use super::intent::Family;
use super::memory::Last;
use super::{Intent, Reading, Talk};
use crate::facts::almanac::{Thing, Wording};
use crate::facts::history::SITTING_GAP_MS;
use crate::policy::exchange::Awaited;
use crate::policy::veto::Veto;
use crate::text::plain::plain;
use crate::text::speech::{fit, has_link};

/// For this long after he answers her on the wall, she need not name him again.
const UNNAMED_MS: i64 = 5 * MINUTE_MS;
const NAME_UNITS: usize = 20;

/// [`say!`] takes one, and gives each person the texts of a list in turn.
pub(super) struct Turn<'a> {
    pub talk: Talk<'a>,
    pub letter: &'a Letter,
    pub reading: Reading,
    /// The reading's, or that of the exchange which it goes on from.
    pub intent: Intent,
    pub last: Option<Last<'a>>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(talk: Talk<'a>, letter: &'a Letter) -> Self {
        let reading = Reading::of(&letter.text, talk.scene.world, talk.scene.tables);
        let last = talk.memory.last(letter).filter(|last| match letter.kind {
            Kind::Wall => last.age_ms <= UNNAMED_MS && !last.was_interrupted,
            _ if last.exchange.awaits.is_some() => last.age_ms < DAY_MS,
            _ => last.age_ms < SITTING_GAP_MS,
        });
        Self { talk, letter, intent: reading.intent, reading, last }
    }

    /// What his last message asked of her, if this letter is the next thing that she wrote.
    pub(super) fn awaited(&self) -> Option<&'a Awaited> {
        self.last.filter(|last| last.is_unanswered)?.exchange.awaits.as_ref()
    }

    /// Whether it can only be meant for him, though it does not name him.
    pub(super) fn goes_on_from_his_answer(&self) -> bool {
        let goes_on = match self.intent {
            Intent::Another | Intent::GiveUp => true,
            Intent::Ask(_) | Intent::WhatAbout => self.reading.opens_with_and(),
            _ => false,
        };
        goes_on && self.last.is_some()
    }

    /// Takes "outra" and "e o arroz?" as more of what came before.
    pub(super) fn follow_up(&mut self) {
        let Some(before) = self.last.map(Last::intent) else { return };
        self.intent = match (self.intent, before.family()) {
            (Intent::Another, Family::Game) if before == Intent::Joke => Intent::Joke,
            (Intent::Another, Family::Game) => Intent::Riddle,
            (Intent::Another, _) if before == Intent::GiveUp => Intent::Riddle,
            (Intent::WhatAbout, Family::Question) => before,
            (Intent::WhatAbout, _) if before == Intent::Gift => before,
            (Intent::WhatAbout, Family::Pleasantry) if self.reading.has("voce") => {
                Intent::HowAreYou
            }
            (intent, _) => intent,
        };
    }

    pub(super) fn writer(&self) -> &'a PlayerId {
        &self.letter.by
    }

    /// A resident whom the letter names, besides its writer.
    pub(super) fn someone_else(&self) -> Option<&'a Player> {
        let mentions = self.reading.clauses.iter().flat_map(|clause| &clause.mentions);
        mentions.into_iter().find_map(|mention| match &mention.thing {
            Thing::Person(id) if id != self.writer() => self.talk.scene.world.player(id),
            _ => None,
        })
    }

    /// Players choose their own names, and the door would refuse a reply with a rude one.
    pub(super) fn name_of(&self, person: &PlayerId) -> String {
        let name = plain(self.talk.scene.world.name_of(person));
        let is_unsayable = self.talk.door.bad_words.find(&name).is_some() || has_link(&name);
        if is_unsayable { say!(self, "conversa.sem_nome") } else { fit(&name, NAME_UNITS) }
    }

    pub(super) fn wording(&self) -> &Wording<'a> {
        self.talk.almanac.wording()
    }

    /// Those of `acts` that the door would pass, or else its reason against the first.
    pub(super) fn feasible(&self, acts: Vec<Action>) -> Option<Result<Vec<Action>, Veto>> {
        let verdicts = (self.talk.rehearse)(&acts)?;
        let passed = acts.into_iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok());
        let passed: Vec<_> = passed.map(|(act, _)| act).collect();
        Some(match verdicts.into_iter().next() {
            Some(Err(veto)) if passed.is_empty() => Err(veto),
            _ => Ok(passed),
        })
    }

    /// Which text of a list is due. The first for each person falls anywhere in the list.
    pub(super) fn turn(&self) -> usize {
        let last = self.talk.memory.last_on(self.writer(), self.intent);
        last.map_or(self.letter.ordem as usize, |(exchange, _)| exchange.turn.wrapping_add(1))
    }

    pub(super) fn filled(&self, key: &str, slots: &[(&str, &dyn Display)]) -> String {
        self.talk.sentences.at_turn(self.turn()).filled(key, slots)
    }
}
