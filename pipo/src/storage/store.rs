//! `pipo.db`: what a village's log cannot give back. It is versioned, and never reset.
//!
//! Each part of Pipo keeps its own tables and queries, on [`Store::db`].

pub(crate) mod dispatches;
pub(crate) mod house;
pub(crate) mod ledger;
pub mod letters;
pub mod notes;
pub mod outbox;
mod schema;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::backup::Backup;
use rusqlite::types::{FromSql, ToSql};
use rusqlite::{Connection, OptionalExtension};

use crate::sys::sqlite;

pub const FILE: &str = "pipo.db";

#[derive(Debug)]
pub struct Store {
    db: Connection,
}

impl Store {
    /// Opens the store in a village's folder, making or upgrading it if need be.
    pub fn open(dir: &Path) -> Result<Self> {
        let path = dir.join(FILE);
        let open = || {
            let db = sqlite::open(&path, schema::create)?;
            schema::upgrade(&db)?;
            anyhow::Ok(Self { db })
        };
        open().with_context(|| format!("não consegui abrir {}", path.display()))
    }

    /// A copy in memory, which a dry run may change at will.
    pub(crate) fn scratch_copy(&self) -> Result<Self> {
        let mut db = Connection::open_in_memory()?;
        Backup::new(&self.db, &mut db)?.run_to_completion(
            i32::MAX,
            Duration::from_millis(10),
            None,
        )?;
        Ok(Self { db })
    }

    pub fn db(&self) -> &Connection {
        &self.db
    }

    /// Runs `work` so that all of it is stored or none. Calls may nest.
    pub(crate) fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.db.is_autocommit() {
            return work();
        }
        let transaction = self.db.unchecked_transaction()?;
        let done = work()?;
        transaction.commit()?;
        Ok(done)
    }

    /// A single value, such as a cursor.
    pub fn get<T: FromSql>(&self, key: &str) -> Result<Option<T>> {
        let mut select = self.db.prepare_cached("SELECT value FROM meta WHERE key = ?")?;
        Ok(select.query_one([key], |row| row.get(0)).optional()?.flatten())
    }

    pub fn set(&self, key: &str, value: impl ToSql) -> Result<()> {
        self.db
            .prepare_cached("REPLACE INTO meta (key, value) VALUES (?, ?)")?
            .execute((key, value))?;
        Ok(())
    }
}
