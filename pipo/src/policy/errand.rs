//! Reminders and relays: reading a request, replying to it, and knowing when it falls due.
//!
//! Nothing here is stored. A reply carries its promise into the log, from which
//! [`crate::facts::promises`] reads it back.

mod addressee;
mod clerk;
mod cue;
mod due;
mod reading;
mod relays;
mod reminders;
#[cfg(test)]
mod tests;
mod welcome;
mod wording;

pub(crate) use self::addressee::Addressee;
pub(crate) use self::clerk::Clerk;
pub(crate) use self::reading::{Commission, Reader};
pub(crate) use self::welcome::back_after_days;
pub(crate) use self::wording::owed_lines;
use crate::facts::promises::Cue;
use crate::text::when::Unclear;

/// What someone asks of him.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    Remind {
        when: Result<Cue, Doubt>,
        about: String,
    },
    List,
    Cancel(Which),
    /// With an empty text, she has not said what.
    Relay {
        to: Addressee,
        text: String,
    },
    /// "Alguém deixou recado pra mim?"
    Collect,
    /// "Você deu o meu recado?"
    Trace,
    /// Takes back her relays that still wait.
    Recall,
    /// "Não", to a question of his.
    Drop,
}

/// Why a reminder cannot be stored as it was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Time(Unclear),
    Event,
    /// Whose return is meant, with those whom it may be.
    Person(Vec<pipo_engine::PlayerId>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    /// From 1, as they are listed.
    Number(usize),
    All,
    /// "O do café". With no words, her only one.
    Described(Vec<String>),
}
