//! Replaying a village under another engine. It fills the cache, so the change is then quick.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::{Context, Result, anyhow};
use pipo_engine::Fault;
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::Span;

use crate::remote::js_referee::STACK_BYTES;
use crate::resident::referee_choice::Engine;
use crate::storage::home::Home;
use crate::storage::mirror::Mirror;

/// A replay on a thread of its own, which stops when this is dropped.
pub(super) struct Trial {
    outcome: Receiver<Result<()>>,
    _stop: DropGuard,
}

impl Trial {
    pub(super) fn start(
        engine: &Engine,
        home: &Home,
        stop: &CancellationToken,
        done: Arc<dyn Fn() + Send + Sync>,
    ) -> Result<Self> {
        let (engine, home, stop) = (engine.clone(), home.clone(), stop.child_token());
        let ((report, outcome), guard) = (mpsc::channel(), stop.clone().drop_guard());
        let span = Span::current();
        let replay = move || {
            let _ = report.send(span.in_scope(|| run(&engine, &home, &stop)));
            done();
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(replay);
        thread.context("o sistema não deu mais uma thread para refazer a vila")?;
        Ok(Self { outcome, _stop: guard })
    }

    /// `None` until it is over.
    pub(super) fn outcome(&self) -> Option<Result<()>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("a vila não pôde ser refeita"))),
        }
    }
}

/// The error is a [`Fault`] if the engine is to blame.
pub(super) fn run(engine: &Engine, home: &Home, stop: &CancellationToken) -> Result<()> {
    let rules = engine.load().map_err(|error| Fault(error.to_string()))?;
    let mirror = Mirror::open(&home.dir, rules, &home.address.charter, stop)?;
    let state = mirror.state();
    state.referee.project(state.history.last_ms + 1)?;
    Ok(())
}
