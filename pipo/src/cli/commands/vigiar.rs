//! `--vigiar`, which `pipo rotina` and `pipo pensar` share.

use std::sync::Arc;

use anyhow::Result;
use pipo_engine::calendar;

use super::app::App;
use super::listening::Listening;
use crate::panel::Panel;
use crate::routine::Scope;
use crate::settings::{Agenda, Interval, Schedule};
use crate::target::Target;
use crate::village::Mode;
use crate::watch::{Duty, Tell, Watch};
use crate::{brain, output, show};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(mut_group("Listening", |flags| flags.requires("with_panel")))]
pub(super) struct Watching {
    /// Continua rodando: ouve a família na hora e repete a passada, até o Ctrl+C
    #[arg(long = "vigiar")]
    pub(super) is_on: bool,
    /// Com --vigiar, o descanso entre passadas, como 30s, 5m ou 1h (padrão: a cada 5 minutos)
    #[arg(long = "intervalo", value_name = "TEMPO", requires = "is_on")]
    interval: Option<Interval>,
    /// Com --vigiar, as horas das passadas em cron, no horário de Brasília: "*/10 7-22 * * *"
    #[arg(long, value_name = "CRON", requires = "is_on", conflicts_with = "interval")]
    agenda: Option<Agenda>,
    /// Com --vigiar, serve também o painel, para ver a vila no navegador
    #[arg(long = "painel", requires = "is_on", conflicts_with = "seco")]
    with_panel: bool,
    #[command(flatten)]
    listening: Listening,
}

impl Watching {
    pub(super) fn run(
        &self,
        app: &App,
        targets: &[Target],
        scope: Scope,
        mode: Mode,
        with_brain: bool,
    ) -> Result<()> {
        let duty = Duty { scope, thinks: with_brain };
        let villages: Vec<_> = targets.iter().map(|target| (target.clone(), duty)).collect();
        let panel = self.with_panel.then(|| self.listening.open(app, &villages)).transpose()?;
        let schedule = Schedule::of(self.interval, self.agenda.clone());
        Watch { mode, schedule, ..watch(app, panel.as_ref()) }.run(&app.net, &villages)
    }
}

/// A live watch, on each village's own schedule.
pub(super) fn watch(app: &App, panel: Option<&Panel>) -> Watch {
    let (think, tell, pulse) = (Arc::new(brain::think), printer(app), panel.map(Panel::pulse));
    Watch { mode: Mode::Live, schedule: None, think, tell, pulse }
}

/// `10/03 14:02:11 [Vila do Ipê] ✓ …`
fn printer(app: &App) -> Tell {
    let clock = app.clock.clone();
    Arc::new(move |village, happening| {
        let (style, line) = show::happening(happening);
        let when = calendar::local(clock.now_ms()).format("%d/%m %H:%M:%S");
        let village = village.map(|name| format!("[{name}] ")).unwrap_or_default();
        output::styled(style, format!("{when} {village}{line}"));
    })
}
