//! `pipo diario`

use anyhow::Result;
use pipo_engine::calendar;

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::policy::plan::Receipt;
use crate::storage::store::ledger::Entry;

/// Mostra o que o Pipo fez e por quê, e cada vez que consultou o modelo
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
    /// Quantos registros mostrar, dos mais recentes
    #[arg(long = "ultimos", value_name = "N", default_value_t = 50)]
    limit: u32,
    /// Inclui o que o modelo viu em cada chamada do último mês
    #[arg(long)]
    briefing: bool,
}

enum Record {
    Call(Entry),
    Act(Receipt),
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let store = app.target(&self.key)?.store()?;
        let calls = store.ledger().latest(self.limit)?.into_iter().map(Record::Call);
        let acts = store.outbox().diary(self.limit)?.into_iter().map(Record::Act);
        let mut records: Vec<_> = calls.chain(acts).collect();
        records.sort_by_key(Record::at_ms);
        if records.is_empty() {
            output::line("O Pipo ainda não fez nada nesta vila.");
        }
        let latest = &records[records.len().saturating_sub(self.limit as usize)..];
        latest.iter().for_each(|record| self.print(record));
        Ok(())
    }

    fn print(&self, record: &Record) {
        let when = calendar::brief(record.at_ms());
        let call = match record {
            Record::Act(act) => {
                return output::line(format!("{when} [{}] {act}", act.origin.label()));
            }
            Record::Call(call) => call,
        };
        let letters: Vec<_> = call.letters.iter().map(|ordem| format!("#{ordem}")).collect();
        let kind = if call.dry { "ensaio" } else { "modelo" };
        output::line(format!("{when} [{kind}] {call}, sobre {}", letters.join(" ")));
        let seen = call.briefing.lines().filter(|_| self.briefing).map(|line| format!("│ {line}"));
        for line in seen.chain(call.verdicts.iter().cloned()) {
            output::styled(terminal_lines::FAINT, format!("    {line}"));
        }
    }
}

impl Record {
    fn at_ms(&self) -> i64 {
        match self {
            Self::Call(call) => call.at_ms,
            Self::Act(act) => act.command.at_ms.unwrap_or_default(),
        }
    }
}
