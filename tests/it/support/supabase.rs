//! A stand-in Supabase on loopback: the game's database functions and Realtime.
//!
//! It runs on threads of its own until dropped, and every method blocks. It uses nothing else from
//! the tests, so a benchmark can include it:
//! `#[path = "../tests/it/support"] mod support { pub(crate) mod supabase; }`.

mod jsonb;
mod realtime;
mod rest;
mod state;
mod village;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use pipo_engine::Charter;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub(crate) use self::state::{Call, Endpoint, Fault};
use self::state::{Shared, Signal};
pub(crate) use self::village::HostedVillage;

/// The `apikey` that the server accepts, unless told another.
pub(crate) const API_KEY: &str = "sb_publishable_stand-in";

pub(crate) struct FakeSupabase {
    address: SocketAddr,
    shared: Shared,
    runtime: Option<Runtime>,
}

impl FakeSupabase {
    pub(crate) fn start() -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let shared = Shared::new(API_KEY);
        let routes = Router::new()
            .route("/rest/v1/rpc/{name}", post(rest::rpc))
            .route("/realtime/v1/api/broadcast", post(rest::broadcast))
            .route("/realtime/v1/websocket", get(realtime::connect))
            .layer(DefaultBodyLimit::disable())
            .with_state(shared.clone());
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        runtime.spawn(async { axum::serve(listener, routes).await });
        Self { address, shared, runtime: Some(runtime) }
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Founds an empty village. Its id is the same on every run.
    pub(crate) fn found(&self, invite_key: &str, name: &str) -> HostedVillage {
        let charter = self.shared.lock().new_charter(name, &format!("{invite_key}-m7tdxk5h"));
        self.host(invite_key, charter)
    }

    /// Hosts an empty village with a given id and seed, such as an exported log's.
    pub(crate) fn host(&self, invite_key: &str, charter: Charter) -> HostedVillage {
        self.shared.lock().host(invite_key, charter.clone());
        HostedVillage::new(self.shared.clone(), invite_key, charter)
    }

    pub(crate) fn set_api_key(&self, key: &str) {
        key.clone_into(&mut self.shared.lock().api_key);
    }

    pub(crate) fn set_page_rows(&self, rows: usize) {
        self.shared.lock().page_rows = rows;
    }

    /// Puts the `Date` header ahead of this machine's clock, or behind it if negative.
    pub(crate) fn set_clock_skew_ms(&self, skew_ms: i64) {
        self.shared.lock().clock_skew_ms = skew_ms;
    }

    /// Asks `hook` about every request from now on, before any work is done. It replaces the last
    /// hook, and it may block or write to a village, as a relative who gets in first.
    pub(crate) fn hook(&self, hook: impl Fn(&Call) -> Option<Fault> + Send + Sync + 'static) {
        self.shared.lock().hook = Some(Arc::new(hook));
    }

    /// A hook for the next request to `endpoint` only.
    pub(crate) fn once(
        &self,
        endpoint: Endpoint,
        hook: impl Fn(&Call) -> Option<Fault> + Send + Sync + 'static,
    ) {
        let spent = AtomicBool::new(false);
        self.hook(move |call| {
            let is_first = call.endpoint == endpoint && !spent.swap(true, Ordering::SeqCst);
            if is_first { hook(call) } else { None }
        });
    }

    /// Removes the hook.
    pub(crate) fn heal(&self) {
        self.shared.lock().hook = None;
    }

    /// Requests that reached `endpoint`, failed ones included.
    pub(crate) fn calls(&self, endpoint: Endpoint) -> usize {
        self.shared.lock().calls.get(&endpoint).copied().unwrap_or_default()
    }

    /// The size of all the reply bodies so far.
    pub(crate) fn bytes_served(&self) -> usize {
        self.shared.lock().bytes_served
    }

    /// The time spent making replies, for a benchmark to subtract.
    pub(crate) fn time_working(&self) -> Duration {
        self.shared.lock().time_working
    }

    pub(crate) fn heartbeats(&self) -> usize {
        self.shared.lock().heartbeats
    }

    /// Cuts every Realtime socket, with no goodbye.
    pub(crate) fn drop_sockets(&self) {
        self.shared.lock().signal_all(&Signal::Cut);
    }

    /// Leaves every Realtime socket open and silent, as a router that forgot it does.
    pub(crate) fn freeze_sockets(&self) {
        self.shared.lock().signal_all(&Signal::Freeze);
    }

    /// Sends any event, such as `phx_error`, on every channel that is joined.
    pub(crate) fn tell_channels(&self, event: &str, payload: &Value) {
        self.shared.lock().tell_channels(event, payload);
    }
}

impl Drop for FakeSupabase {
    fn drop(&mut self) {
        self.heal();
        // A hook may still be blocked, and is not waited for.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(1));
        }
    }
}
