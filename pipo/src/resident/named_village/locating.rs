//! Which server has the village. Each half of the answer comes from the settings, else the game's
//! checkout, else its site, else the last time.

use anyhow::{Context, Result, bail, ensure};
use pipo_engine::Charter;

use super::NamedVillage;
use crate::remote::js_referee;
use crate::remote::log::supabase::{Server, Supabase};
use crate::remote::site::{Mark, Site, SiteAddress};
use crate::storage::home::{Address, Home, SavedServer};
use crate::storage::site_record::SiteRecord;
use crate::sys::net::Stopped;

impl NamedVillage {
    /// The village's server as far as is known with no request, or `None` if it is local.
    pub(crate) fn server(&self) -> Result<Option<Server>> {
        match self.known()? {
            Some(home) if home.is_local() => Ok(None),
            known => self.server_or(known.and_then(|home| home.address.server)).map(Some),
        }
    }

    /// Finds the village on its server, and saves nothing. `None` if it is local.
    pub(crate) fn reach(&self) -> Result<Option<(Charter, Server)>> {
        let known = self.known()?;
        if known.as_ref().is_some_and(Home::is_local) {
            return Ok(None);
        }
        let record = known.as_ref().and_then(|home| SiteRecord::read(&home.dir));
        let saved = known.and_then(|home| home.address.server);
        let usual = || self.find_on(self.server_or(saved.clone())?);
        let is_set = self.settings.supabase_url.is_some() && self.settings.supabase_key.is_some();
        let site = self.settings.site.as_ref().or(record.as_ref().map(|record| &record.address));
        let Some(site) = site.filter(|_| !is_set) else { return usual().map(Some) };

        let published = || self.find_on(self.server_or(Some(self.published_server(site)?))?);
        let has_news = record.as_ref().is_none_or(|record| {
            let last_seen =
                record.config.server().and_then(|(url, key)| Server::new(&url, key.into()).ok());
            record.address != *site || last_seen.is_some_and(|it| Some(keep(&it)) != saved)
        });
        let found = if has_news { either(published, usual) } else { either(usual, published) };
        found.map(Some)
    }

    pub(super) fn locate(&self) -> Result<(Home, Option<Server>)> {
        let Some((charter, server)) = self.reach()? else {
            return Ok((self.known()?.context("a vila local sumiu; rode `pipo demo`")?, None));
        };
        let address = Address { key: self.key.clone(), charter, server: Some(keep(&server)) };
        Ok((Home::new(&self.settings.data_dir, address)?, Some(server)))
    }

    fn find_on(&self, server: Server) -> Result<(Charter, Server)> {
        let charter = Supabase::find(&self.net, &server, self.key.expose())?.context(
            "não há vila com essa chave neste servidor; confira a chave no convite e o SUPABASE_URL",
        )?;
        Ok((charter, server))
    }

    fn published_server(&self, site: &SiteAddress) -> Result<SavedServer> {
        let read = || {
            let config = Site::visit(&self.net, site).config_since(&mut Mark::default())?;
            config.and_then(|config| config.server()).context("o web/config.js dele não diz qual é")
        };
        let (url, key) = read().map_err(|error| match error.is::<Stopped>() {
            true => error,
            false => anyhow::anyhow!(
                "não achei o servidor da vila em {site}: {error}; confira o link do convite e a \
                 internet, ou defina SUPABASE_URL e SUPABASE_KEY"
            ),
        })?;
        Ok(SavedServer { url, key: key.into() })
    }

    fn server_or(&self, fallback: Option<SavedServer>) -> Result<Server> {
        let (url, key) = (self.settings.supabase_url.clone(), self.settings.supabase_key.clone());
        let from_game = match &self.settings.game {
            Some(folder) if url.is_none() || key.is_none() => js_referee::server(folder)?,
            _ => None,
        };
        let from_game = from_game.map(|(url, key)| (url, key.into()));
        let (other_url, other_key) = from_game.or(fallback.map(|it| (it.url, it.key))).unzip();
        let server = match (url.or(other_url), key.or(other_key)) {
            (Some(url), Some(key)) => Server::new(&url, key)?,
            (None, None) => {
                Home::require_no_damage(&self.settings.data_dir)?;
                return lacks("SUPABASE_URL e SUPABASE_KEY");
            }
            (None, _) => return lacks("SUPABASE_URL"),
            (_, None) => return lacks("SUPABASE_KEY"),
        };
        ensure!(
            !self.clock.is_rehearsal() || server.is_loopback(),
            "PIPO_AGORA mudaria o calendário da família para sempre; só vale em vila local ou em 127.0.0.1"
        );
        Ok(server)
    }
}

fn lacks(missing: &str) -> Result<Server> {
    bail!(
        "não sei onde fica a vila; rode `pipo entrar` e cole o convite com o link, ou defina \
         {missing} (veja o web/config.js do jogo), ou use --jogo"
    )
}

/// If both fail, it is the first failure that is told.
fn either<T>(first: impl Fn() -> Result<T>, second: impl Fn() -> Result<T>) -> Result<T> {
    first().or_else(|error| second().map_err(|_| error))
}

fn keep(server: &Server) -> SavedServer {
    SavedServer { url: server.url().to_string(), key: server.key().clone() }
}
