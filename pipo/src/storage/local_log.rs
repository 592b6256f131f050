//! The log of a village that has no server. It lives in `pipo.db`, since it is no cache.

use std::path::Path;

use anyhow::Result;
use pipo_engine::{Command, Ordem, Row};

use crate::remote::log::Log;
use crate::storage::store::Store;

const PAGE_ROWS: usize = 1000;

#[derive(Debug)]
pub struct LocalLog(Store);

impl LocalLog {
    pub fn open(dir: &Path) -> Result<Self> {
        Store::open(dir).map(Self)
    }

    /// Stores many commands for the price of one write to disk.
    pub(crate) fn send_all(&self, commands: &[Command]) -> Result<()> {
        self.0.atomically(|| {
            commands.iter().try_for_each(|command| self.send(command.json()).map(drop))
        })
    }
}

impl Log for LocalLog {
    fn read(&self, after: Ordem) -> Result<Vec<Row>> {
        let sql = "SELECT ordem, id, dados FROM local_log WHERE ordem > ? ORDER BY ordem LIMIT ?";
        let mut select = self.0.db().prepare_cached(sql)?;
        let rows = select.query_map((after, PAGE_ROWS), |row| {
            Ok(Row { ordem: row.get(0)?, id: row.get(1)?, dados: row.get(2)? })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn send(&self, command: &str) -> Result<Ordem> {
        // The update changes nothing: it is how a repeated id gets its first place back.
        let mut insert = self.0.db().prepare_cached(
            "INSERT INTO local_log (id, dados) VALUES (?1 ->> 'id', ?1)
             ON CONFLICT DO UPDATE SET id = id RETURNING ordem",
        )?;
        Ok(insert.query_one([command], |row| row.get(0))?)
    }

    fn broadcast(&self, _: &Row) -> Result<()> {
        Ok(())
    }

    fn server_time_ms(&self) -> Option<i64> {
        None
    }
}
