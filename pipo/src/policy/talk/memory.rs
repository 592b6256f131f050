//! What he remembers of a conversation. It is all in his own rows, so any machine has it.

use pipo_engine::calendar::{self, DAY_MS, HOUR_MS, MINUTE_MS};
use pipo_engine::{Action, Command, Ordem, PlayerId};
use pipo_inbox::Letter;

use super::Intent;
use crate::facts::history::SITTING_GAP_MS;
use crate::policy::exchange::Exchange;
use crate::policy::meaning::Meaning;

const AT_ONCE_MS: i64 = 5 * MINUTE_MS;
const SHAKEN_MS: i64 = 2 * HOUR_MS;

/// Both lists are oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub spoken: Vec<Spoken>,
    pub letters: Vec<Letter>,
}

/// A message of his in answer to letters, whoever worded it.
#[derive(Clone, Debug)]
pub(crate) struct Spoken {
    ordem: Ordem,
    at_ms: i64,
    to: Option<PlayerId>,
    answers: Vec<Ordem>,
    exchange: Option<Exchange>,
    is_a_helpline: bool,
}

/// His last free answer to someone, as her next letter finds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Last<'m> {
    pub exchange: &'m Exchange,
    pub answers: &'m [Ordem],
    pub age_ms: i64,
    /// Whether she could have read it, and has written nothing else since.
    pub is_unanswered: bool,
    /// Whether anybody else has written to its audience since.
    pub was_interrupted: bool,
}

impl Spoken {
    /// `None` for any other row.
    pub(crate) fn of(ordem: Ordem, at_ms: i64, command: &Command) -> Option<Self> {
        let Ok(Action::Say { to, .. }) = &command.action else { return None };
        let (exchange, is_a_helpline) = match Meaning::of(command) {
            Some(Meaning::Talk(exchange)) => (Some(exchange), false),
            other => (None, other == Some(Meaning::Helpline)),
        };
        let (to, answers) = (to.clone(), command.answers.clone());
        Some(Self { ordem, at_ms, to, answers, exchange, is_a_helpline })
    }

    fn is_with(&self, person: &PlayerId) -> Option<&Exchange> {
        self.exchange.as_ref().filter(|exchange| exchange.with == *person)
    }
}

impl Memory {
    pub(crate) fn has_replied_to(&self, letter: &Letter) -> bool {
        self.spoken.iter().any(|it| it.exchange.is_some() && it.answers.contains(&letter.ordem))
    }

    /// `None` if a model or the operator has spoken to her since.
    pub(super) fn last(&self, letter: &Letter) -> Option<Last<'_>> {
        let (audience, hers) = (letter.audience(), self.before(letter).collect::<Vec<_>>());
        let spoken = self.spoken.iter().rfind(|spoken| {
            spoken.to.as_ref() == audience.reader()
                && (spoken.to.is_some() || hers.iter().any(|it| spoken.answers.contains(&it.ordem)))
        })?;
        let since = spoken.ordem..letter.ordem;
        let mut meanwhile = self.letters.iter().filter(|it| since.contains(&it.ordem));
        Some(Last {
            exchange: spoken.is_with(&letter.by)?,
            answers: &spoken.answers,
            age_ms: letter.at_ms - spoken.at_ms,
            is_unanswered: !since.is_empty()
                && hers.first().is_some_and(|previous| spoken.answers.contains(&previous.ordem)),
            was_interrupted: meanwhile.any(|it| it.by != letter.by && it.audience() == audience),
        })
    }

    /// The last time that he answered `person` on `intent`, and when.
    pub(super) fn last_on(&self, person: &PlayerId, intent: Intent) -> Option<(&Exchange, i64)> {
        let with_her = self.spoken.iter().filter_map(|it| Some((it.is_with(person)?, it.at_ms)));
        with_her.rev().find(|(exchange, _)| exchange.intent == intent.name())
    }

    pub(super) fn has_said_today(&self, person: &PlayerId, intent: Intent, now_ms: i64) -> bool {
        let last = self.last_on(person, intent);
        last.is_some_and(|(_, at_ms)| calendar::date(at_ms) == calendar::date(now_ms))
    }

    /// Whether `letter` goes on from a private talk in which he gave her a helpline.
    pub(super) fn follows_danger(&self, letter: &Letter) -> bool {
        let audience = letter.audience();
        self.spoken.iter().any(|it| {
            it.is_a_helpline
                && it.to.as_ref() == audience.reader()
                && letter.at_ms - it.at_ms < SHAKEN_MS
        })
    }

    /// How many of his messages its writer has answered at once, with no long pause since.
    pub(super) fn volleys(&self, letter: &Letter) -> usize {
        let (mut later, mut volleys) = (letter, 0);
        for earlier in self.before(letter) {
            if later.at_ms - earlier.at_ms >= SITTING_GAP_MS {
                break;
            }
            volleys += usize::from(self.spoken.iter().any(|spoken| {
                spoken.answers.contains(&earlier.ordem)
                    && spoken.ordem < later.ordem
                    && later.at_ms - spoken.at_ms <= AT_ONCE_MS
            }));
            later = earlier;
        }
        volleys
    }

    pub(super) fn replies_in_a_day(&self, letter: &Letter) -> usize {
        let recent = self.spoken.iter().filter(|spoken| letter.at_ms - spoken.at_ms < DAY_MS);
        let mut replies: Vec<_> = recent.filter(|it| it.is_with(&letter.by).is_some()).collect();
        replies.dedup_by_key(|spoken| &spoken.answers);
        replies.len()
    }

    /// Its writer's earlier letters, the latest first.
    fn before<'m>(&'m self, letter: &Letter) -> impl Iterator<Item = &'m Letter> {
        self.letters.iter().rev().filter(|it| it.by == letter.by && it.ordem < letter.ordem)
    }
}

impl Last<'_> {
    pub(super) fn intent(self) -> Intent {
        Intent::named(&self.exchange.intent).unwrap_or(Intent::Unknown)
    }
}
