//! Every letter, and whether it still waits for an answer.

mod paging;
mod screening;
mod verdicts;

use std::collections::HashSet;

use anyhow::{Context, Result};
use pipo_engine::Ordem;
use pipo_inbox::{Audience, Kind, Letter};
use rusqlite::{OptionalExtension, Params};

pub(crate) use self::paging::PendingCount;
pub(crate) use self::verdicts::Judged;
pub(super) use self::verdicts::judge_those_of_format_1;
use super::Store;
use super::outbox::Withdrawal;
use crate::policy::triage::Verdict;

const PENDING: &str = "settled IS NULL AND NOT completed";

const ERA: &str = "letters.era";

/// How a letter stopped being pending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settled {
    /// The log holds an answer.
    Answered,
    /// By the operator.
    Dismissed,
    /// It was read, and silence was the answer.
    Silence,
    /// The log was restored to before it.
    Vanished,
}

impl Settled {
    const ALL: [Self; 4] = [Self::Answered, Self::Dismissed, Self::Silence, Self::Vanished];

    /// As it is stored and shown.
    pub fn label(self) -> &'static str {
        match self {
            Self::Answered => "respondida",
            Self::Dismissed => "dispensada",
            Self::Silence => "lida",
            Self::Vanished => "apagada no servidor",
        }
    }
}

/// A letter with its state.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    pub letter: Letter,
    /// The `ordem` of a reaction's tap, for both the tap and its text; else the letter's own.
    pub thread: Ordem,
    /// How many answers to it settled nothing: those that the rules refused, and mere receipts.
    pub attempt: u32,
    pub settled: Option<Settled>,
    /// A chat command, or a letter that moderation keeps from any model.
    pub held: bool,
}

#[derive(Clone, Copy)]
pub struct Letters<'s>(&'s Store);

impl Store {
    pub fn letters(&self) -> Letters<'_> {
        Letters(self)
    }
}

impl Letters<'_> {
    /// Oldest first. A reaction's text stands for its tap too.
    pub fn pending(self) -> Result<Vec<Letter>> {
        self.lines(&format!("{PENDING} ORDER BY ordem"), [])
    }

    /// The pending letters that a model may answer: no chat command, none that moderation holds,
    /// and none whose answer is already in the outbox.
    pub fn waiting(self) -> Result<Vec<Letter>> {
        self.waiting_since(i64::MIN)
    }

    /// Like [`Self::waiting`], of those written at `since_ms` or later.
    pub(crate) fn waiting_since(self, since_ms: i64) -> Result<Vec<Letter>> {
        let queued = self.0.outbox().waiting()?.into_iter();
        let queued: HashSet<_> = queued.flat_map(|queued| queued.command.answers).collect();
        let condition = format!(
            "{PENDING} AND route = 'conversa' AND NOT handed_over AND dated_ms >= ? ORDER BY +ordem"
        );
        let mut letters = self.lines(&condition, [since_ms])?;
        letters.retain(|letter| !queued.contains(&letter.ordem));
        Ok(letters)
    }

    pub fn find(self, ordem: Ordem) -> Result<Option<Kept>> {
        Ok(self.select("ordem = ?", [ordem])?.pop())
    }

    /// Like [`Self::find`], for a number that someone typed.
    pub fn require(self, ordem: Ordem) -> Result<Kept> {
        if self.find(ordem)?.is_none() {
            self.0.recall(ordem)?;
        }
        self.find(ordem)?.with_context(|| {
            format!("não há carta de ordem {ordem}; veja os números em `pipo caixa`")
        })
    }

    /// The latest `limit` letters, settled or not, oldest first.
    pub fn latest(self, limit: u32) -> Result<Vec<Kept>> {
        Ok(self.latest_judged(limit)?.into_iter().map(|judged| judged.kept).collect())
    }

    /// Settles a letter for Pipo. One of danger is only handed over, since a person must see it.
    pub(crate) fn settle(self, ordem: Ordem, how: Settled) -> Result<()> {
        match self.judged(ordem)? {
            Some(judged) if judged.verdict.danger.any() => self.hand_over(ordem),
            _ => self.settle_for_the_operator(ordem, how),
        }
    }

    /// Settles a letter, with its tap or text. Only an answer overrides an earlier reason.
    pub(crate) fn settle_for_the_operator(self, ordem: Ordem, how: Settled) -> Result<()> {
        self.execute(
            "UPDATE letters SET settled = ?2 WHERE (settled IS NULL OR ?3)
                 AND thread IN (SELECT thread FROM letters WHERE ordem = ?1)",
            (ordem, how.label(), how == Settled::Answered),
        )
    }

    /// Settles letters without an answer: all of them, or none if one does not exist. Gives those
    /// that were pending.
    pub(crate) fn dismiss(self, letters: &[Ordem]) -> Result<Vec<Ordem>> {
        let mut dismissed = Vec::new();
        for &ordem in letters {
            if self.require(ordem)?.settled.is_none() {
                dismissed.push(ordem);
            }
        }
        if !dismissed.is_empty() {
            self.0.atomically(|| {
                dismissed.iter().try_for_each(|&ordem| {
                    self.0
                        .outbox()
                        .withdraw(Withdrawal::LetterDismissed, |reply| reply.answers(ordem))?;
                    self.settle_for_the_operator(ordem, Settled::Dismissed)
                })
            })?;
        }
        Ok(dismissed)
    }

    /// Undoes a dismissal, and nothing else.
    pub(crate) fn put_back(self, ordem: Ordem) -> Result<()> {
        self.execute(
            "UPDATE letters SET settled = NULL WHERE settled = ?2
                 AND thread IN (SELECT thread FROM letters WHERE ordem = ?1)",
            (ordem, Settled::Dismissed.label()),
        )
    }

    /// Keeps a letter, and says whether it is new. A known one only gets its place back.
    pub(crate) fn keep(
        self,
        row_id: &str,
        letter: &Letter,
        verdict: Verdict,
        dated_ms: i64,
    ) -> Result<bool> {
        let known: Option<i64> = (self.0.db())
            .query_one("SELECT 1 FROM letters WHERE row_id = ?", [row_id], |row| row.get(0))
            .optional()?;
        // Words of danger stand alone, so that an answer to the tap cannot settle them.
        let tap = if verdict.danger.any() { None } else { self.tap_of(letter)? };
        let thread = tap.as_ref().map_or(letter.ordem, |tap| tap.thread);
        // A tap that was only passed over does not silence the words that follow it.
        let settled = tap.and_then(|tap| tap.settled).filter(|how| *how == Settled::Answered);
        self.execute(
            "INSERT INTO letters (row_id, ordem, thread, writer, private, line, settled, route, danger, dated_ms)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?9, ?10, ?11)
             ON CONFLICT DO UPDATE SET ordem = ?2, thread = ?3, line = ?6, settled = nullif(settled, ?8)",
            (
                row_id,
                letter.ordem,
                thread,
                letter.by.as_str(),
                letter.kind == Kind::Direct,
                letter.to_json(),
                settled.map(Settled::label), Settled::Vanished.label(), verdict.route, verdict.danger, dated_ms),
        )?;
        Ok(known.is_none())
    }

    /// Settles what `audience` wrote before row `ordem`, danger aside.
    pub(crate) fn settle_before(self, ordem: Ordem, audience: &Audience) -> Result<()> {
        let whose =
            if audience.reader().is_some() { "private = 1 AND writer = ?2" } else { "private = 0" };
        self.execute(
&format!("UPDATE letters SET settled = ?3 WHERE settled IS NULL AND danger IS NULL AND ordem < ?1 AND {whose}"),
(ordem, audience.reader().map(|reader| reader.as_str()), Settled::Answered.label()),
)
    }

    /// The next answer to this letter must take new ids.
    pub(crate) fn note_spent_attempt(self, ordem: Ordem, attempt: u32) -> Result<()> {
        let sql = "UPDATE letters SET attempt = max(attempt, ?2 + 1) WHERE ordem = ?1";
        self.execute(sql, (ordem, attempt))
    }

    /// The village's name, as the latest letter has it.
    pub(crate) fn village(self) -> Result<Option<String>> {
        let sql = "SELECT line ->> 'vila' FROM letters ORDER BY rowid DESC LIMIT 1";
        Ok(self.0.db().query_one(sql, [], |row| row.get(0)).optional()?)
    }

    /// How often the log has been found replaced. An `ordem` means the same only while this does.
    pub(crate) fn era(self) -> Result<u32> {
        Ok(self.0.get(ERA)?.unwrap_or(0))
    }

    /// The row of the newest letter that the log still holds.
    pub(crate) fn last_placed(self) -> Result<Option<Ordem>> {
        Ok(self.0.db().query_one("SELECT max(ordem) FROM letters", [], |row| row.get(0))?)
    }

    /// Takes its place from every letter whose row `is_there` denies, and counts them.
    pub(crate) fn unplace(
        self,
        mut is_there: impl FnMut(Ordem, &str) -> Result<bool>,
    ) -> Result<usize> {
        let mut select =
            self.0.db().prepare("SELECT ordem, row_id FROM letters WHERE ordem NOT NULL")?;
        let placed: Vec<(Ordem, String)> =
            select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        self.0.set(ERA, self.era()? + 1)?;
        let mut gone = 0;
        for (ordem, row_id) in placed {
            if !is_there(ordem, &row_id)? {
                self.execute(
                    "UPDATE letters SET ordem = NULL, thread = NULL, attempt = 0,
                         settled = coalesce(settled, ?2) WHERE row_id = ?1",
                    (&row_id, Settled::Vanished.label()),
                )?;
                gone += 1;
            }
        }
        Ok(gone)
    }

    /// The letters that may not have reached the inbox file.
    pub(crate) fn unfiled(self) -> Result<Vec<Judged>> {
        self.select_judged("NOT filed ORDER BY ordem", [])
    }

    /// What the inbox file must hold even after someone else has changed it: the letters that
    /// never reached it, those still pending, and the last, which a cut would have hit.
    pub(crate) fn essential(self, with_last: bool) -> Result<Vec<Judged>> {
        self.select_judged(
            "NOT filed OR settled IS NULL OR (? AND rowid = (SELECT max(rowid) FROM letters))
             ORDER BY rowid",
            [with_last],
        )
    }

    pub(crate) fn mark_filed(self) -> Result<()> {
        self.execute("UPDATE letters SET filed = 1 WHERE NOT filed", [])
    }

    fn tap_of(self, letter: &Letter) -> Result<Option<Kept>> {
        if !matches!(letter.kind, Kind::Reaction(_)) {
            return Ok(None);
        }
        let mut previous = self.select(
            "writer = ? AND ordem < ? AND json_extract(line, '$.tipo') = 'reacao'
             ORDER BY ordem DESC LIMIT 1",
            (letter.by.as_str(), letter.ordem),
        )?;
        Ok(previous.pop().filter(|tap| letter.completes(&tap.letter)))
    }

    fn lines(self, condition: &str, values: impl Params) -> Result<Vec<Letter>> {
        Ok(self.select(condition, values)?.into_iter().map(|kept| kept.letter).collect())
    }

    fn select(self, condition: &str, values: impl Params) -> Result<Vec<Kept>> {
        Ok(self.select_judged(condition, values)?.into_iter().map(|judged| judged.kept).collect())
    }

    fn execute(self, sql: &str, values: impl Params) -> Result<()> {
        self.0.db().prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}
