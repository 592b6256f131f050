//! Whether he answers by himself what he understands.

use anyhow::Result;

use super::{Guide, Standing, Topic};
use crate::cli::output;

pub(super) const TOPIC: Topic = Topic { title: "Conversa", standing, ask };

fn standing(guide: &Guide<'_>) -> Result<Standing> {
    Ok(match guide.settings().talks {
        None => Standing::Open("desligada"),
        Some(talks) => Standing::Settled(if talks { "ligada" } else { "desligada" }.to_owned()),
    })
}

fn ask(guide: &Guide<'_>) -> Result<()> {
    output::lines(
        "Ele sabe cumprimentar, tirar dúvidas do jogo e atender pedidos simples, de graça.\n\
         O que ele não entende fica guardado para você ler.",
    );
    let talks = guide.questions.confirm("Quer que ele converse com a família?", true)?;
    guide.set(&[("conversa", talks.into())])
}
