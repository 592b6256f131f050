//! Standard output, and the only place that prints results.
//!
//! The family's text passes through here, so no control character does.

use std::fmt::{Display, Write as _};
use std::io::{self, ErrorKind, Write};

use anstyle::Style;

use crate::text::plain::{is_unsafe, plain};

/// Prints one line. Whatever it holds, it stays one line of plain text.
pub(crate) fn line(text: impl Display) {
    styled(Style::new(), text);
}

/// Like [`line`], in colour where that is wanted: on a terminal, without `NO_COLOR`.
pub(crate) fn styled(style: Style, text: impl Display) {
    let text = plain(&text.to_string());
    finish(writeln!(anstream::stdout(), "{style}{text}{style:#}"));
}

/// Prints a text of several lines.
pub(crate) fn lines(text: &str) {
    text.lines().for_each(line);
}

/// Prints a line of JSON, escaping the controls that JSON allows in text and a terminal obeys.
pub(crate) fn json(json: &str) {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && is_unsafe(c) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    finish(writeln!(io::stdout(), "{safe}"));
}

/// Prints the program's own text as it is: help, completions, a man page.
pub(crate) fn verbatim(text: impl Display) {
    finish(write!(anstream::stdout(), "{text}"));
}

/// A reader that has gone, like `head`, ends the program quietly. That is as safe as a kill.
fn finish(written: io::Result<()>) {
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            let error = anyhow::Error::from(error).context("não consegui escrever a saída");
            tracing::error!("{}", crate::sys::error_message::explain(&error));
            std::process::exit(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_steer_the_terminal_or_forge_a_line() {
        assert_eq!(plain("oi\x1b[2J\n✓ \u{9b}\u{202e}👩‍🌾"), "oi\u{fffd}[2J ✓ \u{fffd}\u{fffd}👩‍🌾");
    }
}
