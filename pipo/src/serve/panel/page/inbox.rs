//! The letters that wait, and the box to answer them as Pipo.

use std::cmp::Reverse;

use maud::{Markup, html};
use pipo_inbox::{Audience, Kind, Letter};

use super::parts::{board, quoted, scrolling, when};
use super::visit::Choice;
use crate::policy::scene::Scene;
use crate::serve::panel::acts::{TO_LETTER, TO_PERSON, TO_WALL};

const LETTERS_SHOWN: usize = 50;

pub(super) fn inbox(scene: &Scene<'_>, pending: &[Letter], choice: Choice) -> Markup {
    let mut letters: Vec<_> = pending.iter().collect();
    letters.sort_by_key(|letter| Reverse((letter.urgent, letter.ordem)));
    letters.truncate(LETTERS_SHOWN);
    let list = html! {
        ul.stack { @for letter in &letters { (envelope(letter, choice)) } }
        @if pending.len() > letters.len() {
            p.faint { "E mais " (pending.len() - letters.len()) ", em " code { "pipo caixa" } "." }
        }
    };
    let content = html! {
        @if letters.is_empty() {
            p.faint { "Nenhuma carta espera resposta." }
        } @else {
            (scrolling("Cartas pendentes", &list))
        }
        (composer(scene, &letters, choice))
    };
    board("caixa", "carta", "Caixa de cartas", &content)
}

/// Who wrote, where and when, and then what.
pub(super) fn contents(letter: &Letter) -> Markup {
    html! {
        .row {
            b { @if letter.urgent { span role="img" aria-label="urgente" { "🔥 " } } (quoted(&letter.name)) }
            small { (place(letter)) }
            (when(letter.at_ms))
        }
        p {
            @if let Kind::Reaction(felt) = &letter.kind {
                (quoted(&felt.icon)) " "
                @if !felt.about.is_empty() { "(" (quoted(&felt.about)) ") " }
            }
            (quoted(&letter.text))
        }
    }
}

fn place(letter: &Letter) -> &'static str {
    match letter.kind {
        Kind::Direct => "em particular",
        Kind::Mention | Kind::Wall => "no mural",
        Kind::Reaction(_) => "reagiu",
        Kind::Arrival => "chegou à vila",
    }
}

fn envelope(letter: &Letter, choice: Choice) -> Markup {
    let (ordem, name) = (letter.ordem, &letter.name);
    html! {
        li.letter.stack.urgent[letter.urgent] id={ "carta-" (ordem) } {
            (contents(letter))
            form.row method="post" action=(choice.link("/dispensar")) {
                button type="button" data-answers={ (TO_LETTER) (ordem) }
                    aria-label={ "Responder à carta " (ordem) ", de " (name) } { "Responder" }
                button name="carta" value=(ordem)
                    aria-label={ "Dispensar a carta " (ordem) ", de " (name) } { "Dispensar" }
                small { "carta " (ordem) }
                output {}
            }
        }
    }
}

/// There is one for all the letters, so that a letter that leaves takes no draft with it.
fn composer(scene: &Scene<'_>, letters: &[&Letter], choice: Choice) -> Markup {
    html! {
        form #falar .stack method="post" action=(choice.link("/falar")) {
            label {
                "Falar como o Pipo"
                select #leitor name="para" {
                    option value=(TO_WALL) { "No mural, para todos" }
                    @for letter in letters {
                        option value={ (TO_LETTER) (letter.ordem) } {
                            "Responder à carta " (letter.ordem) ", de " (letter.name)
                            @if letter.audience() == Audience::Wall { ", no mural" } @else { ", em particular" }
                        }
                    }
                    @for player in scene.view().others() {
                        option value={ (TO_PERSON) (player.id.as_str()) } { "Só para " (player.name) }
                    }
                }
            }
            .row {
                label { "Recado do Pipo" input #fala name="texto" autocomplete="off" required; }
                button.main { "Enviar" }
            }
            output {}
        }
    }
}
