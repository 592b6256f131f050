//! What Pipo did, why, and what the game made of it.

use anyhow::Result;
use maud::{Markup, html};

use super::parts::{board, capitalised, quoted, scrolling, when};
use crate::policy::plan::{Fate, Receipt};
use crate::resident::village::Village;

const ACTS_SHOWN: u32 = 60;

pub(super) fn diary(village: &Village) -> Result<Markup> {
    let outbox = village.store.outbox();
    let (waiting, done) = (outbox.waiting()?, outbox.diary(ACTS_SHOWN)?);
    let acts = html! {
        ol.entries {
            @for queued in waiting.iter().rev() {
                li { span.tag.low { "na fila" } " " (quoted(&capitalised(&queued.what))) }
            }
            @for receipt in done.iter().rev() { (act(receipt)) }
        }
    };
    let content = html! {
        @if waiting.is_empty() && done.is_empty() {
            p.faint { "Ele ainda não fez nada a partir desta máquina." }
        } @else {
            (scrolling("Últimos atos", &acts))
        }
    };
    Ok(board("diario", "livro", "Diário do Pipo", &content))
}

fn act(receipt: &Receipt) -> Markup {
    let (tone, verdict, why) = match &receipt.fate {
        Fate::Landed(_) => ("good", "aceito", None),
        Fate::Refused { why, .. } => ("bad", "recusado", Some(why)),
        Fate::Unsent(why) => ("low", "não enviado", Some(why)),
    };
    html! {
        li {
            p { span class={ "tag " (tone) } { (verdict) } " " (quoted(&capitalised(&receipt.what))) }
            @if let Some(why) = why { p { (quoted(&capitalised(why))) } }
            .row {
                small {
                    (receipt.origin.label())
                    @if !receipt.reason.is_empty() { ": " (quoted(&receipt.reason)) }
                }
                @if let Some(at_ms) = receipt.command.at_ms { (when(at_ms)) }
            }
        }
    }
}
