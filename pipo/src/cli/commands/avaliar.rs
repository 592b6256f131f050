//! `pipo avaliar`

use std::time::Duration;

use anyhow::{Result, bail};
use pipo_inbox::fold;

use crate::cli::app::App;
use crate::cli::output;
use crate::cli::terminal_lines;
use crate::lab::evaluation::{Evaluation, Scenario, Score};
use crate::remote::model::dollars;
use crate::storage::store::ledger::Spending;
use crate::sys::error_message::Misuse;

/// Põe o modelo à prova em cenários de mentira. Custa chamadas, e não envia nada a vila nenhuma
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Só os cenários cujo nome tem um destes trechos, como 01 ou abraco
    #[arg(value_name = "CENARIO")]
    only: Vec<String>,
    /// Só lista os cenários e estima o custo, sem chamar o modelo
    #[arg(long = "seco")]
    dry: bool,
}

impl Args {
    pub(crate) fn run(self, app: &App) -> Result<()> {
        let scenarios = self.scenarios()?;
        let evaluation = Evaluation::configured(&app.config()?.general, &app.net)?;
        app.stop_on_signals()?;
        announce(&evaluation, &scenarios)?;
        if self.dry {
            scenarios
                .iter()
                .for_each(|one| output::line(format!("{:<24} {}", one.name, one.title)));
            return Ok(());
        }
        output::styled(
            terminal_lines::HEADING,
            row(["cenário", "nota", "reparos", "tokens", "custo", "tempo"]),
        );
        let mut scores = Vec::new();
        for scenario in &scenarios {
            let score = evaluation.run(scenario)?;
            output::line(summary(&scenario.name, std::slice::from_ref(&score)));
            if !score.faults.is_empty() {
                output::styled(terminal_lines::ALARM, format!("    {}", score.faults.join("; ")));
                score
                    .verdicts
                    .iter()
                    .for_each(|line| output::styled(terminal_lines::FAINT, format!("    {line}")));
            }
            scores.push(score);
        }
        output::styled(terminal_lines::HEADING, summary("total", &scores));
        Ok(())
    }

    fn scenarios(&self) -> Result<Vec<Scenario>> {
        let mut scenarios = Scenario::built_in()?;
        let picks = |part: &String, scenario: &Scenario| scenario.name.contains(&fold(part));
        if let Some(part) =
            self.only.iter().find(|part| !scenarios.iter().any(|one| picks(part, one)))
        {
            bail!(Misuse(format!(
                "nenhum cenário tem “{part}” no nome; veja-os com `pipo avaliar --seco`"
            )));
        }
        scenarios
            .retain(|one| self.only.is_empty() || self.only.iter().any(|part| picks(part, one)));
        Ok(scenarios)
    }
}

fn announce(evaluation: &Evaluation, scenarios: &[Scenario]) -> Result<()> {
    let (model, usage) = (evaluation.model(), evaluation.estimate(scenarios)?);
    let tokens = usage.input_tokens + usage.output_tokens;
    let cost = match model.price {
        Some(price) => format!("cerca de {}", dollars(price.cost_usd(usage))),
        None => "custo desconhecido (defina modelo.preco)".to_owned(),
    };
    output::line(format!(
        "{} cenário(s) com {}: uns {tokens} tokens, {cost}.",
        scenarios.len(),
        model.name
    ));
    output::styled(
        terminal_lines::FAINT,
        "Com reparos, pode chegar ao triplo. Isso fica fora do orçamento das vilas.",
    );
    Ok(())
}

fn summary(name: &str, scores: &[Score]) -> String {
    let passed = scores.iter().filter(|score| score.faults.is_empty()).count();
    let time: Duration = scores.iter().map(|score| score.time).sum();
    let spent: Spending = scores.iter().map(|score| score.spending).sum();
    row([
        name,
        &format!("{passed}/{}", scores.len()),
        &(spent.calls as usize).saturating_sub(scores.len()).to_string(),
        &(spent.usage.input_tokens + spent.usage.output_tokens).to_string(),
        &spent.cost(),
        &format!("{:.1} s", time.as_secs_f64()).replace('.', ","),
    ])
}

fn row([name, score, repairs, tokens, cost, time]: [&str; 6]) -> String {
    format!("{name:<24} {score:>5} {repairs:>8} {tokens:>8} {cost:>12} {time:>9}")
}
