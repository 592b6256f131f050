//! Free talk: what he can answer with no model.
//!
//! A [`Reading`] says what a letter asks for. The intent's handler makes a [`Reply`] of it, from
//! the almanac, the door and his sentences. What he does not understand, he does not guess.

mod address;
mod advice;
mod agreements;
mod clauses;
mod courtesy;
mod doubt;
mod errands;
mod games;
mod intent;
mod memory;
mod pleasantries;
mod questions;
mod reading;
mod reply;
mod requests;
mod terms;
#[cfg(test)]
mod tests;
mod turn;

use pipo_engine::Action;
use pipo_inbox::{Kind, Letter};
use pipo_prompts::Sentences;

use self::address::Address;
pub(crate) use self::advice::{advice, failing};
use self::intent::Family;
pub(crate) use self::intent::Intent;
pub(crate) use self::memory::{Memory, Spoken};
pub(crate) use self::reading::Reading;
pub(crate) use self::reply::{Reply, Response};
use self::turn::Turn;
use crate::facts::almanac::Almanac;
use crate::policy::agreement::Term;
use crate::policy::door::Door;
use crate::policy::scene::Scene;
use crate::policy::veto::Veto;

/// He takes his leave once this many of his messages were each answered at once.
const MAX_VOLLEYS: usize = 15;
/// From here on he no longer returns one pleasantry after another.
const MAX_IDLE_VOLLEYS: usize = 5;
/// To one person in 24 hours, which ends an exchange of any pace.
const MAX_REPLIES_A_DAY: usize = 100;

/// The door's verdict on each act, after those before it. `None` if the referee broke down.
pub(crate) type Rehearse<'a> = &'a dyn Fn(&[Action]) -> Option<Vec<Result<(), Veto>>>;

/// All that a free answer is made from.
#[derive(Clone, Copy)]
pub(crate) struct Talk<'a> {
    pub scene: Scene<'a>,
    pub door: &'a Door,
    pub almanac: &'a Almanac<'a>,
    pub sentences: &'a Sentences,
    pub memory: &'a Memory,
    pub rehearse: Rehearse<'a>,
    pub message_units: usize,
}

impl Talk<'_> {
    /// Whether `letter` is a message that calls on him, in an exchange that he has not ended.
    pub(crate) fn is_called_by(self, letter: &Letter) -> bool {
        matches!(letter.kind, Kind::Direct | Kind::Mention)
            && Address::of(letter, self.scene.world, self.scene.tables).is_some()
            && self.memory.volleys(letter) < MAX_VOLLEYS
            && self.memory.replies_in_a_day(letter) < MAX_REPLIES_A_DAY
    }

    /// Puts `terms` to the writer as a question, unless `letter` is her answer to one.
    pub(crate) fn ask_to_agree(self, letter: &Letter, terms: Vec<Term>) -> Response {
        let mut turn = Turn::new(self, letter);
        let reply = agreements::heed_her_word(&mut turn)
            .unwrap_or_else(|| agreements::ask_to_agree(&turn, terms));
        turn.response(reply)
    }

    /// `None` if he leaves the letter as it is, and says nothing.
    pub(crate) fn respond(self, letter: &Letter) -> Option<Response> {
        self.scene.world.player(&letter.by)?;
        let address = Address::of(letter, self.scene.world, self.scene.tables)?;
        let volleys = self.memory.volleys(letter);
        if volleys > MAX_VOLLEYS || self.memory.replies_in_a_day(letter) >= MAX_REPLIES_A_DAY {
            return None;
        }
        let mut turn = Turn::new(self, letter);
        let reply = match &letter.kind {
            Kind::Reaction(felt) => pleasantries::reaction(&turn, felt),
            _ => reply(&mut turn, address),
        }?;
        if volleys == MAX_VOLLEYS {
            return Some(turn.response(pleasantries::take_leave(&turn)));
        }
        let is_idle = |intent: Intent| intent.family() == Family::Pleasantry;
        let goes_in_circles = is_idle(turn.intent)
            && turn.last.is_some_and(|last| is_idle(last.intent()))
            && volleys >= MAX_IDLE_VOLLEYS;
        (!goes_in_circles || reply.is_silent()).then(|| turn.response(reply))
    }
}

fn reply(turn: &mut Turn<'_>, address: Address) -> Option<Reply> {
    if let Some(reply) = agreements::heed_her_word(turn).or_else(|| games::hear_a_guess(turn)) {
        return Some(reply);
    }
    let is_for_him = match address {
        Address::Plain => true,
        Address::Named => turn.reading.intent != Intent::AmongRelatives,
        Address::Unnamed => turn.goes_on_from_his_answer(),
    };
    if !is_for_him {
        return None;
    }
    turn.follow_up();
    let reply = agreements::agree_to_several(turn).or_else(|| (turn.intent.handler())(turn));
    if reply.is_some() || address == Address::Unnamed {
        return reply;
    }
    turn.intent = Intent::Unknown;
    pleasantries::admit_not_knowing(turn)
}
