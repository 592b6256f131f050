//! `pipo auditoria`

use anyhow::Result;
use pipo_engine::calendar;

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::storage::store::house::Audited;

/// Mostra quem pausou, silenciou, anunciou ou combinou o quê, e quem tentou
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    /// Quantos registros mostrar, dos mais recentes
    #[arg(long = "ultimos", value_name = "N", default_value_t = 50)]
    limit: u32,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let trail = app.target(&self.key)?.store()?.house().trail(self.limit)?;
        if trail.is_empty() {
            output::line("Nada registrado ainda.");
        }
        for Audited { at_ms, who, what, outcome } in trail {
            output::line(format!("{}  {who}: {what} → {outcome}", calendar::written(at_ms)));
        }
        Ok(())
    }
}
