//! The panel: one page about each village, served to the operator's browser.
//!
//! It reads what a watcher keeps on disk and never the village's server, so an open page costs no
//! downloads. What it sends goes through the same door as `pipo falar`.

mod acts;
mod assets;
mod courier;
mod guard;
mod health;
mod page;
mod reader;
mod room;
mod routes;
mod series;
mod sprites;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use tokio::net::TcpListener;

use self::guard::Guard;
use self::room::Room;
use crate::resident::named_village::NamedVillage;
use crate::resident::watch::{Duty, Pulse};
use crate::storage::settings::PanelSettings;
use crate::sys::net::Net;

/// It serves until the process is told to stop.
pub(crate) struct Panel {
    address: SocketAddr,
    rooms: Arc<[Room]>,
}

impl Panel {
    /// `villages` says what the watcher of each one does.
    pub(crate) fn open(
        net: &Net,
        settings: &PanelSettings,
        villages: &[(NamedVillage, Duty)],
    ) -> Result<Self> {
        let guard = Guard::new(settings.token()?);
        let listener = net.wait(listen(settings.socket()))??;
        let rooms = villages.iter().map(|(target, duty)| Room::open(target, *duty));
        let panel = Self { address: listener.local_addr()?, rooms: rooms.collect::<Result<_>>()? };

        let server = axum::serve(listener, routes::router(Arc::clone(&panel.rooms), guard));
        let stop = net.stop().clone().cancelled_owned();
        net.runtime().spawn(server.with_graceful_shutdown(stop).into_future());
        Ok(panel)
    }

    /// Where a browser on this machine finds it.
    pub(crate) fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// For the watcher, whose troubles the page and `/saude` then tell.
    pub(crate) fn pulse(&self) -> Pulse {
        let rooms = Arc::clone(&self.rooms);
        Arc::new(move |target, post, trouble| {
            let room = rooms.iter().find(|room| room.target.key == target.key);
            room.into_iter().for_each(|room| room.note(post, trouble));
        })
    }
}

async fn listen(address: SocketAddr) -> Result<TcpListener> {
    let (ip, port) = (address.ip(), address.port());
    match TcpListener::bind(address).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("a porta {port} já está em uso, talvez por outro Pipo; escolha outra com --porta")
        }
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            bail!("o sistema não deixa usar a porta {port}; escolha uma acima de 1023 com --porta")
        }
        Err(error) if error.kind() == ErrorKind::AddrNotAvailable => {
            bail!("{ip} não é um endereço desta máquina; use 0.0.0.0 para ouvir em todos")
        }
        bound => bound.with_context(|| format!("não consegui abrir o painel em {address}")),
    }
}
