//! A log as a file: the village's charter on the first line, then one row a line.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use pipo_engine::{Charter, Command, Ordem, Row};
use serde::{Deserialize, Serialize};

/// A row may be past the engine's limit and is then skipped. A line past this is refused unread.
const MAX_LINE_BYTES: u64 = 16 * 1024 * 1024;
/// A program that rewrites a log rewrites all of it, so its first rows are enough to tell.
const ROWS_INSPECTED: Ordem = 1000;
const BUFFER_BYTES: usize = 64 * 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    vila: Charter,
}

pub fn header(charter: &Charter) -> Result<String> {
    Ok(serde_json::to_string(&Header { vila: charter.clone() })?)
}

/// Reads a log a row at a time. It takes CRLF, blank lines, comments, a chat's code fence, a byte
/// order mark, and the UTF-16 that PowerShell's `>` writes. A command is never mended: the game
/// would not.
pub struct LogFile {
    reader: Box<dyn BufRead + Send>,
    line: Vec<u8>,
    line_number: u64,
    last: Ordem,
    has_warned_of_an_edit: bool,
}

impl LogFile {
    pub fn open(file: impl Read + Send + 'static) -> Result<(Charter, Self)> {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let reader = Box::new(BufReader::with_capacity(BUFFER_BYTES, text));
        let mut log = Self {
            reader,
            line: Vec::new(),
            line_number: 0,
            last: 0,
            has_warned_of_an_edit: false,
        };
        let line = log.next_line()?.context("o arquivo está vazio; gere-o com `pipo exportar`")?;
        let Ok(Header { vila }) = serde_json::from_str(line) else {
            let flaw = flaw(line).unwrap_or("não diz qual é a vila");
            bail!("a linha {} {flaw}; gere o arquivo com `pipo exportar`", log.line_number)
        };
        if !unicode_normalization::is_nfc(&vila.name) {
            log.warn_of_an_edit("tem os acentos separados das letras");
        }
        Ok((vila, log))
    }

    pub fn next_command(&mut self) -> Result<Option<(Ordem, Command)>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        let row = Command::parse_exported(line).map_or_else(|| any_row(line), Ok);
        let (number, last) = (self.line_number, self.last);
        let (ordem, command) =
            row.map_err(|flaw| anyhow!("a linha {number} {flaw}; exporte o registro de novo"))?;
        ensure!(
            ordem > last,
            "a linha {number} tem a ordem {ordem} depois da {last}; exporte o registro de novo"
        );
        if ordem > last + 1 {
            tracing::warn!(
                "antes da linha {number} faltam os comandos de {} a {}",
                last + 1,
                ordem - 1
            );
        }
        if ordem <= ROWS_INSPECTED
            && let Some(sign) = sign_of_an_edit(command.json())
        {
            self.warn_of_an_edit(sign);
        }
        self.last = ordem;
        Ok(Some((ordem, command)))
    }

    fn warn_of_an_edit(&mut self, sign: &str) {
        if !std::mem::replace(&mut self.has_warned_of_an_edit, true) {
            tracing::warn!(
                "a linha {} {sign}; vale como está escrita, mas, se o arquivo passou por outro \
                 programa, exporte-o de novo",
                self.line_number
            );
        }
    }

    fn next_line(&mut self) -> Result<Option<&str>> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read =
                self.reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line)? as u64;
            let number = self.line_number;
            ensure!(read < MAX_LINE_BYTES, "a linha {number} passa do limite de 16 MB");
            if read == 0 {
                return Ok(None);
            }
            if !matches!(self.line.trim_ascii(), [] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]) {
                let line = str::from_utf8(&self.line).ok();
                let line = line.map(|line| line.trim().trim_end_matches(','));
                return line.map(Some).with_context(|| {
                    format!("a linha {number} não é texto em UTF-8; descompacte o arquivo ou salve-o em UTF-8")
                });
            }
        }
    }
}

/// The row on `line`, however it is laid out, or what is wrong with it.
fn any_row(line: &str) -> Result<(Ordem, Command), &'static str> {
    let row: Row = serde_json::from_str(line).map_err(|error| match flaw(line) {
        Some(flaw) => flaw,
        None if error.is_eof() => "está cortada",
        None if error.is_data() && line.starts_with(r#"{"vila""#) => "começa um segundo registro",
        None if error.is_data() => "não traz a `ordem` como um número inteiro, sem aspas nem ponto",
        None => "não é JSON válido",
    })?;
    Ok((row.ordem, Command::parse(row.dados)))
}

/// What no browser writes, and would change the world without a word.
fn sign_of_an_edit(command: &str) -> Option<&'static str> {
    let text_of = |quoted_name: &str| {
        let after = command.split_once(quoted_name)?.1.trim_start().strip_prefix(':')?;
        after.trim_start().strip_prefix('"')?.split('"').next()
    };
    let is_a_type = |text: &str| text.bytes().all(|c| c.is_ascii_uppercase() || c == b'_');
    let is_a_date = |text: &str| matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]);
    if !text_of("\"tipo\"").is_none_or(is_a_type) {
        Some("tem um `tipo` que não está só em maiúsculas, como PLANTAR")
    } else if !text_of("\"data\"").is_none_or(is_a_date) {
        Some("tem uma `data` que não está na forma 2025-03-10")
    } else {
        None
    }
}

/// What another program has done to the file, if an unreadable line shows it.
fn flaw(line: &str) -> Option<&'static str> {
    Some(match line {
        _ if line.contains('\r') => "junta várias, com as quebras de linha do Mac antigo (CR)",
        _ if line.starts_with('[') => "abre uma lista JSON, e o registro tem um objeto por linha",
        "{" => "abre um objeto de várias linhas, e o registro tem um por linha",
        _ if line.contains('\0') => "tem bytes nulos, como um texto em UTF-16 sem marca",
        _ if line.replace(' ', "").ends_with(",}") => "tem uma vírgula sobrando antes do }",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#"{"vila":{"id":"v","nome":"Ipê","semente":"s"}}"#;
    const ROW: &str = r#"{"ordem":1,"id":"a","dados":{}}"#;

    /// `expected` is the village's name and the number of rows, or a part of the error.
    #[track_caller]
    fn check(file: impl Into<Vec<u8>>, expected: &str) {
        let read =
            LogFile::open(std::io::Cursor::new(file.into())).and_then(|(charter, mut log)| {
                let rows: Result<Vec<_>> =
                    std::iter::from_fn(|| log.next_command().transpose()).collect();
                Ok(format!("{} com {}", charter.name, rows?.len()))
            });
        let told = read.unwrap_or_else(|error| error.to_string());
        assert!(told.contains(expected), "{told}");
    }

    #[test]
    fn what_a_chat_or_windows_adds_is_passed_over() {
        check(format!("```json\n// de hoje\n{HEADER},\r\n \r\n{ROW},\n```"), "Ipê com 1");
        let text = format!("\u{feff}{HEADER}\r\n{ROW}");
        check(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "Ipê com 1");
        check(text, "Ipê com 1");
    }

    #[test]
    fn a_type_or_a_date_that_a_spreadsheet_rewrote_is_noticed() {
        assert_eq!(sign_of_an_edit(r#"{"data":"2025-03-10","tipo":"PASSAR_DIA"}"#), None);
        assert_eq!(sign_of_an_edit(r#"{"texto":"\"tipo\":\"x\"","tipo":"RECADO"}"#), None);
        assert!(sign_of_an_edit(r#"{"tipo": "Plantar"}"#).is_some_and(|it| it.contains("tipo")));
        assert!(sign_of_an_edit(r#"{"data":"10/03/2025"}"#).is_some_and(|it| it.contains("data")));
    }

    #[test]
    fn a_file_that_was_rewritten_is_told_how() {
        check(format!("{HEADER}\r{ROW}"), "Mac antigo");
        check(format!("[{HEADER},{ROW}]"), "lista JSON");
        check("{\n  \"vila\": {", "várias linhas");
        check(format!("{HEADER}\n{}", ROW.replace('1', "1.0")), "linha 2 não traz a `ordem`");
        check(format!("{HEADER}\n{ROW}\n{HEADER}"), "linha 3 começa um segundo registro");
        check(format!("{HEADER}\n{{\"ordem\":1"), "linha 2 está cortada");
    }
}
