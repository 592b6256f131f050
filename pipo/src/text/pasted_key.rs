//! Hiding the invite key, which relatives paste in the chat.

use pipo_engine::InviteKey;

/// A dash with a space on each side.
const MAX_GAP_CHARS: usize = 3;

/// `text` with a `*` for each character of the key, in any spelling that would open the village.
pub(crate) fn hide(text: &str, key: &InviteKey) -> String {
    let code: Vec<char> = key.expose().split('-').skip(1).flat_map(str::chars).collect();
    let mut chars: Vec<char> = text.chars().collect();
    for start in 0..chars.len() {
        let rest = &mut chars[start..];
        let len = spelt_len(rest, &code).unwrap_or(0);
        rest[..len].iter_mut().filter(|c| c.is_alphanumeric()).for_each(|c| *c = '*');
    }
    chars.into_iter().collect()
}

/// How many characters at the start of `text` spell `code`.
fn spelt_len(text: &[char], code: &[char]) -> Option<usize> {
    code.iter().try_fold(0, |len, wanted| {
        let gap = text[len..].iter().take(MAX_GAP_CHARS + 1).position(|c| c.is_alphanumeric())?;
        (as_read(text[len + gap]) == *wanted).then_some(len + gap + 1)
    })
}

fn as_read(typed: char) -> char {
    match typed.to_ascii_uppercase() {
        'I' | 'L' => '1',
        'O' => '0',
        'U' => 'V',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        assert_eq!(hide(text, &"VILA-M0GZY-8KQEA".parse().unwrap()), expected);
    }

    #[test]
    fn the_key_is_hidden_however_it_was_typed() {
        check("é VILA-M0GZY-8KQEA, tá?", "é VILA-*****-*****, tá?");
        check("vila mogzy — 8kqea", "vila ***** — *****");
        check("?chave=M0GZY8KQEA&M0GZY8KQEA", "?chave=**********&**********");
    }

    #[test]
    fn other_text_is_left_alone() {
        for text in ["", "bom dia, vila! 👩‍🌾", "VILA-M0GZY-8KQE", "M0GZY e 8KQEA"] {
            check(text, text);
        }
    }
}
