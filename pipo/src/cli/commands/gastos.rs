//! `pipo gastos`

use anyhow::Result;
use pipo_engine::calendar::{self, DAY_MS};

use crate::cli::app::{App, Key};
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::storage::budget::Budget;
use crate::storage::store::ledger::Entry;
use crate::storage::store::retention::Period;

const DAYS_SHOWN: i64 = 31;

/// Mostra quanto o modelo custou, por dia e por mês, e quanto resta do orçamento
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    key: Key,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let (target, now_ms) = (app.target(&self.key)?, app.clock.now_ms());
        let store = target.store()?;
        let mut calls = store.ledger().since(0)?;
        calls.sort_by_key(|call| call.at_ms);
        let first_day_ms = calendar::midnight_ms(now_ms) - (DAYS_SHOWN - 1) * DAY_MS;
        let recent = &calls[calls.partition_point(|call| call.at_ms < first_day_ms)..];
        table("dia", periods("%d/%m/%Y", recent));
        table("mês", [store.past_months()?, periods("%m/%Y", &calls)].concat());
        output::line(Budget::of(&store, &target.settings, now_ms)?);
        Ok(())
    }
}

fn periods(format: &str, calls: &[Entry]) -> Vec<Period> {
    let name = |call: &Entry| calendar::local(call.at_ms).format(format).to_string();
    calls
        .chunk_by(|a, b| name(a) == name(b))
        .map(|calls| Period::of(name(&calls[0]), calls))
        .collect()
}

fn table(title: &str, periods: Vec<Period>) {
    if periods.is_empty() {
        return;
    }
    output::styled(
        terminal_lines::HEADING,
        row([title, "chamadas", "falhas", "tokens lidos", "escritos", "custo"]),
    );
    for Period { name, spent, failures } in periods {
        output::line(row([
            &name,
            &spent.calls.to_string(),
            &failures.to_string(),
            &spent.usage.input_tokens.to_string(),
            &spent.usage.output_tokens.to_string(),
            &spent.cost(),
        ]));
    }
    output::line("");
}

fn row([period, calls, failures, input, output, cost]: [&str; 6]) -> String {
    format!("{period:<10} {calls:>9} {failures:>7} {input:>13} {output:>9} {cost:>12}")
}
