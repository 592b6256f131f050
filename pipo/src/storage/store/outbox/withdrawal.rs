//! Taking back what the operator wrote and the server has not confirmed.
//!
//! It is a mark, which needs neither the lock nor the server. The command keeps its place until a
//! pass has looked for it in the log, since only the server's answer may have been lost.

use anyhow::Result;
use pipo_engine::Action;

use super::{Outbox, Queued};
use crate::policy::plan::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Withdrawal {
    Cancelled,
    Replaced,
    LetterDismissed,
}

impl Withdrawal {
    const ALL: [Self; 3] = [Self::Cancelled, Self::Replaced, Self::LetterDismissed];

    /// As it is stored, and shown as the reason for not sending.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Cancelled => "você cancelou",
            Self::Replaced => "você escreveu outro no lugar",
            Self::LetterDismissed => "você dispensou a carta",
        }
    }

    pub(crate) fn labelled(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|why| why.label() == label)
    }
}

impl Outbox<'_> {
    /// The operator's messages that are still to be sent, in order.
    pub(crate) fn operators_messages(self) -> Result<Vec<Queued>> {
        let condition = "fate IS NULL AND why IS NULL AND origin = ? ORDER BY id";
        let waiting = self.select(condition, [Origin::Operator.label()])?.into_iter();
        let is_message = |queued: &Queued| matches!(queued.command.action, Ok(Action::Say { .. }));
        Ok(waiting.map(|(queued, _)| queued).filter(is_message).collect())
    }

    /// Marks those of the operator's messages that `is_meant`.
    pub(crate) fn withdraw(
        self,
        why: Withdrawal,
        is_meant: impl Fn(&Queued) -> bool,
    ) -> Result<()> {
        let sql = "UPDATE outbox SET why = ? WHERE id = ? AND fate IS NULL";

        for queued in self.operators_messages()?.into_iter().filter(is_meant) {
            self.0.db().execute(sql, (why.label(), queued.id))?;
        }
        Ok(())
    }

    /// Why a command was taken back, unless it has turned out to be in the log.
    pub(crate) fn withdrawal(self, id: i64) -> Result<Option<Withdrawal>> {
        let sql = "SELECT (SELECT why FROM outbox WHERE id = ?)";
        let why: Option<String> = self.0.db().query_one(sql, [id], |row| row.get(0))?;
        Ok(why.as_deref().and_then(Withdrawal::labelled))
    }
}
