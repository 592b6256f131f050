//! `pipo servico`

use std::path::Path;

use anyhow::{Context, Result};

use crate::cli::talking::Talking;
use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::cli::service::{Job, Scheduler};
use crate::resident::named_village::NamedVillage;

/// Escreve o serviço que deixa o Pipo sempre ligado nesta máquina, e diz como instalá-lo
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// systemd, launchd, windows ou cron; sem nada, o deste sistema
    #[arg(value_name = "TIPO", ignore_case = true)]
    scheduler: Option<Scheduler>,
    /// O Pipo também responde às cartas, com o modelo, que pode custar dinheiro
    #[arg(long = "cerebro", alias = "cérebro")]
    brain: bool,
#[command(flatten)]
talking: Talking,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let data_dir = &app.config()?.general.data_dir;
        let mut arguments = vec!["rotina".to_owned()];
        arguments.extend(self.brain.then(|| "--cerebro".to_owned()));
        arguments.extend(self.talking.is_asked_for.then(|| "--conversar".to_owned()));
arguments.extend(["--dados".to_owned(), as_text(data_dir)?]);
        if let Some(game) = app.flags.game.as_deref().or(app.env.get("PIPO_JOGO").map(Path::new)) {
            let site = app.config()?.general.site.as_ref().map(ToString::to_string);
            arguments.extend(["--jogo".to_owned(), site.map_or_else(|| as_text(game), Ok)?]);
        }
        let (program, log) = (std::env::current_exe()?, data_dir.join("servico.log"));
        let job = Job { program: as_text(&program)?, arguments, log: as_text(&log)? };
        let scheduler = self.scheduler.unwrap_or(Scheduler::NATIVE);
        output::verbatim(scheduler.render(job));
        if let Some(gap) = self.gap(app) {
            tracing::warn!("o serviço não vê as variáveis deste terminal, e {gap}");
        }
        tracing::info!("Para instalar, {}", scheduler.how_to_install());
        Ok(())
    }

    /// What the service would lack, since no key is written into it.
    fn gap(&self, app: &App) -> Option<&'static str> {
        let theirs = app.unattended_targets().unwrap_or_default();
        let is_served =
            |ours: &NamedVillage| theirs.iter().any(|it| it.key == ours.key && it.server().is_ok());
        if !app.targets(&Key::default()).is_ok_and(|ours| ours.iter().all(is_served)) {
            return Some("não acharia a vila; antes de instalá-lo, rode `pipo entrar`");
        }
        let lacks_a_model = |NamedVillage { settings, net, .. }: &NamedVillage| {
            settings.model.connect(settings.provider.as_deref(), &|_| None, net).is_err()
        };
        (self.brain && theirs.iter().any(lacks_a_model))
            .then_some("ficaria sem modelo; ponha `provedor` e `modelo.chave` no pipo.toml")
    }
}

fn as_text(path: &Path) -> Result<String> {
    let path = std::path::absolute(path)?;
    let text = path.to_str().filter(|text| !text.contains(char::is_control));
    text.map(str::to_owned).with_context(|| {
        format!(
            "{} tem um caractere que não cabe num serviço; mude o nome da pasta",
            path.display()
        )
    })
}
