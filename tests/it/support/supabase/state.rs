//! What the stand-in server holds: logs, sockets, counters and the hook.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pipo_engine::{Charter, Ordem, Row};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Endpoint {
    /// `entrar_na_vila`
    Find,
    /// `ler_comandos`
    Read,
    /// `enviar_comando`
    Send,
    /// `criar_vila`
    Create,
    /// `ler_avisos`, which only a hook answers.
    Subscriptions,
    /// `apagar_aviso`, likewise.
    Unsubscribe,
    /// A broadcast over HTTP.
    Broadcast,
    /// The opening of a Realtime socket.
    Socket,
}

/// A request, as a hook sees it.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) endpoint: Endpoint,
    /// The body: `p_vila`, `p_cmd` and so on.
    pub(crate) arguments: Value,
}

/// What happens to a request instead of its answer.
#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The connection is cut, and nothing is done.
    CutBefore,
    /// The work is done, and the connection is cut.
    CutAfter,
    /// Nothing is done, and no answer ever comes.
    StallBefore,
    /// The work is done, and no answer ever comes.
    StallAfter,
    /// The work is done, and the answer comes late.
    Delay(Duration),
    /// Nothing is done, and this status and body are the answer.
    Reply(u16, String),
}

#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<State>>);

type Hook = Arc<dyn Fn(&Call) -> Option<Fault> + Send + Sync>;

#[derive(Default)]
pub(super) struct State {
    pub(super) api_key: String,
    pub(super) page_rows: usize,
    pub(super) clock_skew_ms: i64,
    pub(super) hook: Option<Hook>,
    pub(super) villages: HashMap<String, Table>,
    pub(super) sockets: HashMap<usize, Socket>,
    pub(super) sockets_opened: usize,
    pub(super) calls: HashMap<Endpoint, usize>,
    pub(super) bytes_served: usize,
    pub(super) time_working: Duration,
    pub(super) heartbeats: usize,
}

pub(super) struct Table {
    pub(super) invite_key: String,
    pub(super) charter: Charter,
    pub(super) rows: Vec<Row>,
    pub(super) places: HashMap<String, Ordem>,
    pub(super) broadcasts: Vec<Value>,
}

pub(super) struct Socket {
    pub(super) signals: UnboundedSender<Signal>,
    pub(super) topics: Vec<String>,
}

#[derive(Clone)]
pub(super) enum Signal {
    Event { topic: String, event: String, payload: Value },
    Cut,
    Freeze,
}

impl Shared {
    pub(super) fn new(api_key: &str) -> Self {
        let state = State { api_key: api_key.to_owned(), page_rows: 1000, ..State::default() };
        Self(Arc::new(Mutex::new(state)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the call, and asks the hook about it.
    pub(super) async fn admit(&self, call: &Call) -> Option<Fault> {
        *self.lock().calls.entry(call.endpoint).or_default() += 1;
        let (hook, call) = (self.lock().hook.clone()?, call.clone());
        tokio::task::spawn_blocking(move || hook(&call)).await.ok()?
    }
}

impl State {
    pub(super) fn new_charter(&self, name: &str, seed: &str) -> Charter {
        let id = format!("00000000-0000-4000-8000-{:012}", self.villages.len() + 1);
        Charter { id, name: name.to_owned(), seed: seed.to_owned() }
    }

    pub(super) fn host(&mut self, invite_key: &str, charter: Charter) {
        let table = Table {
            invite_key: invite_key.to_owned(),
            charter,
            rows: Vec::new(),
            places: HashMap::new(),
            broadcasts: Vec::new(),
        };
        self.villages.insert(table.charter.id.clone(), table);
    }

    /// Records a client's broadcast, and passes it on.
    pub(super) fn relay(&mut self, topic: &str, event: &str, payload: &Value, from: Option<usize>) {
        let id = topic.strip_prefix("realtime:vila:").filter(|_| event == "cmd");
        if let Some(table) = id.and_then(|id| self.villages.get_mut(id)) {
            table.broadcasts.push(payload.clone());
        }
        self.publish(topic, event, payload, from);
    }

    pub(super) fn publish(&self, topic: &str, event: &str, payload: &Value, from: Option<usize>) {
        let payload = json!({ "type": "broadcast", "event": event, "payload": payload });
        for (&id, socket) in &self.sockets {
            if Some(id) != from && socket.has_joined(topic) {
                socket.tell(topic, "broadcast", &payload);
            }
        }
    }

    pub(super) fn tell_channels(&self, event: &str, payload: &Value) {
        for socket in self.sockets.values() {
            socket.topics.iter().for_each(|topic| socket.tell(topic, event, payload));
        }
    }

    /// The sockets are forgotten at once, so nothing that follows reaches them.
    pub(super) fn signal_all(&mut self, signal: &Signal) {
        for (_, socket) in self.sockets.drain() {
            let _ = socket.signals.send(signal.clone());
        }
    }
}

impl Table {
    /// An id that is already there keeps its first body and place.
    pub(super) fn store(&mut self, id: &str, dados: String) -> Ordem {
        *self.places.entry(id.to_owned()).or_insert_with(|| {
            let ordem = self.rows.len() as Ordem + 1;
            self.rows.push(Row { ordem, id: id.to_owned(), dados });
            ordem
        })
    }
}

impl Socket {
    pub(super) fn has_joined(&self, topic: &str) -> bool {
        self.topics.iter().any(|joined| joined == topic)
    }

    fn tell(&self, topic: &str, event: &str, payload: &Value) {
        let (topic, event, payload) = (topic.to_owned(), event.to_owned(), payload.clone());
        let _ = self.signals.send(Signal::Event { topic, event, payload });
    }
}
