//! A request for a reminder or a relay that [`crate::policy::errand`] could not read.

use pipo_prompts::say;

use super::{Reply, Turn};

pub(super) fn teach_reminders(turn: &Turn<'_>) -> Option<Reply> {
    teach(turn, "lembr*|avis*|alarme|toque", "lembretes.como_pedir")
}

pub(super) fn teach_relays(turn: &Turn<'_>) -> Option<Reply> {
    teach(turn, "recado*|avis*|fala|fale|diz|diga|conta|pede|pergunta", "recados.como_pedir")
}

fn teach(turn: &Turn<'_>, signs: &str, key: &str) -> Option<Reply> {
    turn.reading.has(signs).then(|| Reply::saying(say!(turn, key)).pending().in_private())
}
