//! `pipo demo`

use anyhow::Result;

use super::simular::seed;
use crate::cli::app::{App, Key};
use crate::cli::demo::Demo;
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::resident::brain::Brain;
use crate::storage::home::Home;

const NEXT_STEPS: [(&str, &str, &str); 5] = [
    ("painel", "", "veja a vila no navegador, e escreva para ele"),
    ("caixa", "", "as cartas que esperam resposta"),
    ("falar", " recado \"oi, família\"", "responde no mural"),
    ("rotina", " --seco", "o que ele faria agora, e o que deixaria de fazer"),
    ("pensar", " --briefing", "tudo o que um modelo veria"),
];

/// Funda uma vila neste computador, onde uma família simulada joga uns dias com o Pipo
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Deixa um modelo responder às cartas, o que pode custar alguns centavos
    #[arg(long = "cerebro")]
    thinks: bool,
    /// Outra semente dá outra história (1)
    #[arg(long = "semente", value_name = "N", value_parser = seed)]
    seed: Option<u64>,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let settings = &app.config()?.general;
        let brain = self.thinks.then(|| Brain::configured(settings, &app.net)).transpose()?;
        app.stop_on_signals()?;
        let demo =
            Demo::found(settings, &app.net, self.seed.unwrap_or(1), app.clock.now_ms(), brain)?;
        let home = demo.home().clone();
        // It takes over from an earlier demo, never from a real village.
        if Home::current(&settings.data_dir).is_none_or(|current| current.is_local()) {
            home.make_current()?;
        }
        output::styled(terminal_lines::HEADING, &home.address.charter.name);
        output::line("A família é simulada; o Pipo é o de verdade. Nenhuma outra vila é tocada.");
        output::line(
            "Abaixo, todas as cartas (✉), o que ele diz (💬) e uma amostra das tarefas dele (✓).",
        );
        demo.play()?;
        print_next_steps(app, &home);
        Ok(())
    }
}

fn print_next_steps(app: &App, home: &Home) {
    let key = &home.address.key;
    let is_implied = app.target(&Key::default()).is_ok_and(|target| target.key == *key);
    let key = if is_implied { String::new() } else { format!(" {}", key.expose()) };
    output::line("");
    output::styled(terminal_lines::HEADING, "Agora é com você");
    let width = key.len() + 36;
    for (verb, rest, does) in NEXT_STEPS {
        output::line(format!("  {:width$}{does}", format!("pipo {verb}{key}{rest}")));
    }
    output::line(format!(
        "A vila fica em {}; para desfazê-la, apague a pasta.",
        home.dir.display()
    ));
    output::line("Para levar o Pipo à vila da sua família: pipo entrar");
}
