//! Alerts and pushes that were saved before being sent, and who has got each.

use anyhow::Result;
use pipo_engine::calendar::DAY_MS;
use pipo_prompts::Sentences;
use serde::{Deserialize, Serialize};

use super::Store;
use crate::policy::alert::Alert;
use crate::policy::push::Push;

const KEPT_MS: i64 = 31 * DAY_MS;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dispatch {
    pub id: i64,
    pub content: Content,
    pub saved_ms: i64,
    /// Digests, since the addresses are secrets.
    pub reached: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Content {
    /// For every alert channel.
    Alert {
        text: String,
        is_urgent: bool,
    },
    Push(Push),
}

#[derive(Clone, Copy)]
pub(crate) struct Dispatches<'s>(&'s Store);

impl Store {
    pub(crate) fn dispatches(&self) -> Dispatches<'_> {
        Dispatches(self)
    }
}

impl Content {
    pub(crate) fn alert(alert: Alert, sentences: &Sentences) -> Self {
        Self::Alert { text: alert.told(sentences), is_urgent: alert.is_urgent() }
    }
}

impl Dispatches<'_> {
    /// Says whether it is new, which it is not if another has the same `key`.
    pub(crate) fn save(self, key: Option<&str>, content: &Content, now_ms: i64) -> Result<bool> {
        let db = self.0.db();
        self.0.atomically(|| {
            db.execute(
                "DELETE FROM dispatches WHERE saved_ms < ? AND NOT waiting",
                [now_ms - KEPT_MS],
            )?;
            let insert =
                "INSERT OR IGNORE INTO dispatches (key, content, saved_ms) VALUES (?, ?, ?)";
            Ok(db.execute(insert, (key, serde_json::to_string(content)?, now_ms))? > 0)
        })
    }

    /// Oldest first.
    pub(crate) fn waiting(self) -> Result<Vec<Dispatch>> {
        let sql = "SELECT id, content, saved_ms, reached FROM dispatches WHERE waiting ORDER BY id";
        let mut select = self.0.db().prepare_cached(sql)?;
        let rows = select.query_and_then([], |row| {
            let (id, content, saved_ms, reached): (_, String, _, String) = row.try_into()?;
            let reached = reached.split_whitespace().map(str::to_owned).collect();
            Ok(Dispatch { id, content: serde_json::from_str(&content)?, saved_ms, reached })
        })?;
        rows.collect()
    }

    pub(crate) fn note_reached(self, id: i64, digest: &str) -> Result<()> {
        let sql = "UPDATE dispatches SET reached = reached || ' ' || ? WHERE id = ?";
        Ok(self.0.db().execute(sql, (digest, id)).map(drop)?)
    }

    pub(crate) fn close(self, id: i64) -> Result<()> {
        Ok(self.0.db().execute("UPDATE dispatches SET waiting = 0 WHERE id = ?", [id]).map(drop)?)
    }
}
