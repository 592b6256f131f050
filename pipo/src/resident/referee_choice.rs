//! Which engine is the referee.

use anyhow::Result;
use pipo_engine::{Builtin, Rules};

use crate::remote::js_referee::Game;
use crate::storage::settings::Settings;

/// The game's own engine if the settings name a checkout, else the built-in one.
pub(crate) fn load(settings: &Settings) -> Result<Box<dyn Rules>> {
    Ok(match &settings.game {
        Some(folder) => Box::new(Game::load(folder)?),
        None => Box::new(Builtin::new()),
    })
}
