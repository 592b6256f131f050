//! The village's shared, ordered log of commands.

pub mod file;
pub mod scratch;
pub mod supabase;

use anyhow::Result;
use pipo_engine::{InviteKey, Ordem, PlayerId, Row};

use super::push::Subscription;

/// Where a village's commands are stored. Every call blocks, with a time-out and bounded retries.
pub trait Log {
    /// One page of the rows after `ordem`, in order. Only an empty page is the end.
    fn read(&self, after: Ordem) -> Result<Vec<Row>>;

    /// Stores a command, given as JSON text, and answers its place. An id that is already there
    /// keeps its first body and place. After an error the command may or may not be stored.
    fn send(&self, command: &str) -> Result<Ordem>;

    /// Shows a stored row to the browsers that are open. They apply it without asking the
    /// server, so it must be exactly what [`Self::read`] gave.
    fn broadcast(&self, row: &Row) -> Result<()>;

    /// The server's time now, in epoch ms, going by its last answer. `None` if it never said.
    fn server_time_ms(&self) -> Option<i64>;

    /// The browsers that have asked for pushes. `None` if the server keeps no such list.
    fn subscriptions(&self, _key: &InviteKey) -> Result<Option<Vec<Subscription>>> {
        Ok(None)
    }

    /// Takes a player's browser off that list.
    fn unsubscribe(&self, _key: &InviteKey, _player: &PlayerId) -> Result<()> {
        Ok(())
    }
}
