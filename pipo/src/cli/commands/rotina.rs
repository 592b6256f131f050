//! `pipo rotina`

use anyhow::Result;

use super::app::{App, Dry, Key};
use super::rounds::{each, heading, think};
use super::vigiar::Watching;
use crate::pass::Happening;
use crate::routine::{self, Scope};
use crate::target::Target;
use crate::{output, show};

/// Faz uma passada: cuida da vila e recolhe as cartas. Não gasta nada
#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    key: Key,
    #[command(flatten)]
    dry: Dry,
    /// Só recolhe as cartas, sem enviar nada
    #[arg(long = "caixa")]
    inbox_only: bool,
    #[command(flatten)]
    watching: Watching,
    /// Depois das tarefas, pede a um modelo que responda às cartas. Isto pode custar dinheiro
    #[arg(long = "cerebro", alias = "cérebro", conflicts_with = "inbox_only")]
    with_brain: bool,
}

impl Args {
    pub(super) fn run(self, app: &App) -> Result<()> {
        let targets = app.targets(&self.key)?;
        app.stop_on_signals()?;
        if self.watching.is_on {
            return self.watching.run(
                app,
                &targets,
                self.scope(),
                self.dry.mode(),
                self.with_brain,
            );
        }
        each(&targets, |target| self.pass(target))
    }

    fn scope(&self) -> Scope {
        if self.inbox_only { Scope::Inbox } else { Scope::Body }
    }

    fn pass(&self, target: &Target) -> Result<()> {
        let mut village = target.open(self.dry.mode())?;
        heading(&village);
        let scope = self.scope();
        let mut done = 0;
        let mut tell = |happening: Happening<'_>| {
            done += usize::from(matches!(happening, Happening::Receipt(_)));
            show::print(happening);
        };
        if self.with_brain {
            routine::run_around(&mut village, &mut tell, think)?;
        } else {
            routine::run(&mut village, scope, &mut tell)?;
        }
        let idle = if done == 0 && scope == Scope::Body && !self.with_brain {
            "Nada a fazer agora. "
        } else {
            ""
        };
        output::line(match village.store.letters().pending()?.len() {
            0 => format!("{idle}Nenhuma carta na caixa."),
            1 => format!("{idle}1 carta espera resposta: pipo caixa"),
            n => format!("{idle}{n} cartas esperam resposta: pipo caixa"),
        });
        Ok(())
    }
}
