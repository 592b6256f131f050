//! What a free answer's row says of the conversation, so that any machine can go on with it.

use pipo_engine::PlayerId;
use serde::{Deserialize, Serialize};

use crate::policy::agreement::Term;

/// The log keeps it for ever, so its fields never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Exchange {
    #[serde(rename = "com")]
    pub with: PlayerId,
    #[serde(rename = "assunto")]
    pub intent: String,
    /// Which text of a list he took.
    #[serde(rename = "vez")]
    pub turn: usize,
    #[serde(rename = "pendente", skip_serializing_if = "std::ops::Not::not")]
    pub leaves_pending: bool,
    /// The name of what was spoken of, for a follow-up that does not say it again.
    #[serde(rename = "sobre", skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(rename = "espera", skip_serializing_if = "Option::is_none")]
    pub awaits: Option<Awaited>,
}

/// What he asked her for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Awaited {
    #[serde(rename = "palpite")]
    Guess,
    #[serde(rename = "desfecho")]
    Punchline,
    #[serde(rename = "detalhe")]
    Detail,
    #[serde(rename = "combinar")]
    YesToAgree(Vec<Term>),
    #[serde(rename = "desfazer")]
    YesToRepeal(Vec<Term>),
}
