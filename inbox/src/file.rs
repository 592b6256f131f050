//! The inbox file: one letter a line, only ever appended to.
//!
//! Other programs read it and people open it in editors, so it may come back with a byte order
//! mark, CRLF, blank lines, or a last line that is cut short.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use pipo_engine::Ordem;
use serde::Deserialize;

use crate::{Letter, Line};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Appends those of `letters` that the file lacks, and waits until they are on disk. A last line
/// that was cut short is completed, if it is the start of one of them.
///
/// `file` must be open for reading and appending.
pub fn append_missing(file: &File, letters: &[Letter]) -> io::Result<()> {
    append_missing_lines(file, letters.iter().map(|letter| Line::new(letter, None)))
}

/// Like [`append_missing`], for letters that have been judged.
pub fn append_missing_lines<'a>(
    mut file: &File,
    lines: impl Iterator<Item = Line<'a>>,
) -> io::Result<()> {
    let (mut present, mut inherited, mut unended) = (HashSet::new(), HashSet::new(), Vec::new());
    file.rewind()?;
    each_line(file, |line| {
        match serde_json::from_slice::<Key>(line) {
            Ok(key) => _ = present.insert(key),
            Err(_) => inherited.extend(serde_json::from_slice::<ScriptKey>(line).ok()),
        }
        if !line.ends_with(b"\n") {
            line.clone_into(&mut unended);
        }
    })?;
    let missing = lines.filter(|Line { letter, .. }| {
        !present.contains(&Key::of(letter)) && !inherited.contains(&ScriptKey::of(letter))
    });
    let mut lines: Vec<_> = missing.map(|line| line.to_json() + "\n").collect();
    if lines.is_empty() {
        return Ok(());
    }

    let mut text = Vec::new();
    if !unended.is_empty() {
        match lines.iter().position(|line| line.as_bytes().starts_with(&unended)) {
            Some(cut) => text = lines.remove(cut).into_bytes().split_off(unended.len()),
            None => text.push(b'\n'),
        }
    }
    text.extend(lines.concat().bytes());
    file.write_all(&text)?;
    file.sync_data()
}

/// Every line that is a JSON object. Those of the game's own script have no `ordem`.
pub fn lines(file: impl Read) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    each_line(file, |line| {
        if serde_json::from_slice::<serde_json::Map<_, _>>(line).is_ok() {
            lines.push(String::from_utf8_lossy(line.trim_ascii()).into_owned());
        }
    })?;
    Ok(lines)
}

/// `ordem` alone would not do, since a restored log gives old places to new rows.
#[derive(PartialEq, Eq, Hash, Deserialize)]
struct Key {
    ordem: Ordem,
    por: String,
    em: i64,
}

impl Key {
    fn of(letter: &Letter) -> Self {
        Self { ordem: letter.ordem, por: letter.by.to_string(), em: letter.at_ms }
    }
}

/// How the game's own script wrote a letter, which its readers have then already seen.
#[derive(PartialEq, Eq, Hash, Deserialize)]
struct ScriptKey {
    seq: i64,
    quem: String,
    texto: String,
}

impl ScriptKey {
    fn of(letter: &Letter) -> Self {
        Self { seq: letter.seq, quem: letter.name.clone(), texto: letter.text.clone() }
    }
}

fn each_line(file: impl Read, mut visit: impl FnMut(&[u8])) -> io::Result<()> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    while reader.read_until(b'\n', &mut line)? > 0 {
        visit(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line));
        line.clear();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letter::tests::{TAP, WALL, letter};

    /// What a file that holds `before` holds once both letters have been delivered to it.
    fn after(before: &[u8]) -> Vec<u8> {
        let mut scratch = tempfile::NamedTempFile::new().unwrap();
        scratch.write_all(before).unwrap();
        let file = File::options().read(true).append(true).open(scratch.path()).unwrap();
        append_missing(&file, &[letter(WALL), letter(TAP)]).unwrap();
        std::fs::read(scratch.path()).unwrap()
    }

    #[test]
    fn a_file_cut_at_any_byte_is_made_whole() {
        let whole = format!("{WALL}\n{TAP}\n").into_bytes();
        for cut in 0..whole.len() {
            assert_eq!(
                after(&whole[..cut]).trim_ascii_end(),
                whole.trim_ascii_end(),
                "cut at {cut}"
            );
        }
    }

    #[test]
    fn a_file_saved_by_an_editor_neither_doubles_nor_glues_a_line() {
        for saved in [format!("\u{feff}{WALL}\r\n\r\n"), format!("\n\n{WALL}"), format!("{WALL}\r")]
        {
            assert_eq!(lines(&*after(saved.as_bytes())).unwrap(), [WALL, TAP]);
        }
    }

    #[test]
    fn older_lines_and_scraps_are_left_as_they_are() {
        let before = "{\"quem\":\"Marta\",\"texto\":\"antiga\"}\n{\"quem\":\"cort";
        assert_eq!(after(before.as_bytes()), format!("{before}\n{WALL}\n{TAP}\n").as_bytes());
    }

    #[test]
    fn a_letter_that_the_games_script_wrote_is_not_written_again() {
        let before = "{\"seq\":88,\"tipo\":\"mural\",\"quem\":\"Marta\",\"texto\":\"bom dia\"}\n";
        assert_eq!(after(before.as_bytes()), format!("{before}{TAP}\n").as_bytes());
    }
}
