//! `pipo alertas`

use anyhow::{Result, ensure};
use pipo_prompts::say;

use crate::cli::app::{App, Dry, Key};
use crate::cli::doctor::NO_ALERT_CHANNEL;
use crate::cli::output;
use crate::resident::village::Mode;
use crate::storage::own_prompts;
use crate::storage::settings::Settings;

/// Mostra por onde ele avisa você de um perigo ou de uma parada
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    dry: Dry,
    /// Manda um alerta de teste a cada canal
    #[arg(long = "testar")]
    tries: bool,
}

impl Args {
    /// The channels can be tried before he has joined any village.
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let all: Vec<_> = match app.targets(&self.key) {
            Ok(targets) => targets.into_iter().map(|target| target.settings).collect(),
            Err(_) if self.key.words.is_empty() => vec![app.config()?.general.clone()],
            Err(error) => return Err(error),
        };
        let tries = self.tries && self.dry.mode() == Mode::Live;
        let failed =
            go_through(app, &all.iter().map(|settings| &**settings).collect::<Vec<_>>(), tries)?;
        ensure!(
            failed == 0,
            "o teste não chegou a todos os canais; confira [alertas] no pipo.toml"
        );
        if !self.tries {
            output::line("Para ver se chegam: pipo alertas --testar");
        }
        Ok(())
    }
}

/// Prints each channel, with how its trial went if there is one, and counts the failures.
pub(crate) fn go_through(app: &App, all: &[&Settings], tries: bool) -> Result<usize> {
    let (mut seen, mut failed) = (Vec::new(), 0);
    for settings in all {
        let text = say!(own_prompts::sentences(&settings.data_dir).0, "alertas.teste");
        for channel in settings.alerts.channels() {
            if seen.contains(&channel) {
                continue;
            }
            seen.push(channel);
            let name = format!("{}º canal, {}", seen.len(), channel.service());
            match tries.then(|| app.net.wait(channel.post(&app.net, &text, false))).transpose()? {
                None => output::line(format!("· {name}")),
                Some(Ok(())) => output::line(format!("✓ {name}: enviei; veja se chegou")),
                Some(Err(failure)) => {
                    failed += 1;
                    output::line(format!("✗ {name}: {failure}"));
                }
            }
        }
    }
    ensure!(!seen.is_empty(), NO_ALERT_CHANNEL);
    Ok(failed)
}
