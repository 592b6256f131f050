//! Keeps a village's Realtime channel open, and rings its bell for whatever is heard.

use anyhow::Result;
use tokio_util::sync::DropGuard;
use tracing::Instrument;

use super::nudges::Bell;
use crate::remote::log::supabase::Server;
use crate::remote::realtime::{Channel, HEARTBEAT, Heard};
use crate::resident::village::Village;
use crate::storage::home::Address;

/// It listens until it is dropped.
pub(super) struct Ear {
    address: Address,
    _listening: DropGuard,
}

impl Ear {
    /// `None` for a local village, which has no channel.
    pub(super) fn open(village: &Village, bell: &Bell) -> Result<Option<Self>> {
        let address = village.home.address.clone();
        let Some(saved) = &address.server else { return Ok(None) };
        let channel = Channel {
            server: Server::new(&saved.url, saved.key.clone())?,
            village_id: address.charter.id.clone(),
            heartbeat: HEARTBEAT,
        };
        let (net, bell) = (village.net.clone(), bell.clone());
        let listen = async move { channel.listen(&net, |heard| pass_on(heard, &bell)).await };
        let stop = village.net.stop().child_token();
        village
            .net
            .runtime()
            .spawn(stop.clone().run_until_cancelled_owned(listen).in_current_span());
        Ok(Some(Self { address, _listening: stop.drop_guard() }))
    }

    /// A village that is opened again may have moved, as when the game's `config.js` changes.
    pub(super) fn is_on(&self, village: &Village) -> bool {
        self.address == village.home.address
    }
}

fn pass_on(heard: Heard, bell: &Bell) {
    bell.ring(|nudges| match heard {
        Heard::Joined => (nudges.hearing, nudges.hint) = (Some(true), true),
        Heard::Hint => nudges.hint = true,
        Heard::Dropped => nudges.hearing = Some(false),
    });
}
