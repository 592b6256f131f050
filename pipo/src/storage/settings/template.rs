//! The commented `pipo.toml` that a newcomer starts from.

use std::path::Path;

use anyhow::Result;

use super::FILE;
use crate::sys::files;

/// Every setting, turned off. It has no open `[group]`, so a line added anywhere means what it says.
pub const TEMPLATE: &str = include_str!("template.toml");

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
