//! What the operator is told on her phone.
//!
//! It passes through other people's servers, so no alert has room for a name, a word of a letter or
//! a key.

use pipo_engine::Ordem;
use pipo_inbox::Danger;
use pipo_prompts::{Sentences, say};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alert {
    Danger { kind: Danger, letter: Ordem, is_report: bool },
    Report { letter: Ordem },
    Began(Stoppage),
    Ended(Stoppage),
}

/// What keeps him, or his brain, from working until someone acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stoppage {
    ChangedRules,
    PausedProject,
    WrongClock,
    SpentBudget,
    DeadKey,
    /// Any other failure, once it has lasted.
    Failing,
}

impl Alert {
    pub(crate) fn told(self, sentences: &Sentences) -> String {
        match self {
            Self::Danger { kind, letter, is_report: true } => {
                say!(sentences, "alertas.denuncia_de_perigo", tipo = kind.label(), carta = letter)
            }
            Self::Danger { kind, letter, .. } => {
                say!(sentences, "alertas.perigo", tipo = kind.label(), carta = letter)
            }
            Self::Report { letter } => say!(sentences, "alertas.denuncia", carta = letter),
            Self::Began(stoppage) => say!(sentences, &format!("alertas.{}", stoppage.key())),
            Self::Ended(stoppage) => say!(sentences, &format!("alertas.{}_passou", stoppage.key())),
        }
    }

    /// Whether it should ring through a phone's silence.
    pub(crate) fn is_urgent(self) -> bool {
        matches!(self, Self::Danger { .. } | Self::Report { .. })
    }
}

impl Stoppage {
    fn key(self) -> &'static str {
        match self {
            Self::ChangedRules => "regras",
            Self::PausedProject => "projeto",
            Self::WrongClock => "relogio",
            Self::SpentBudget => "orcamento",
            Self::DeadKey => "chave",
            Self::Failing => "falha",
        }
    }
}
