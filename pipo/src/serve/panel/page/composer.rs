//! The box to speak as Pipo, and what was written in it and has not gone out.

use anyhow::Result;
use maud::{Markup, html};
use pipo_engine::{Action, Command, message_limit};
use pipo_inbox::{Audience, Letter};

use super::parts::{quoted, sentence, text_box};
use super::visit::Choice;
use crate::policy::plan::{Fate, Receipt};
use crate::policy::scene::Scene;
use crate::resident::reply::{self, Reader};
use crate::resident::village::Village;
use crate::serve::panel::acts::address;
use crate::storage::store::outbox::{Queued, Withdrawal};

/// There is one for all the letters, so that a letter that leaves takes no draft with it.
pub(super) fn composer(
    village: &Village,
    scene: &Scene<'_>,
    letters: &[&Letter],
    choice: Choice,
) -> Result<Markup> {
    let limit_units = message_limit(&*village.state().referee, &scene.me.id)?;
    let readers = letters.iter().map(|letter| (Reader::Letter(letter.ordem), label(letter)));
    let people = scene.view().others();
    let people = people.map(|it| (Reader::Person(it.id.clone()), format!("Só para {}", it.name)));
    Ok(html! {
        ul #fila .stack aria-live="polite" {
            @for queued in village.store.outbox().operators_messages()? { (waiting(scene, &queued, choice)) }
            @if let Some(receipt) = reply::latest(&village.store)? { (lapsed(scene, &receipt)) }
        }
        form #falar .stack method="post" action=(choice.link("/falar")) {
            label {
                "Falar como o Pipo"
                select #leitor name="para" {
                    option value=(address(&Reader::Wall)) { (ON_THE_WALL) }
                    @for (reader, label) in readers.chain(people) { option value=(address(&reader)) { (label) } }
                }
            }
            (text_box("fala", "Recado do Pipo", limit_units, "Enviar"))
            output.outcome {}
        }
    })
}

const ON_THE_WALL: &str = "No mural, para todos";

/// Who will read the answer comes first, since a phone cuts off the end.
fn label(letter: &Letter) -> String {
    let place = if letter.audience() == Audience::Wall { "no mural" } else { "em particular" };
    format!("Carta {}, {place}: {}", letter.ordem, letter.name)
}

fn waiting(scene: &Scene<'_>, queued: &Queued, choice: Choice) -> Markup {
    let Some(words) = Words::of(scene, &queued.command) else { return html! {} };
    html! {
        li.letter.stack.unsent id={ "fila-" (queued.id) } {
            p { span.tag.low { "na fila" } " " (words.told()) }
            small { "O Pipo segue tentando enviar. Um novo recado para o mesmo destino vai no lugar deste." }
            form.row method="post" action=(choice.link("/cancelar")) {
                (words.rewrite("Corrigir"))
                button name="recado" value=(queued.id) { "Cancelar" }
            }
        }
    }
}

/// A message that the operator last saw waiting must not just vanish.
fn lapsed(scene: &Scene<'_>, receipt: &Receipt) -> Markup {
    html! {
        @if let (Fate::Unsent(why), Some(words)) = (&receipt.fate, Words::of(scene, &receipt.command)) {
            @if Withdrawal::labelled(why).is_none() {
                li #perdido .letter.stack.unsent {
                    p { span.tag.bad { "não enviado" } " " (words.told()) }
                    .row { small { (sentence(why)) } (words.rewrite("Escrever de novo")) }
                }
            }
        }
    }
}

struct Words<'a> {
    text: &'a str,
    reader: Reader,
    label: String,
}

impl<'a> Words<'a> {
    fn of(scene: &Scene<'_>, command: &'a Command) -> Option<Self> {
        let Ok(Action::Say { text, to }) = &command.action else { return None };
        let private = to.as_ref().map(|to| format!("Só para {}", scene.world.name_of(to)));
        let label = private.unwrap_or_else(|| ON_THE_WALL.to_owned());
        let (reader, label) = match command.answers.last() {
            Some(letter) => (Reader::Letter(*letter), format!("{label} (carta {letter})")),
            None => (to.clone().map_or(Reader::Wall, Reader::Person), label),
        };
        Some(Self { text, reader, label })
    }

    fn told(&self) -> Markup {
        html! { (quoted(&self.label)) ": “" (quoted(self.text)) "”" }
    }

    fn rewrite(&self, verb: &str) -> Markup {
        html! {
            button type="button" data-answers=(address(&self.reader)) data-label=(self.label)
                data-text=(self.text) { (verb) }
        }
    }
}
