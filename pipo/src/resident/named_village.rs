//! A village that has been named but not opened. Unlike an open one, it can cross threads.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pipo_engine::{Charter, InviteKey};

use crate::remote::js_referee;
use crate::remote::log::Log;
use crate::remote::log::supabase::{Server, Supabase};
use crate::resident::referee_choice;
use crate::resident::village::{Mode, Parts, Village};
use crate::storage::home::{Address, Home, SavedServer};
use crate::storage::local_log::LocalLog;
use crate::storage::settings::Settings;
use crate::storage::store::Store;
use crate::sys::clock::Clock;
use crate::sys::net::Net;

#[derive(Clone, Debug)]
pub(crate) struct NamedVillage {
    pub key: InviteKey,
    pub settings: Arc<Settings>,
    pub net: Net,
    pub clock: Clock,
}

impl NamedVillage {
    /// Finds the village and loads what is cached of it.
    pub(crate) fn open(&self, mode: Mode) -> Result<Village> {
        let rules = referee_choice::load(&self.settings)?;
        let (home, server) = self.locate()?;
        let log: Box<dyn Log> = match &server {
            Some(server) => Box::new(Supabase::new(&self.net, server, &home.address.charter.id)?),
            None => Box::new(LocalLog::open(&home.dir)?),
        };
        let Self { settings, net, clock, .. } = self.clone();
        let id_seed = getrandom::u64().context("o sistema não deu números aleatórios")?;
        Village::open(Parts { settings, home, log, rules, net, clock, id_seed }, mode)
    }

    /// The village's folder. The server is asked only if Pipo has never been there.
    pub(crate) fn home(&self) -> Result<Home> {
        match self.known()? {
            Some(home) => Ok(home),
            None => Ok(self.locate()?.0),
        }
    }

    /// The village's store alone, for what needs neither the log nor the rules.
    pub(crate) fn store(&self) -> Result<Store> {
        Store::open(&self.home()?.dir)
    }

    /// The village's server, or `None` if it is local. It makes no request.
    pub(crate) fn server(&self) -> Result<Option<Server>> {
        let known = self.known()?;
        if known.as_ref().is_some_and(Home::is_local) {
            return Ok(None);
        }
        let server = self.configured_server(known.and_then(|home| home.address.server))?;
        ensure!(
            !self.clock.is_rehearsal() || server.is_loopback(),
            "PIPO_AGORA mudaria o calendário da família para sempre; só vale em vila local ou em 127.0.0.1"
        );
        Ok(Some(server))
    }

    /// Asks `server` for the village, and saves nothing.
    pub(crate) fn find_on(&self, server: &Server) -> Result<Charter> {
        Supabase::find(&self.net, server, self.key.expose())?.context(
            "não há vila com essa chave neste servidor; confira a chave no convite e o SUPABASE_URL",
        )
    }

    fn known(&self) -> Result<Option<Home>> {
        Home::with_key(&self.settings.data_dir, &self.key)
    }

    fn locate(&self) -> Result<(Home, Option<Server>)> {
        let Some(server) = self.server()? else {
            return Ok((self.known()?.context("a vila local sumiu; rode `pipo demo`")?, None));
        };
        let charter = self.find_on(&server)?;
        let saved = SavedServer { url: server.url().to_string(), key: server.key().clone() };
        let address = Address { key: self.key.clone(), charter, server: Some(saved) };
        Ok((Home::new(&self.settings.data_dir, address)?, Some(server)))
    }

    /// Each half comes from the settings, else the game's checkout, else the last time.
    fn configured_server(&self, saved: Option<SavedServer>) -> Result<Server> {
        let (url, key) = (self.settings.supabase_url.clone(), self.settings.supabase_key.clone());
        let from_game = match &self.settings.game {
            Some(folder) if url.is_none() || key.is_none() => js_referee::server(folder)?,
            _ => None,
        };
        let from_game = from_game.map(|(url, key)| (url, key.into()));
        let (other_url, other_key) =
            from_game.or(saved.map(|saved| (saved.url, saved.key))).unzip();
        let missing = match (url.or(other_url), key.or(other_key)) {
            (Some(url), Some(key)) => return Server::new(&url, key),
            (None, None) => "SUPABASE_URL e SUPABASE_KEY",
            (None, _) => "SUPABASE_URL",
            (_, None) => "SUPABASE_KEY",
        };
        bail!(
            "não sei onde fica a vila; defina {missing} (veja o web/config.js do jogo) ou use --jogo PASTA"
        )
    }
}
