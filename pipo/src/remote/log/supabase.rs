//! The log of a village that lives on Supabase.

mod failure;
mod http;
mod page;
mod server;
mod subscriptions;

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;
use pipo_engine::{Charter, InviteKey, Ordem, PlayerId, Row};
use serde_json::{Value, json};

pub use self::failure::Failure;
use self::http::{Http, Reply};
pub use self::server::Server;
use super::Log;
use crate::remote::push::Subscription;
use crate::sys::net::{Net, Stopped};
use crate::sys::secret::Secret;

/// How long a command in flight may take once the process is told to stop.
const SEND_GRACE: Duration = Duration::from_secs(3);
/// How long after that there is to read it back and show it to the browsers.
const FOLLOW_UP_GRACE: Duration = Duration::from_secs(1);

/// One village's log. Errors hold either a [`Failure`] or [`Stopped`].
#[derive(Debug)]
pub struct Supabase {
    net: Net,
    http: Http,
    village_id: String,
    last_sent: Cell<Option<Instant>>,
}

impl Supabase {
    /// The village that a canonical invite key opens, if there is one.
    pub fn find(net: &Net, server: &Server, invite_key: &str) -> Result<Option<Charter>> {
        let http = Http::new(net, server)?.hiding(Secret::from(invite_key.to_owned()));
        let arguments = json!({ "p_chave": invite_key }).to_string();
        let found: Vec<Charter> =
            net.wait(http.rpc("entrar_na_vila", arguments, Reply::json))??;
        Ok(found.into_iter().next())
    }

    /// Makes no request.
    pub fn new(net: &Net, server: &Server, village_id: &str) -> Result<Self> {
        Ok(Self {
            net: net.clone(),
            http: Http::new(net, server)?,
            village_id: village_id.to_owned(),
            last_sent: Cell::default(),
        })
    }

    fn follow_up<T>(&self, work: impl Future<Output = Result<T, Failure>>) -> Result<T> {
        let since_send = self.last_sent.get().map_or(Duration::MAX, |sent| sent.elapsed());
        Ok(self.net.wait_with_grace(FOLLOW_UP_GRACE.saturating_sub(since_send), work)??)
    }
}

impl Log for Supabase {
    fn read(&self, after: Ordem) -> Result<Vec<Row>> {
        let arguments = json!({ "p_vila": self.village_id, "p_desde": after }).to_string();
        self.follow_up(self.http.rpc("ler_comandos", arguments, |reply| page::rows(reply, after)))
    }

    fn send(&self, command: &str) -> Result<Ordem> {
        if self.net.stop().is_cancelled() {
            return Err(Stopped.into());
        }
        let village = Value::from(self.village_id.as_str());
        let arguments = format!(r#"{{"p_vila":{village},"p_cmd":{command}}}"#);
        let sending = self.http.rpc("enviar_comando", arguments, Reply::json);
        let ordem = self.net.wait_with_grace(SEND_GRACE, sending)??;
        self.last_sent.set(Some(Instant::now()));
        Ok(ordem)
    }

    fn broadcast(&self, row: &Row) -> Result<()> {
        // A row that is no object is no command, and browsers get it with their next poll.
        let Ok(Value::Object(mut payload)) = serde_json::from_str(&row.dados) else {
            return Ok(());
        };
        payload.insert("ordem".to_owned(), row.ordem.into());
        let topic = format!("vila:{}", self.village_id);
        let message =
            json!({ "topic": topic, "event": "cmd", "payload": payload, "private": false });
        self.follow_up(self.http.broadcast(json!({ "messages": [message] }).to_string()))
    }

    fn server_time_ms(&self) -> Option<i64> {
        self.http.server_time_ms()
    }

    fn subscriptions(&self, key: &InviteKey) -> Result<Option<Vec<Subscription>>> {
        self.read_subscriptions(key)
    }

    fn unsubscribe(&self, key: &InviteKey, player: &PlayerId) -> Result<()> {
        self.delete_subscription(key, player)
    }
}
