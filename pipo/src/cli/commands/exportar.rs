//! `pipo exportar`

use anyhow::Result;

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::remote::log;
use crate::resident::village::Mode;

/// Escreve o registro inteiro da vila, com a chave e as conversas particulares de todo mundo
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let mut village = app.target(&self.key)?.open(Mode::Live)?;
        village.catch_up()?;
        tracing::warn!(
            "este registro tem a chave da vila e as conversas particulares da família; não o compartilhe"
        );
        output::json(&log::file::header(&village.home.address.charter)?);
        village.mirror().each_entry(0, |entry| {
            output::json(&entry.row.to_json());
            Ok(())
        })
    }
}
