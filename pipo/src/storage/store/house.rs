//! The house rules, and the audit trail of their changes.

use anyhow::Result;
use serde::de::DeserializeOwned;

use super::Store;
use crate::policy::agreement::Agreements;
use crate::policy::expiry::Expiry;
use crate::policy::family_decisions::FamilyDecisions;
use crate::sys::sqlite;

const AGREEMENTS: &str = "house.agreements";
const PAUSE: &str = "house.pause";
const MODERATION: &str = "house.moderation";
const AUDIT_KEPT: u32 = 10_000;

/// One entry of the audit trail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Audited {
    pub at_ms: i64,
    pub who: String,
    pub what: String,
    pub outcome: String,
}

#[derive(Clone, Copy)]
pub(crate) struct House<'s>(&'s Store);

impl Store {
    pub(crate) fn house(&self) -> House<'_> {
        House(self)
    }
}

impl House<'_> {
    pub(crate) fn agreements(self) -> Result<Agreements> {
        self.read(AGREEMENTS)
    }

    /// The pause, if it still holds.
    pub(crate) fn pause(self, now_ms: i64) -> Result<Option<Expiry>> {
        Ok(self.read::<Option<Expiry>>(PAUSE)?.filter(|pause| pause.holds(now_ms)))
    }

    pub(crate) fn rules(self) -> Result<FamilyDecisions> {
        let (pause, moderation) = (self.read(PAUSE)?, self.read(MODERATION)?);
        Ok(FamilyDecisions { agreements: self.agreements()?, pause, moderation })
    }

    /// Lends the rules to `change`, and stores them together with whatever it stores.
    pub(crate) fn amend<T>(
        self,
        change: impl FnOnce(&mut FamilyDecisions) -> Result<T>,
    ) -> Result<T> {
        self.0.atomically(|| {
            let mut rules = self.rules()?;
            let done = change(&mut rules)?;
            self.0.set(AGREEMENTS, serde_json::to_string(&rules.agreements)?)?;
            self.0.set(PAUSE, serde_json::to_string(&rules.pause)?)?;
            self.0.set(MODERATION, serde_json::to_string(&rules.moderation)?)?;
            Ok(done)
        })
    }

    /// Pauses him, or with `None` brings him back, on the operator's word. Gives what to tell them.
    pub(crate) fn set_pause(self, pause: Option<Expiry>, now_ms: i64) -> Result<String> {
        self.amend(|rules| {
            let (what, outcome) = match (pause, rules.paused(now_ms)) {
                (Some(expiry), _) => {
                    ("pausa", format!("O Pipo está em pausa {}.", expiry.told(now_ms)))
                }
                (None, Some(_)) => ("volta", "O Pipo saiu da pausa.".to_owned()),
                (None, None) => ("volta", "O Pipo não estava em pausa.".to_owned()),
            };
            rules.pause = pause;
            self.audit(&Audited::by_operator(now_ms, what, &outcome))?;
            Ok(outcome)
        })
    }

    pub(crate) fn audit(self, entry: &Audited) -> Result<()> {
        let Audited { at_ms, who, what, outcome } = entry;
        let db = self.0.db();
        db.execute(
            "INSERT INTO audit (at_ms, who, what, outcome) VALUES (?, ?, ?, ?)",
            (at_ms, who, what, outcome),
        )?;
        db.execute("DELETE FROM audit WHERE id <= last_insert_rowid() - ?", [AUDIT_KEPT])?;
        Ok(())
    }

    /// The latest `limit` entries, oldest first.
    pub(crate) fn trail(self, limit: u32) -> Result<Vec<Audited>> {
        let mut select = self.0.db().prepare(
            "SELECT at_ms, who, what, outcome FROM (SELECT * FROM audit ORDER BY id DESC LIMIT ?) ORDER BY id",
        )?;
        let entries = select.query_and_then([limit], |row| {
            let (at_ms, who, what, outcome) = row.try_into()?;
            Ok(Audited { at_ms, who, what, outcome })
        })?;
        entries.collect()
    }

    fn read<T: Default + DeserializeOwned>(self, key: &str) -> Result<T> {
        let Some(json) = self.0.get::<String>(key)? else { return Ok(T::default()) };
        serde_json::from_str(&json).map_err(|_| sqlite::damage())
    }
}

impl Audited {
    pub(crate) fn by_operator(at_ms: i64, what: &str, outcome: &str) -> Self {
        Self {
            at_ms,
            who: "operador".to_owned(),
            what: what.to_owned(),
            outcome: outcome.to_owned(),
        }
    }
}
