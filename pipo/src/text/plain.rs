//! The family's text as one line that no terminal, page or prompt takes for anything else.

/// `text` with a space for each line break or tab, and U+FFFD for any other control.
pub(crate) fn plain(text: &str) -> String {
    let shown = |c: char| match c {
        _ if !is_unsafe(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

/// Controls, line separators, and the marks that turn text around.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
