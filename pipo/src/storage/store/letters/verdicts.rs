//! The verdict that is stored with each letter.

use anyhow::Result;
use pipo_engine::Ordem;
use pipo_inbox::{Letter, Line};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use rusqlite::{Connection, Params};

use super::{Kept, Letters, Settled};
use crate::policy::triage::{Route, Verdict};
use crate::sys::sqlite;
use crate::text::danger::Signs;

/// The condition of the index `letters_grave`.
pub(super) const GRAVE: &str = "(danger NOT NULL OR route = 'denúncia')";

/// A letter with its state and its verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judged {
    pub kept: Kept,
    pub verdict: Verdict,
    /// When it was written, whatever its writer's clock said.
    pub dated_ms: i64,
    /// Whether Pipo is done with it, though it stays pending for the operator.
    pub is_handed_over: bool,
}

impl Judged {
    pub(crate) fn line(&self) -> Line<'_> {
        Line::new(&self.kept.letter, self.verdict.danger.kind())
    }
}

impl Letters<'_> {
    pub(crate) fn judged(self, ordem: Ordem) -> Result<Option<Judged>> {
        Ok(self.select_judged("ordem = ?", [ordem])?.pop())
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

    /// Like [`Self::latest`].
    pub(crate) fn latest_judged(self, limit: u32) -> Result<Vec<Judged>> {
        let mut letters = self.select_judged("1 ORDER BY rowid DESC LIMIT ?", [limit])?;
        letters.reverse();
        Ok(letters)
    }

    /// The latest `limit` grave letters that the writer of `letter` wrote before it, newest first.
    pub(crate) fn grave_before(self, letter: &Letter, limit: u32) -> Result<Vec<Judged>> {
        let condition = format!("{GRAVE} AND writer = ? AND ordem < ? ORDER BY ordem DESC LIMIT ?");
        self.select_judged(&condition, (letter.by.as_str(), letter.ordem, limit))
    }

    /// Records danger that triage missed. Such a letter is the operator's to settle.
    pub(crate) fn endanger(self, ordem: Ordem, danger: Signs) -> Result<()> {
        self.execute(
            "UPDATE letters SET danger = ?, line = json_set(line, '$.urgente', json('true'))
             WHERE ordem = ?",
            (danger, ordem),
        )
    }

    /// Leaves a letter pending for the operator, and for nobody else.
    pub(crate) fn hand_over(self, ordem: Ordem) -> Result<()> {
        self.execute("UPDATE letters SET handed_over = 1 WHERE ordem = ?", [ordem])
    }

    pub(super) fn select_judged(self, condition: &str, values: impl Params) -> Result<Vec<Judged>> {
        let sql = format!(
            "SELECT line, thread, attempt, settled, held IS 1 AS held, route, danger, dated_ms, handed_over
             FROM letters WHERE {condition}"
        );
        let mut select = self.0.db().prepare_cached(&sql)?;
        select.query_and_then(values, read)?.collect()
    }
}

/// Format 1 kept only whether a letter was held. Danger that is still pending is screened again,
/// since nobody may have heard of it.
pub(in crate::storage::store) fn judge_those_of_format_1(db: &Connection) -> Result<()> {
    let mut update = db.prepare("UPDATE letters SET route = ?, danger = ? WHERE rowid = ?")?;
    let mut select = db.prepare("SELECT rowid, line, held IS 1 FROM letters")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let (rowid, held): (i64, bool) = (row.get(0)?, row.get(2)?);
        let Verdict { danger, route } = Verdict::of(&parse(row.get_ref(1)?)?);
        let route = if held && route == Route::Talk { Route::Held } else { route };
        update.execute((route, danger, rowid))?;
    }
    let unheard = "UPDATE letters SET held = NULL, route = 'conversa'
                   WHERE settled IS NULL AND danger NOT NULL AND route IN ('conversa', 'retida')";
    Ok(db.execute(unheard, []).map(drop)?)
}

fn read(row: &rusqlite::Row<'_>) -> Result<Judged> {
    let letter = parse(row.get_ref("line")?)?;
    let settled = row.get_ref("settled")?.as_str_or_null()?;
    let kept = Kept {
        thread: row.get::<_, Option<Ordem>>("thread")?.unwrap_or(letter.ordem),
        letter,
        attempt: row.get("attempt")?,
        settled: Settled::ALL.into_iter().find(|how| Some(how.label()) == settled),
        held: row.get("held")?,
    };
    let verdict = Verdict { danger: row.get("danger")?, route: row.get("route")? };
    Ok(Judged {
        kept,
        verdict,
        dated_ms: row.get("dated_ms")?,
        is_handed_over: row.get("handed_over")?,
    })
}

fn parse(line: ValueRef<'_>) -> Result<Letter> {
    line.as_str().ok().and_then(|line| serde_json::from_str(line).ok()).ok_or_else(sqlite::damage)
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
