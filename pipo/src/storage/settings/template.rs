//! The commented `pipo.toml` that a newcomer starts from.

use std::path::Path;

use anyhow::Result;
use pipo_inbox::fold;

use super::FILE;
use crate::sys::files;

/// Every setting, turned off. It has no open `[group]`, so a line added anywhere means what it says.
pub const TEMPLATE: &str = include_str!("template.toml");
const TALK_ON: &str = "conversa = true";

/// Writes the template, with `game` turned on, unless there is a file. Says whether it did.
pub(crate) fn write_template(data_dir: &Path, game: Option<&Path>) -> Result<bool> {
    let path = data_dir.join(FILE);
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let game = game.map(std::path::absolute).transpose()?;
    let lines = TEMPLATE.lines().map(|line| match &game {
        Some(game) if line.starts_with("#jogo =") => {
            format!("jogo = {}\n", toml::Value::from(&*game.to_string_lossy()))
        }
        _ => format!("{line}\n"),
    });
    files::write_private(&path, &lines.collect::<String>())?;
    Ok(true)
}

/// Sets `conversa = true` for every village, and keeps the rest of the file as it is.
pub(crate) fn turn_talk_on(data_dir: &Path) -> Result<()> {
    // A link stays a link.
    let path = data_dir.join(FILE).canonicalize()?;
    files::write_private(&path, &with_talk_on(&files::decode(&std::fs::read(&path)?)))
}

/// In place of the line that sets it, else of the template's, else first: before any `[group]`.
fn with_talk_on(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    let place_of = |name: &str| {
        let mut general = lines.iter().take_while(|line| !line.trim_start().starts_with('['));
        general.position(|line| line.split_once('=').is_some_and(|(typed, _)| fold(typed) == name))
    };
    match place_of("conversa").or_else(|| place_of("#conversa")) {
        Some(place) => lines[place] = TALK_ON,
        None => lines.insert(0, TALK_ON),
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn talk_is_turned_on_once_and_outside_any_group() {
        assert_eq!(with_talk_on("a = 1\nConversa=false"), "a = 1\nconversa = true\n");
        assert_eq!(with_talk_on("[corpo]\nb = 2\n"), "conversa = true\n[corpo]\nb = 2\n");
        let once = with_talk_on(TEMPLATE);
        assert_eq!((once.lines().count(), &once), (TEMPLATE.lines().count(), &with_talk_on(&once)));
    }
}
