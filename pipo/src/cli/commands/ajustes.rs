//! `pipo ajustes`

use anyhow::Result;

use crate::cli::app::App;
use crate::cli::output;
use crate::storage::settings;

/// Mostra todos os ajustes que cabem no pipo.toml, explicados, e diz onde fica o seu
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        output::verbatim(settings::TEMPLATE);
        let path = settings::data_dir(&app.flags, &app.env)?.join(settings::FILE);
        tracing::info!("o lugar do seu arquivo de ajustes é {}", path.display());
        Ok(())
    }
}
