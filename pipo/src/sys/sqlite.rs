//! How both of a village's databases are made and opened.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, OpenFlags};

use crate::sys::files;

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// SQLite's default of 2 MB adds up over fifty villages.
const PAGE_CACHE_KIB: i64 = 256;

/// Opens the database at `path`. If there is none, it is first made with `schema`.
///
/// A new one is built aside and appears whole, so an empty file is damage, never a first start.
pub(crate) fn open(
    path: &Path,
    schema: impl FnOnce(&Connection) -> Result<()>,
) -> Result<Connection> {
    if !path.try_exists()? {
        let draft = files::draft_of(path);
        let made = build(&draft, schema).and_then(|()| publish(&draft, path));
        let _ = fs::remove_file(&draft);
        made?;
    }
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut db = Connection::open_with_flags(path, flags)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // A transaction that starts as a reader fails at once, without waiting, if another writes.
    db.set_transaction_behavior(rusqlite::TransactionBehavior::Immediate);
    db.pragma_update(None, "cache_size", -PAGE_CACHE_KIB)?;
    Ok(db)
}

pub(crate) fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Deletes the write-ahead files of the database at `path`.
pub(crate) fn remove_journal(path: &Path) {
    for suffix in ["-wal", "-shm"] {
        let mut journal = path.as_os_str().to_owned();
        journal.push(suffix);
        let _ = fs::remove_file(journal);
    }
}

fn build(draft: &Path, schema: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
    let file = files::open_private(draft)?;
    let db = Connection::open(draft)?;
    db.execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")?;
    schema(&db)?;
    // With a write-ahead log, readers never wait for a writer.
    db.pragma_update(None, "journal_mode", "WAL")?;
    drop(db);
    Ok(file.sync_all()?)
}

/// A link fails if another process got there first, where a rename would replace its work.
fn publish(draft: &Path, path: &Path) -> Result<()> {
    if fs::hard_link(draft, path).is_err() && !path.exists() {
        fs::rename(draft, path)?;
    }
    Ok(())
}
