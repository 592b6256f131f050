//! The versions of `pipo.db`.

use anyhow::{Result, bail};
use rusqlite::Connection;

use self::Step::{Code, Sql};
use super::letters;
use crate::sys::sqlite;

/// Entry `n` takes a database from version `n` to `n + 1`. A released entry never changes.
const MIGRATIONS: &[&[Step]] = &[
    &[
        Sql(include_str!("v1/core.sql")),
        Sql(include_str!("v1/family.sql")),
        Sql(include_str!("v1/brain.sql")),
    ],
    &[
        Sql(include_str!("v2/triage.sql")),
        Sql(include_str!("v2/dispatches.sql")),
        Code(letters::judge_those_of_format_1),
    ],
];

enum Step {
    Sql(&'static str),
    Code(fn(&Connection) -> Result<()>),
}

pub(super) fn create(db: &Connection) -> Result<()> {
    migrate(db, 0)
}

pub(super) fn upgrade(db: &Connection) -> Result<()> {
    match sqlite::version(db)? as usize {
        0 => {
            let damaged = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_NOTADB);
            Err(rusqlite::Error::SqliteFailure(damaged, None).into())
        }
        newer if newer > MIGRATIONS.len() => {
            bail!(
                "estes dados são de uma versão mais nova do Pipo e ficaram intactos; atualize o Pipo"
            )
        }
        current if current == MIGRATIONS.len() => Ok(()),
        _ => {
            let transaction = db.unchecked_transaction()?;
            // Another process may have upgraded it while this one waited for its turn.
            migrate(db, sqlite::version(db)? as usize)?;
            Ok(transaction.commit()?)
        }
    }
}

fn migrate(db: &Connection, from: usize) -> Result<()> {
    for step in MIGRATIONS.iter().skip(from).copied().flatten() {
        match step {
            Sql(script) => db.execute_batch(script)?,
            Code(run) => run(db)?,
        }
    }
    Ok(db.pragma_update(None, "user_version", MIGRATIONS.len())?)
}
