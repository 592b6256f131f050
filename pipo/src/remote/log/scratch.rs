//! The log that a dry run writes to: it goes on from the real one, in memory.

use std::cell::RefCell;

use anyhow::Result;
use pipo_engine::{Command, Ordem, Row};

use super::Log;

#[derive(Debug, Default)]
pub struct ScratchLog {
    rows: RefCell<Vec<Row>>,
}

impl ScratchLog {
    /// `last` is the last row of the real log.
    pub fn after(last: Option<Row>) -> Self {
        Self { rows: RefCell::new(last.into_iter().collect()) }
    }
}

impl Log for ScratchLog {
    fn read(&self, after: Ordem) -> Result<Vec<Row>> {
        Ok(self.rows.borrow().iter().filter(|row| row.ordem > after).cloned().collect())
    }

    fn send(&self, command: &str) -> Result<Ordem> {
        let (id, mut rows) = (Command::parse(command.to_owned()).id, self.rows.borrow_mut());
        if let Some(first) = rows.iter().find(|row| row.id == id) {
            return Ok(first.ordem);
        }
        let ordem = rows.last().map_or(0, |row| row.ordem) + 1;
        rows.push(Row { ordem, id, dados: command.to_owned() });
        Ok(ordem)
    }

    fn broadcast(&self, _: &Row) -> Result<()> {
        Ok(())
    }

    fn server_time_ms(&self) -> Option<i64> {
        None
    }
}
