//! Keys that must not be printed by accident.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An API key. It has no `Display`, and its `Debug` hides it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Secret(String);

impl Secret {
    /// The key itself, for the request that needs it.
    pub fn expose(&self) -> &str {
        &self.0
    }

    /// `text` without the key, for servers that quote it back in an error.
    pub(crate) fn scrub(&self, text: &str) -> String {
        if self.0.is_empty() { text.to_owned() } else { text.replace(&self.0, "***") }
    }
}

/// Drops the spaces, line ends and quotes that come along when a key is pasted.
impl From<String> for Secret {
    fn from(pasted: String) -> Self {
        Self(pasted.trim().trim_matches(['"', '\'']).to_owned())
    }
}

/// Whether a name or an argument that is about to be quoted in an error looks like a key, even a
/// mistyped one.
pub(crate) fn may_hold_a_key(typed: &str) -> bool {
    let lower = typed.to_lowercase();
    let is_jumble = |word: &str| {
        word.len() >= 10
            && word.contains(|c: char| c.is_ascii_digit())
            && word.contains(|c: char| c.is_ascii_alphabetic())
    };
    ["vila-", "sk-", "sb_", "eyj"].iter().any(|prefix| lower.starts_with(prefix))
        || typed.parse::<pipo_engine::InviteKey>().is_ok()
        || typed.split_whitespace().any(is_jumble)
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("***")
    }
}
