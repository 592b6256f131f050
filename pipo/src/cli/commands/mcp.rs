//! `pipo mcp`

use anyhow::Result;

use crate::cli::app::{App, Dry, Key};
use crate::serve::mcp;

/// Deixa um aplicativo de IA pensar pelo Pipo, via MCP. Quem roda este comando é o aplicativo
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    dry: Dry,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let target = app.target(&self.key)?;
        app.stop_on_signals()?;
        mcp::serve(&target, self.dry.mode())
    }
}
