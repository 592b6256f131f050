//! `pipo entrar`

use anyhow::Result;

use super::app::{App, Key};
use crate::pass::Pass;
use crate::village::Mode;
use crate::{output, show};

/// Muda o Pipo para a vila, se ele ainda não mora lá, e a guarda como a vila atual
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    key: Key,
}

impl Args {
    pub(super) fn run(self, app: &App) -> Result<()> {
        let target = app.target(&self.key)?;
        app.stop_on_signals()?;
        let mut village = target.open(Mode::Live)?;
        let arrived = Pass::begin(&mut village, &mut show::print)?.join()?;
        village.home.make_current()?;
        let how = if arrived { "agora mora" } else { "já morava" };
        output::line(format!(
            "O Pipo {how} em {}. Para ele trabalhar: pipo rotina --vigiar",
            village.name()
        ));
        Ok(())
    }
}
