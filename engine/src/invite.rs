//! Invite keys, `VILA-XXXXX-XXXXX`: eight characters and two that check them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::fnv;

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const PREFIX: &str = "VILA";
const BODY_LEN: usize = 8;
const KEY_LEN: usize = BODY_LEN + 2;

/// A valid key. Whoever has it can read and write the village's log, so it has no `Display`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct InviteKey(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("a chave da vila está curta demais; copie-a inteira do convite (VILA-XXXXX-XXXXX)")]
    TooShort,
    #[error("não achei uma chave de vila nesse texto; ela tem a forma VILA-XXXXX-XXXXX")]
    NotFound,
    #[error("a chave da vila tem algum caractere trocado; confira-a no convite")]
    Mistyped,
}

impl InviteKey {
    /// The key made from the low 40 bits of `random`.
    pub fn generate(random: u64) -> Self {
        let body: String = (0..BODY_LEN).map(|i| letter((random >> (5 * i)) as usize)).collect();
        Self::with_check(&body)
    }

    /// The key in its canonical form.
    pub fn expose(&self) -> &str {
        &self.0
    }

    fn with_check(body: &str) -> Self {
        let check = fnv(format_args!("{body}|vila")) as usize % 1024;
        let (head, tail) = body.split_at(KEY_LEN / 2);
        Self(format!("{PREFIX}-{head}-{tail}{}{}", letter(check / 32), letter(check)))
    }

    /// Reads exactly the ten characters, in upper case.
    fn checked(typed: &str) -> Result<Self, KeyError> {
        let typed = typed.replace(['I', 'L'], "1").replace('O', "0").replace('U', "V");
        let (body, check) = typed.split_at(BODY_LEN);
        Some(Self::with_check(body)).filter(|key| key.0.ends_with(check)).ok_or(KeyError::Mistyped)
    }
}

/// Finds the key in whatever was typed or pasted: a bare key, a chat message, an invite link.
impl FromStr for InviteKey {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        let text = text.to_uppercase();
        let words: Vec<_> =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        let whole = words.concat();
        let whole = whole.strip_prefix(PREFIX).unwrap_or(&whole);
        if whole.len() < KEY_LEN {
            return Err(KeyError::TooShort);
        }
        // Prose passes the check by chance one time in 1,024, so the likeliest shape goes first.
        let mut candidates: Vec<_> =
            (0..words.len()).filter_map(|start| candidate(words.get(start..)?)).collect();
        candidates.sort_by_key(|(shape, _)| *shape);
        let Some(&(best, _)) = candidates.first() else {
            return if whole.len() == KEY_LEN {
                Self::checked(whole)
            } else {
                Err(KeyError::NotFound)
            };
        };
        let likeliest = candidates.iter().take_while(|(shape, _)| *shape == best);
        likeliest
            .map(|(_, typed)| Self::checked(typed))
            .find(Result::is_ok)
            .unwrap_or(Err(KeyError::Mistyped))
    }
}

impl TryFrom<String> for InviteKey {
    type Error = KeyError;

    fn try_from(text: String) -> Result<Self, KeyError> {
        text.parse()
    }
}

impl fmt::Debug for InviteKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("VILA-*****-*****")
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    PrefixAndHalves,
    Prefixed,
    Bare,
}

/// The ten characters that `words` begin with, if they end where a word ends.
fn candidate(words: &[&str]) -> Option<(Shape, String)> {
    let prefixed = words.first()?.starts_with(PREFIX);
    let wanted = KEY_LEN + if prefixed { PREFIX.len() } else { 0 };
    let mut typed = String::new();
    let used = 1 + words.iter().position(|word| {
        typed.push_str(word);
        typed.len() >= wanted
    })?;
    let shape = match words.get(..used)? {
        _ if typed.len() != wanted => return None,
        [PREFIX, half, _] if half.len() == KEY_LEN / 2 => Shape::PrefixAndHalves,
        _ if prefixed => Shape::Prefixed,
        [_] => Shape::Bare,
        [half, _] if half.len() == KEY_LEN / 2 => Shape::Bare,
        _ => return None,
    };
    Some((shape, typed.split_off(wanted - KEY_LEN)))
}

fn letter(index: usize) -> char {
    char::from(ALPHABET[index % ALPHABET.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(typed: &str, expected: Result<&str, KeyError>) {
        assert_eq!(typed.parse::<InviteKey>().map(|key| key.0), expected.map(str::to_owned));
    }

    #[test]
    fn a_canonical_key_is_itself() {
        for key in ["VILA-00000-0000S", "VILA-ZZZZZ-ZZZ1S", "VILA-M0GZY-8KQEA"] {
            check(key, Ok(key));
        }
    }

    #[test]
    fn a_key_is_found_however_it_was_typed_or_pasted() {
        for typed in [
            "vila m0gzy 8kqea",
            "M0GZY-8KQEA",
            "m0g zy8 kqea",
            "vilam0gzy8kqea",
            "VILA—M0GZY—8KQEA\n",
            "a vila Gomes agora: VILA-M0GZY-8KQEA",
            "Vila Gomes agora VILA-M0GZY-8KQEA, vem jogar!",
            "a chave é M0GZY-8KQEA, tá?",
            "https://exemplo.test/vila-da-familia/web/?chave=VILA-M0GZY-8KQEA&x=1",
        ] {
            check(typed, Ok("VILA-M0GZY-8KQEA"));
        }
        check("VILA-OOOOO-OOOOS", Ok("VILA-00000-0000S"));
    }

    #[test]
    fn a_slip_is_named() {
        for typed in ["VILA-M0GZY-8KQE0", "VILA-0MGZY-8KQEA", "VILA-K7M2Q-3XR9T"] {
            check(typed, Err(KeyError::Mistyped));
        }
        check("VILA-M0GZY-8KQE", Err(KeyError::TooShort));
        check("bom dia, família querida", Err(KeyError::NotFound));
    }

    #[test]
    fn a_generated_key_reads_back() {
        let key = InviteKey::generate(0x12_3456_789a);
        check(key.expose(), Ok(key.expose()));
    }
}
