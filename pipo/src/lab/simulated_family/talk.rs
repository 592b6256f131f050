//! What the simulated family writes, from the lines in `lines.txt`.

use std::collections::VecDeque;

use pipo_engine::{Action, World};

use crate::facts::history;

const LINES: &str = include_str!("lines.txt");
/// Of a hundred sittings, those in which someone writes or reacts.
const CHATTY: u8 = 30;

#[derive(Clone, Copy, Debug)]
pub(super) enum Line {
    Wall(&'static str),
    ToPipo(&'static str),
    Feeling { emotion: &'static str, about: &'static str, text: &'static str },
}

/// One sitting's lines. As in a browser, a feeling with text follows a bare tap of that feeling.
pub(super) fn draw(dice: &mut fastrand::Rng) -> VecDeque<Line> {
    let is_chatty = dice.u8(..100) < CHATTY;
    match dice.choice(lines().flatten().collect::<Vec<_>>()).filter(|_| is_chatty) {
        Some(line @ Line::Feeling { emotion, about, text }) if !text.is_empty() => {
            [Line::Feeling { emotion, about, text: "" }, line].into()
        }
        line => line.into_iter().collect(),
    }
}

impl Line {
    /// `None` for a line to Pipo in a village that he does not live in.
    pub(super) fn action(self, world: &World) -> Option<Action> {
        Some(match self {
            Self::Wall(text) => Action::Say { text: text.into(), to: None },
            Self::ToPipo(text) => {
                let pipo = world.player_named(history::NAME)?;
                Action::Say { text: text.into(), to: Some(pipo.id.clone()) }
            }
            Self::Feeling { emotion, about, text } => {
                Action::Feel { emotion: emotion.into(), about: about.into(), text: text.into() }
            }
        })
    }
}

fn lines() -> impl Iterator<Item = Option<Line>> {
    LINES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| match *line
        .split('|')
        .map(str::trim)
        .collect::<Vec<_>>()
    {
        ["mural", text] => Some(Line::Wall(text)),
        ["pipo", text] => Some(Line::ToPipo(text)),
        [emotion, about, text] => Some(Line::Feeling { emotion, about, text }),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use pipo_engine::Tables;

    use super::*;

    #[test]
    fn every_line_can_be_read_and_sent() {
        for line in lines() {
            match line.unwrap() {
                Line::Wall(text) | Line::ToPipo(text) => {
                    assert!(text.encode_utf16().count() <= 140)
                }
                Line::Feeling { emotion, .. } => {
                    assert!(Tables::builtin().emotions.contains_key(emotion))
                }
            }
        }
    }
}
