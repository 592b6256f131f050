//! Commands that were saved before being sent, and what became of each.

mod day;
mod withdrawal;

use anyhow::{Context, Result};
use pipo_engine::{Command, Ordem};
use rusqlite::Params;

pub(crate) use self::day::DiaryDay;
pub(crate) use self::withdrawal::Withdrawal;
use super::Store;
use crate::policy::plan::{Fate, Origin, Receipt};

/// A command that has not been seen in the log yet.
#[derive(Clone, Debug)]
pub struct Queued {
    pub id: i64,
    /// The `id` of the first command of its plan.
    pub plan: i64,
    pub origin: Origin,
    pub command: Command,
    pub what: String,
    pub reason: String,
    pub saved_ms: i64,
    /// If it was stored, it is after this row.
    pub after: Ordem,
}

impl Queued {
    pub(crate) fn answers(&self, letter: Ordem) -> bool {
        self.command.answers.contains(&letter)
    }

    pub(crate) fn into_receipt(self, fate: Fate) -> Receipt {
        let Self { plan, origin, command, what, reason, .. } = self;
        Receipt { plan: Some(plan), origin, command, what, reason, fate }
    }
}

#[derive(Clone, Copy)]
pub struct Outbox<'s>(&'s Store);

impl Store {
    pub fn outbox(&self) -> Outbox<'_> {
        Outbox(self)
    }
}

impl Outbox<'_> {
    /// In the order in which they must be sent.
    pub fn waiting(self) -> Result<Vec<Queued>> {
        let rows = self.select("fate IS NULL ORDER BY id", [])?;
        Ok(rows.into_iter().map(|(queued, _)| queued).collect())
    }

    pub(crate) fn still_waits(self, id: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM outbox WHERE id = ? AND fate IS NULL";
        Ok(self.0.db().prepare_cached(sql)?.exists([id])?)
    }

    /// The latest `limit` commands that are done with, oldest first.
    pub fn diary(self, limit: u32) -> Result<Vec<Receipt>> {
        let rows =
            self.select("fate NOT NULL ORDER BY id DESC LIMIT ?", [limit])?.into_iter().rev();
        Ok(rows.filter_map(|(queued, fate)| Some(queued.into_receipt(fate?))).collect())
    }

    /// The `id` that the next command saved should take.
    pub(crate) fn next_id(self) -> Result<i64> {
        let sql = "SELECT coalesce(max(id), 0) + 1 FROM outbox";
        Ok(self.0.db().query_one(sql, [], |row| row.get(0))?)
    }

    pub(crate) fn save(self, queued: &Queued) -> Result<()> {
        let Queued { id, plan, origin, command, what, reason, saved_ms, after } = queued;
        let mut insert = self.0.db().prepare_cached(
            "INSERT INTO outbox (id, plan, origin, command, what, reason, saved_ms, after)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        insert.execute((
            id,
            plan,
            origin.label(),
            command.json(),
            what,
            reason,
            saved_ms,
            after,
        ))?;
        Ok(())
    }

    pub(crate) fn close(self, id: i64, fate: &Fate) -> Result<()> {
        let (label, ordem, why) = match fate {
            Fate::Landed(ordem) => (LANDED, Some(ordem), None),
            Fate::Refused { ordem, why } => (REFUSED, Some(ordem), Some(why)),
            Fate::Unsent(why) => (UNSENT, None, Some(why)),
        };
        let sql = "UPDATE outbox SET fate = ?, ordem = ?, why = ? WHERE id = ?";
        self.0.db().prepare_cached(sql)?.execute((label, ordem, why, id))?;
        Ok(())
    }

    fn select(self, condition: &str, values: impl Params) -> Result<Vec<(Queued, Option<Fate>)>> {
        let sql = format!("SELECT * FROM outbox WHERE {condition}");
        let mut select = self.0.db().prepare_cached(&sql)?;
        select.query_and_then(values, read)?.collect()
    }
}

const LANDED: &str = "feito";
const REFUSED: &str = "recusado";
const UNSENT: &str = "não enviado";

fn read(row: &rusqlite::Row<'_>) -> Result<(Queued, Option<Fate>)> {
    let origin: String = row.get("origin")?;
    let queued = Queued {
        id: row.get("id")?,
        plan: row.get("plan")?,
        origin: Origin::labelled(&origin)
            .context("o pipo.db tem um comando de origem desconhecida")?,
        command: Command::parse(row.get("command")?),
        what: row.get("what")?,
        reason: row.get("reason")?,
        saved_ms: row.get("saved_ms")?,
        after: row.get("after")?,
    };
    let fate = match row.get::<_, Option<String>>("fate")?.as_deref() {
        None => None,
        Some(LANDED) => Some(Fate::Landed(row.get("ordem")?)),
        Some(REFUSED) => Some(Fate::Refused { ordem: row.get("ordem")?, why: row.get("why")? }),
        Some(_) => Some(Fate::Unsent(row.get("why")?)),
    };
    Ok((queued, fate))
}
