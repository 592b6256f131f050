//! One village, as the routes see it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::sync::{Mutex, oneshot, watch};

use super::reader::{self, Reader};
use crate::remote::model;
use crate::resident::named_village::NamedVillage;
use crate::resident::watch::{Duty, Post};
use crate::storage::home::Home;
use crate::sys::secret::Secret;
use crate::text::pasted_key;

/// How long a request just after the start waits for the watcher's first pass.
const FIRST_PASS_PATIENCE: Duration = Duration::from_secs(3);
/// A shorter "key" is a placeholder for a local model, and may be an everyday word.
const MIN_KEY_BYTES: usize = 12;

pub(super) struct Room {
    pub(super) target: NamedVillage,
    pub(super) duty: Duty,
    pub(super) reader: Reader,
    vitals: watch::Sender<Vitals>,
    acting: Arc<Mutex<()>>,
}

/// The watcher's last word.
#[derive(Clone, Debug, Default)]
pub(super) struct Vitals {
    pub(super) has_passed: bool,
    pub(super) body_trouble: Option<String>,
    pub(super) brain_trouble: Option<String>,
}

impl Room {
    pub(super) fn open(target: &NamedVillage, duty: Duty) -> Result<Self> {
        let (target, reader) = (target.clone(), Reader::start(target.clone())?);
        Ok(Self { target, duty, reader, vitals: watch::Sender::default(), acting: Arc::default() })
    }

    pub(super) fn note(&self, post: Post, trouble: Option<&str>) {
        let trouble = trouble.map(str::to_owned);
        self.vitals.send_modify(|vitals| match post {
            Post::Body => (vitals.has_passed, vitals.body_trouble) = (true, trouble),
            Post::Brain => vitals.brain_trouble = trouble,
        });
    }

    pub(super) async fn vitals(&self) -> Vitals {
        let mut vitals = self.vitals.subscribe();
        let first_pass = vitals.wait_for(|vitals| vitals.has_passed);
        let _ = tokio::time::timeout(FIRST_PASS_PATIENCE, first_pass).await;
        self.vitals.borrow().clone()
    }

    /// Runs `act` on a thread where it can open the village, as a command would. Acts take turns.
    pub(super) async fn act<T: Send + 'static>(
        &self,
        act: impl FnOnce(&NamedVillage) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (target, turn) = (self.target.clone(), Arc::clone(&self.acting).lock_owned().await);
        let (answer, answered) = oneshot::channel();
        reader::spawn(move || {
            let _ = answer.send(act(&target));
            drop(turn);
        })?;
        answered.await.ok().context(reader::DEFECT)?
    }

    /// Unknown until the server has answered once.
    pub(super) fn name(&self) -> Option<String> {
        let home = Home::with_key(&self.target.settings.data_dir, &self.target.key);
        Some(home.ok()??.address.charter.name)
    }

    /// `text` without the keys, which a relative may have pasted or a server quoted back.
    pub(super) fn without_keys(&self, text: &str) -> String {
        let NamedVillage { key, settings, .. } = &self.target;
        let models = std::iter::successors(Some(&settings.model), |model| model.reserve.as_deref());
        let secrets = models.flat_map(|model| &model.key).chain(&settings.supabase_key);
        let exported = model::key_variables().filter_map(|name| settings.env.get(name));
        let exported: Vec<_> = exported.map(|pasted| Secret::from(pasted.to_owned())).collect();
        secrets
            .chain(&exported)
            .map(Secret::expose)
            .filter(|key| key.len() >= MIN_KEY_BYTES)
            .fold(pasted_key::hide(text, key), |text, key| text.replace(key, "***"))
    }
}
