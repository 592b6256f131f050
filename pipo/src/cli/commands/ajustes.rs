//! `pipo ajustes`

use anyhow::Result;

use super::app::App;
use crate::{output, settings};

/// Mostra todos os ajustes que cabem no pipo.toml, explicados, e diz onde fica o seu
#[derive(Debug, clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, app: &App) -> Result<()> {
        output::verbatim(settings::TEMPLATE);
        let path = settings::data_dir(&app.flags, &app.env)?.join(settings::FILE);
        tracing::info!("o lugar do seu arquivo de ajustes é {}", path.display());
        Ok(())
    }
}
