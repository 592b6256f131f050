//! A village on the stand-in server, as a test or a simulated relative handles it.

use pipo_engine::{Charter, Ordem, Row};
use serde_json::Value;

use super::jsonb;
use super::state::{Shared, Table};

/// Nothing done through this is counted as a call, recorded as a broadcast or shown to the hook.
#[derive(Clone)]
pub(crate) struct HostedVillage {
    pub(crate) invite_key: String,
    pub(crate) charter: Charter,
    shared: Shared,
}

impl HostedVillage {
    pub(super) fn new(shared: Shared, invite_key: &str, charter: Charter) -> Self {
        Self { invite_key: invite_key.to_owned(), charter, shared }
    }

    /// Stores a command under its `id`, and tells nobody.
    pub(crate) fn store(&self, command: &Value) -> Ordem {
        let id = command["id"].as_str().expect("a command has an id");
        self.store_raw(id, &jsonb::text(command).expect("jsonb holds no NUL"))
    }

    /// Stores `dados` byte for byte, whatever it is.
    pub(crate) fn store_raw(&self, id: &str, dados: &str) -> Ordem {
        self.table(|table| table.store(id, dados.to_owned()))
    }

    /// Stores a command and broadcasts it, as a browser does.
    pub(crate) fn play(&self, command: &Value) -> Ordem {
        let ordem = self.store(command);
        let mut payload = command.clone();
        payload["ordem"] = ordem.into();
        self.broadcast(&payload);
        ordem
    }

    /// Broadcasts anything as a `cmd`, true or forged.
    pub(crate) fn broadcast(&self, payload: &Value) {
        self.shared.lock().publish(&self.topic(), "cmd", payload, None);
    }

    /// Replaces the whole log, as restoring a backup does. The rows are numbered afresh.
    pub(crate) fn replace(&self, rows: impl IntoIterator<Item = Row>) {
        self.table(|table| {
            table.rows.clear();
            table.places.clear();
            rows.into_iter().for_each(|row| _ = table.store(&row.id, row.dados));
        });
    }

    pub(crate) fn last_ordem(&self) -> Ordem {
        self.table(|table| table.rows.len() as Ordem)
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        self.table(|table| table.rows.clone())
    }

    /// Every row's command, in order.
    pub(crate) fn commands(&self) -> Vec<Value> {
        self.rows().iter().map(|row| serde_json::from_str(&row.dados).unwrap_or_default()).collect()
    }

    /// The payload of every `cmd` that a client broadcast, over HTTP or a socket.
    pub(crate) fn broadcasts(&self) -> Vec<Value> {
        self.table(|table| table.broadcasts.clone())
    }

    /// How many sockets are in the village's channel.
    pub(crate) fn listeners(&self) -> usize {
        let topic = self.topic();
        self.shared.lock().sockets.values().filter(|socket| socket.has_joined(&topic)).count()
    }

    fn topic(&self) -> String {
        format!("realtime:vila:{}", self.charter.id)
    }

    fn table<T>(&self, work: impl FnOnce(&mut Table) -> T) -> T {
        work(self.shared.lock().villages.get_mut(&self.charter.id).unwrap())
    }
}
