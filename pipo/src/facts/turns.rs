//! Where each conversation stands, which any machine reads alike from the log.
//!
//! Two machines may mean to answer different letters of a conversation: one has given up on a
//! letter, or has not seen the newest. Both name their answer after the letter at which the turn
//! began, so the server keeps only one.

use std::collections::BTreeMap;

use pipo_engine::{Action, Command, Ordem, PlayerId};
use serde::{Deserialize, Serialize};

/// Of a longer turn, the first letter and the latest.
const LETTERS_KEPT: usize = 32;

/// The letters since his last answer, oldest first, each with its next attempt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turns {
    wall: Vec<(Ordem, u32)>,
    private: BTreeMap<PlayerId, Vec<(Ordem, u32)>>,
}

/// What a row's meaning says of whether its letters still wait.
#[derive(Deserialize)]
struct Sense {
    tipo: String,
    #[serde(default)]
    pendente: bool,
}

impl Turns {
    /// The first letter of the turn and its next attempt, in private with `writer` or on the wall.
    pub(crate) fn began_at(&self, writer: Option<&PlayerId>) -> Option<(Ordem, u32)> {
        writer.map_or(Some(&self.wall), |writer| self.private.get(writer))?.first().copied()
    }

    /// Takes in a relative's row, whatever the rules say of it.
    pub(super) fn hear(&mut self, me: &PlayerId, ordem: Ordem, command: &Command) {
        let turn = match (&command.action, &command.by) {
            (Ok(Action::Say { to: None, .. } | Action::Feel { .. } | Action::Join { .. }), _) => {
                &mut self.wall
            }
            (Ok(Action::Say { to: Some(to), .. }), Some(by)) if to == me => {
                self.private.entry(by.clone()).or_default()
            }
            _ => return,
        };
        if turn.len() >= LETTERS_KEPT {
            turn.remove(1);
        }
        turn.push((ordem, 0));
    }

    /// Takes in one of his own rows. An answer that is named after a turn ends it, and a notice
    /// only uses up an attempt.
    pub(super) fn answer(&mut self, command: &Command) {
        let Some((named, attempt)) = name_of(&command.id) else { return };
        let is_notice =
            command.field("sentido").is_some_and(|it: Sense| it.pendente || it.tipo == "aviso");
        let last = command.answers.iter().copied().fold(named, Ordem::max);
        for turn in self.private.values_mut().chain([&mut self.wall]) {
            if is_notice {
                let spent = turn.iter_mut().filter(|(letter, _)| *letter == named);
                spent.for_each(|(_, next)| *next = attempt.saturating_add(1).max(*next));
            } else if turn.first().is_some_and(|(first, _)| *first == named) {
                turn.retain(|(letter, _)| *letter > last);
            } else {
                turn.retain(|(letter, _)| *letter != named && !command.answers.contains(letter));
            }
        }
    }
}

/// The letter and the attempt in an answer's id.
fn name_of(id: &str) -> Option<(Ordem, u32)> {
    let mut parts = id.split_once(":r:")?.1.split(':');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LETTER: &str = r#""por":"bia""#;

    /// The rows are numbered from 1.
    #[track_caller]
    fn check(rows: &[&str], expected: Option<(Ordem, u32)>) {
        let mut turns = Turns::default();
        for (fields, ordem) in rows.iter().zip(1..) {
            let row = Command::parse(format!(r#"{{"tipo":"RECADO","texto":"oi",{fields}}}"#));
            if *fields == LETTER {
                turns.hear(&"pipo".into(), ordem, &row)
            } else {
                turns.answer(&row)
            }
        }
        assert_eq!((turns.began_at(None), turns.began_at(Some(&"bia".into()))), (expected, None));
    }

    #[test]
    fn a_turn_begins_at_its_first_letter_however_many_follow() {
        check(&[LETTER; 100], Some((1, 0)));
    }

    #[test]
    fn an_answer_ends_the_turn_even_if_it_skips_a_letter() {
        let answer = r#""id":"pipo:r:1:0:0","responde":[2]"#;
        check(&[LETTER, LETTER, answer], None);
        check(&[LETTER, LETTER, LETTER, answer], Some((3, 0)));
    }

    #[test]
    fn the_reply_to_a_command_takes_only_its_own_letter_out() {
        check(&[LETTER, LETTER, r#""id":"pipo:r:2:0:0","responde":[2]"#], Some((1, 0)));
    }

    #[test]
    fn a_notice_leaves_the_turn_open_for_another_attempt() {
        for sense in [r#"{"tipo":"aviso"}"#, r#"{"tipo":"conversa","pendente":true}"#] {
            let notice = format!(r#""id":"pipo:r:1:0:0","responde":[1],"sentido":{sense}"#);
            check(&[LETTER, &notice], Some((1, 1)));
        }
    }
}
