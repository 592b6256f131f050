//! The folder of each village that Pipo knows, and which of them is the current one.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pipo_engine::{Charter, InviteKey};
use serde::{Deserialize, Serialize};

use crate::storage::settings::Settings;
use crate::sys::files;
use crate::sys::secret::Secret;

const ADDRESS_FILE: &str = "vila.json";
const CURRENT_FILE: &str = "atual";
const INBOX_FILE: &str = ".pipo-caixa.jsonl";

/// A village's folder, `<data folder>/<village id>`.
#[derive(Clone, Debug)]
pub struct Home {
    pub dir: PathBuf,
    pub address: Address,
}

/// How to find a village again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    #[serde(rename = "chave")]
    pub key: InviteKey,
    #[serde(rename = "vila")]
    pub charter: Charter,
    /// `None` for a local village.
    #[serde(rename = "servidor")]
    pub server: Option<SavedServer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedServer {
    pub url: String,
    #[serde(rename = "chave")]
    pub key: Secret,
}

impl Home {
    /// Makes the folder if it is not there.
    pub fn new(data_dir: &Path, address: Address) -> Result<Self> {
        let id = &address.charter.id;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        ensure!(
            (1..=100).contains(&id.len()) && id.chars().all(is_plain),
            "o servidor deu à vila um id que não serve de nome de pasta; confira o SUPABASE_URL"
        );
        let dir = data_dir.join(id);
        files::private_dir(&dir)?;
        Ok(Self { dir, address })
    }

    /// Every village remembered in the data folder, the most recently saved first.
    pub fn all(data_dir: &Path) -> Result<Vec<Self>> {
        let folders = match fs::read_dir(data_dir) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            folders => {
                folders.with_context(|| format!("não consegui ler {}", data_dir.display()))?
            }
        };
        let mut homes: Vec<_> =
            folders.filter_map(|folder| Self::read(folder.ok()?.path())).collect();
        let saved_at =
            |home: &Self| home.dir.join(ADDRESS_FILE).metadata().and_then(|m| m.modified()).ok();
        homes.sort_by_cached_key(|home| std::cmp::Reverse(saved_at(home)));
        Ok(homes)
    }

    pub(crate) fn with_key(data_dir: &Path, key: &InviteKey) -> Result<Option<Self>> {
        Ok(Self::all(data_dir)?.into_iter().find(|home| home.address.key == *key))
    }

    /// The village that a command without a key is about.
    pub(crate) fn current(data_dir: &Path) -> Option<Self> {
        let id = fs::read_to_string(data_dir.join(CURRENT_FILE)).ok()?;
        Self::read(data_dir.join(id.trim()))
    }

    pub fn is_local(&self) -> bool {
        self.address.server.is_none()
    }

    pub fn inbox_path(&self, settings: &Settings) -> PathBuf {
        match &settings.inbox {
            Some(folder) if folder.is_dir() => folder.join(INBOX_FILE),
            Some(file) => file.clone(),
            None => self.dir.join(INBOX_FILE),
        }
    }

    /// Whether Pipo has been here before.
    pub(crate) fn is_remembered(&self) -> bool {
        self.dir.join(ADDRESS_FILE).exists()
    }

    /// Saves the address. The village becomes the current one if there is none, and a real village
    /// takes over from a local one.
    pub fn remember(&self) -> Result<()> {
        if Self::read(self.dir.clone()).is_none_or(|saved| saved.address != self.address) {
            files::write_private(
                &self.dir.join(ADDRESS_FILE),
                &serde_json::to_string_pretty(&self.address)?,
            )?;
        }
        let current = Self::current(self.data_dir());
        if current.is_none_or(|current| current.is_local() && !self.is_local()) {
            self.make_current()?;
        }
        Ok(())
    }

    pub(crate) fn make_current(&self) -> Result<()> {
        files::write_private(&self.data_dir().join(CURRENT_FILE), &self.address.charter.id)
    }

    fn data_dir(&self) -> &Path {
        self.dir.parent().unwrap_or(&self.dir)
    }

    /// A damaged address is like none: the server gives it again, and the folder is found by id.
    fn read(dir: PathBuf) -> Option<Self> {
        let text = files::decode(&fs::read(dir.join(ADDRESS_FILE)).ok()?);
        Some(Self { address: serde_json::from_str(&text).ok()?, dir })
    }
}
