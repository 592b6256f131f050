//! What the brain has cost, and each call with all that the model was told.

use anyhow::Result;
use maud::{Markup, html};

use super::parts::{board, quoted, scrolling, when};
use crate::remote::model::dollars;
use crate::resident::village::Village;
use crate::storage::budget::Budget;
use crate::storage::store::ledger::Entry;

const CALLS_SHOWN: u32 = 12;

pub(super) fn spending(village: &Village) -> Result<Markup> {
    let Budget { today, month, calls_per_day, usd_per_month } =
        Budget::of(&village.store, &village.settings, village.clock.now_ms())?;
    let calls = village.store.ledger().latest(CALLS_SHOWN)?;
    let list = html! { ol.entries { @for entry in calls.iter().rev() { (call(entry)) } } };
    let content = html! {
        ul.gauges {
            li {
                b { "Hoje: " } (today.calls) " de " (calls_per_day) " chamadas"
                progress value=(today.calls) max=(calls_per_day) aria-label="chamadas de hoje" {}
            }
            li {
                b { "No mês: " } (dollars(month.usd)) " de " (dollars(usd_per_month))
                progress value=(month.usd) max=(usd_per_month) aria-label="gasto do mês" {}
                @if month.unpriced > 0 { small { "Fora " (month.unpriced) " sem preço conhecido." } }
            }
        }
        @if calls.is_empty() {
            p.faint { "Nenhum modelo foi chamado. Cuidar da roça não custa nada." }
        } @else {
            (scrolling("Últimas chamadas ao modelo", &list))
        }
    };
    Ok(board("contas", "moeda", "Gastos do cérebro", &content))
}

fn call(entry: &Entry) -> Markup {
    let letters: Vec<_> = entry.letters.iter().map(|ordem| ordem.to_string()).collect();
    html! {
        li id={ "chamada-" (entry.at_ms) "-" (entry.repair) } {
            .row {
                b { @if letters.len() == 1 { "Carta " } @else { "Cartas " } (letters.join(", ")) }
                @if entry.dry { span.tag { "ensaio" } }
                (when(entry.at_ms))
            }
            p.faint { (entry) }
            @for verdict in &entry.verdicts { p { (quoted(verdict)) } }
            @if !entry.briefing.is_empty() {
                details { summary { "O que o modelo viu" } pre { (entry.briefing) } }
            }
        }
    }
}
