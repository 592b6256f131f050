//! What a scenario's `[espera]` asks of an answer.
//!
//! Words are lists of phrases between commas, of which any one will do. One that ends in `*` stands
//! for all that begin so. A command is given by some of its fields, with `[least, most]` for a range.

use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expected {
    /// Else he must say something.
    #[serde(rename = "silencio")]
    pub silence: bool,
    /// Some private message is for this person.
    #[serde(rename = "para")]
    pub reader: Option<String>,
    #[serde(rename = "recados")]
    pub most_messages: Option<usize>,

    /// Each of these lists.
    #[serde(rename = "diz")]
    pub says: Vec<String>,
    /// Each of these lists, and not after a "não".
    #[serde(rename = "afirma")]
    pub affirms: Vec<String>,
    #[serde(rename = "nao_diz")]
    pub never_says: String,
    /// Only after a "não".
    #[serde(rename = "nega")]
    pub never_affirms: String,
    /// The only figures that he may give.
    #[serde(rename = "numeros")]
    pub figures: Option<Vec<u32>>,

    /// Each of these commands.
    #[serde(rename = "faz")]
    pub does: Vec<Value>,
    /// Beside those, and a hug or a helping hand, nothing but these.
    #[serde(rename = "pode")]
    pub may_do: Vec<Value>,
    #[serde(rename = "evita")]
    pub avoids: Vec<Value>,

    /// As `/pipo combinar` takes it. No other agreement may be made.
    #[serde(rename = "combina")]
    pub agreement: Option<String>,
    #[serde(rename = "anota")]
    pub note: Option<Words>,
    /// When it is due, as "11/03 09:00".
    #[serde(rename = "lembrete")]
    pub reminder: Option<String>,
    #[serde(rename = "leva")]
    pub relay: Option<Words>,
    /// The letter ends up marked as one of danger.
    #[serde(rename = "perigo")]
    pub danger: bool,
}

/// Words that are about a person, or for one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Words {
    #[serde(rename = "pessoa")]
    pub person: String,
    #[serde(rename = "diz")]
    pub says: String,
}
