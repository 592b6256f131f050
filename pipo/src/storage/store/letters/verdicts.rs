//! The verdict that is stored with each letter.

use anyhow::Result;
use pipo_engine::Ordem;
use pipo_inbox::Letter;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, Params};

use super::{Kept, Letters, PENDING, Settled};
use crate::policy::triage::{Route, Verdict};
use crate::text::danger::Signs;

/// The condition of the index `letters_grave`.
const GRAVE: &str = "(danger NOT NULL OR route = 'denúncia')";

/// A letter with its state and its verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judged {
    pub kept: Kept,
    pub verdict: Verdict,
}

impl Letters<'_> {
    pub(crate) fn judged(self, ordem: Ordem) -> Result<Option<Judged>> {
        Ok(self.select_judged("ordem = ?", [ordem])?.pop())
    }

    /// Like [`Self::pending`].
    pub(crate) fn pending_judged(self) -> Result<Vec<Judged>> {
        self.select_judged(&format!("{PENDING} ORDER BY ordem"), [])
    }

    /// The latest `limit` letters that a person must read, settled or not, oldest first.
    pub(crate) fn grave(self, limit: u32) -> Result<Vec<Judged>> {
        let mut grave = self.select_judged(
            &format!("{GRAVE} AND ordem NOT NULL ORDER BY ordem DESC LIMIT ?"),
            [limit],
        )?;
        grave.reverse();
        Ok(grave)
    }

    pub(super) fn select_judged(self, condition: &str, values: impl Params) -> Result<Vec<Judged>> {
        let sql = format!(
            "SELECT line, thread, attempt, settled, held IS 1 AS held, route, danger
             FROM letters WHERE {condition}"
        );
        let mut select = self.0.db().prepare_cached(&sql)?;
        select.query_and_then(values, read)?.collect()
    }
}

/// Format 1 kept only whether a letter was held.
pub(in crate::storage::store) fn judge_those_of_format_1(db: &Connection) -> Result<()> {
    let mut update = db.prepare("UPDATE letters SET route = ?, danger = ? WHERE rowid = ?")?;
    let mut select = db.prepare("SELECT rowid, line, held IS 1 FROM letters")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let (rowid, line, held): (i64, String, bool) = row.try_into()?;
        let Verdict { danger, route } = Verdict::of(&serde_json::from_str(&line)?);
        let route = if held && route == Route::Talk { Route::Held } else { route };
        update.execute((route, danger, rowid))?;
    }
    Ok(())
}

fn read(row: &rusqlite::Row<'_>) -> Result<Judged> {
    let letter: Letter = serde_json::from_str(row.get_ref("line")?.as_str()?)?;
    let settled = row.get_ref("settled")?.as_str_or_null()?;
    let kept = Kept {
        thread: row.get::<_, Option<Ordem>>("thread")?.unwrap_or(letter.ordem),
        letter,
        attempt: row.get("attempt")?,
        settled: Settled::ALL.into_iter().find(|how| Some(how.label()) == settled),
        held: row.get("held")?,
    };
    Ok(Judged { kept, verdict: Verdict { danger: row.get("danger")?, route: row.get("route")? } })
}

impl ToSql for Route {
    fn to_sql(&self, slot: Assign<'_>) -> rusqlite::Result<()> {
        self.label().to_sql(slot)
    }
}

impl FromSql for Route {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let label = value.as_str()?;
        Self::ALL.into_iter().find(|route| route.label() == label).ok_or(FromSqlError::InvalidType)
    }
}

impl ToSql for Signs {
    fn to_sql(&self, slot: Assign<'_>) -> rusqlite::Result<()> {
        serde_json::to_string(self).ok().filter(|_| self.any()).to_sql(slot)
    }
}

impl FromSql for Signs {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str_or_null()?.unwrap_or("[]")).map_err(FromSqlError::other)
    }
}
