//! `pipo simular`

use anyhow::Result;

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::lab::simulation::Comparison;
use crate::resident::referee_choice::Engine;
use crate::storage::home::Home;

const DAYS: u16 = 30;
/// The game's own engine is hundreds of times slower than the built-in one.
const DAYS_WITH_THE_GAME: u16 = 2;
const MAX_DAYS: u16 = 365;

/// Compara uma família simulada com e sem o Pipo, usando os seus ajustes. Não envia nada
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    /// Quantos dias simular (30; com o motor do próprio jogo, 2)
    #[arg(long = "dias", value_name = "N", value_parser = days)]
    days: Option<u16>,
    /// A mesma semente dá sempre o mesmo resultado (1)
    #[arg(long = "semente", value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// O resultado em JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let (settings, home) = if self.key.words.is_empty() {
            let general = app.config()?.general.clone();
            let home = Home::current(&general.data_dir);
            (general, home)
        } else {
            let target = app.target(&self.key)?;
            let home = target.known()?;
            (target.settings, home)
        };
        let engine = Engine::for_once(&settings, home.as_ref().map(|home| &*home.dir), &app.net)?;
        if !engine.is_builtin() {
            tracing::info!("com o motor do próprio jogo, cada dia simulado leva um bom tempo…");
        }
        let days = self.days.unwrap_or(if engine.is_builtin() { DAYS } else { DAYS_WITH_THE_GAME });
        let comparison = Comparison::run(&settings, &engine, self.seed.unwrap_or(1), days)?;
        if self.json {
            output::json(&serde_json::to_string(&comparison)?);
        } else {
            output::styled(terminal_lines::HEADING, comparison.title());
            output::lines(&comparison.to_string());
        }
        Ok(())
    }
}

fn days(typed: &str) -> Result<u16, String> {
    let days = typed.trim().parse().ok().filter(|days| (1..=MAX_DAYS).contains(days));
    days.ok_or(format!("use um número de dias de 1 a {MAX_DAYS}"))
}

pub(crate) fn seed(typed: &str) -> Result<u64, &'static str> {
    typed.trim().parse().map_err(|_| "use um número inteiro, como 7")
}
