//! The letters counted, or a page at a time, at a cost that does not depend on how many there are.

use anyhow::Result;
use pipo_engine::Ordem;

use super::verdicts::GRAVE;
use super::{Judged, Letters, PENDING};
use crate::policy::triage::Route;

/// Only so many 🔥 go ahead, or years of old complaints would bury today's letters.
const URGENT_AHEAD: usize = 20;
/// No reading outlasts a page, since a writer waits for it.
const PAGE_LETTERS: usize = 500;

/// Of the pending letters. Each figure includes those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PendingCount {
    pub all: usize,
    pub urgent: usize,
    pub danger: usize,
}

impl Letters<'_> {
    pub(crate) fn count_pending(self) -> Result<PendingCount> {
        let mut select = self.0.db().prepare_cached(
            "SELECT coalesce(sum(n), 0), coalesce(sum(n * urgent), 0), coalesce(sum(n * danger), 0)
             FROM pending_counts",
        )?;
        let (all, urgent, danger) = select.query_one([], |row| row.try_into())?;
        Ok(PendingCount { all, urgent, danger })
    }

    /// Those that are pending for a reply in words: no plain command.
    pub(crate) fn count_pending_talk(self) -> Result<usize> {
        let sql = "SELECT coalesce(sum(n), 0) FROM pending_counts WHERE route <> ? OR danger";
        Ok(self.0.db().prepare_cached(sql)?.query_one([Route::Command], |row| row.get(0))?)
    }

    /// Pending letters by what matters: danger, reports, the latest 🔥, the rest. In each, the
    /// newest first.
    pub(crate) fn pending_page(self, skip: usize, take: usize) -> Result<Vec<Judged>> {
        let mut ahead = self.places(&format!(
            "letters_grave WHERE {GRAVE} AND {PENDING} ORDER BY danger IS NULL, ordem DESC"
        ))?;
        ahead.extend(self.places(&format!(
            "letters_urgent WHERE {PENDING} AND json_extract(line, '$.urgente') AND NOT {GRAVE}
             ORDER BY ordem DESC LIMIT {URGENT_AHEAD}"
        ))?);
        let mut page = Vec::new();
        for ordem in ahead.iter().skip(skip).take(take) {
            page.extend(self.judged(*ordem)?);
        }
        let rest = format!(
            "{PENDING} AND ordem NOT IN (SELECT value FROM json_each(?))
             ORDER BY ordem DESC LIMIT ? OFFSET ?"
        );
        let (take, skip) = (take - page.len(), skip.saturating_sub(ahead.len()));
        page.extend(self.select_judged(&rest, (serde_json::to_string(&ahead)?, take, skip))?);
        Ok(page)
    }

    /// Visits what [`Self::pending`] would give.
    pub(crate) fn each_pending(self, mut visit: impl FnMut(&Judged)) -> Result<()> {
        let (condition, mut after) = (format!("{PENDING} AND ordem > ? ORDER BY ordem LIMIT ?"), 0);
        loop {
            let page = self.select_judged(&condition, (after, PAGE_LETTERS))?;
            page.iter().for_each(&mut visit);
            let Some(last) = page.last() else { return Ok(()) };
            after = last.kept.letter.ordem;
        }
    }

    /// Visits every letter, in the order in which they came.
    pub(crate) fn each(self, mut visit: impl FnMut(&Judged)) -> Result<()> {
        let sql = "SELECT coalesce(max(rowid), 0) FROM letters";
        let last: usize = self.0.db().query_one(sql, [], |row| row.get(0))?;
        for after in (0..last).step_by(PAGE_LETTERS) {
            let condition = "rowid > ?1 AND rowid <= ?1 + ?2 ORDER BY rowid";
            self.select_judged(condition, (after, PAGE_LETTERS))?.iter().for_each(&mut visit);
        }
        Ok(())
    }

    fn places(self, index_and_condition: &str) -> Result<Vec<Ordem>> {
        let sql = format!("SELECT ordem FROM letters INDEXED BY {index_and_condition}");
        let mut select = self.0.db().prepare_cached(&sql)?;
        Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}
