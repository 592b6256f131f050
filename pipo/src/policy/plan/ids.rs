//! The ids of Pipo's commands. The log keeps only the first command of each id.

use pipo_engine::{Ordem, PlayerId};

/// How the commands of one plan are named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlanIds {
    /// Any machine that answers this letter derives the same ids, so only one answer is stored.
    Answer { letter: Ordem, attempt: u32 },
    /// Saved before sending, and reused on every retry.
    Random(u64),
    /// Any machine derives the same name for this occasion, so it is sent once. It has no `:`.
    Once(String),
    /// Two machines that move him in at once make one player.
    Arrival,
}

impl PlanIds {
    pub(crate) fn slot(&self, me: &PlayerId, slot: usize) -> String {
        match self {
            Self::Answer { letter, attempt } => format!("{me}:r:{letter}:{attempt}:{slot}"),
            Self::Random(random) => format!("{me}:p:{random:016x}:{slot}"),
            Self::Once(occasion) => format!("{me}:p:{occasion}:{slot}"),
            Self::Arrival => format!("entrar:pipo:{slot}"),
        }
    }
}

/// What an id in the log tells about a command of Pipo's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CommandId {
    Answer {
        letter: Ordem,
        attempt: u32,
    },
    Own,
    /// Sent in his name by another program, such as the game's own scripts.
    Foreign,
}

impl CommandId {
    pub(crate) fn read(me: &PlayerId, id: &str) -> Self {
        let parts: Vec<_> = id.strip_prefix(me.as_str()).unwrap_or_default().split(':').collect();
        match parts[..] {
            ["", "r", letter, attempt, _] => match (letter.parse(), attempt.parse()) {
                (Ok(letter), Ok(attempt)) => Self::Answer { letter, attempt },
                _ => Self::Foreign,
            },
            ["", "p", _, _] => Self::Own,
            _ => Self::Foreign,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_says_what_made_it() {
        let me = PlayerId::from("pipo-a1b2");
        let answer = PlanIds::Answer { letter: 71, attempt: 0 }.slot(&me, 1);
        assert_eq!(answer, "pipo-a1b2:r:71:0:1");
        assert_eq!(CommandId::read(&me, &answer), CommandId::Answer { letter: 71, attempt: 0 });
        assert_eq!(CommandId::read(&me, &PlanIds::Random(7).slot(&me, 0)), CommandId::Own);
        assert_eq!(CommandId::read(&me, "pipo-a1b2:m82umiiz:ui9wy"), CommandId::Foreign);
    }
}
