//! A log as a file: the village's charter on the first line, then one row a line.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use pipo_engine::{Charter, Ordem, Row};
use serde::{Deserialize, Serialize};

/// A row may be past the engine's limit and is then skipped. A line past this is refused unread.
const MAX_LINE_BYTES: u64 = 16 * 1024 * 1024;
const BUFFER_BYTES: usize = 64 * 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    vila: Charter,
}

pub fn header(charter: &Charter) -> Result<String> {
    Ok(serde_json::to_string(&Header { vila: charter.clone() })?)
}

/// Reads a log a row at a time. It takes CRLF, blank lines, a byte order mark, and the UTF-16
/// that PowerShell's `>` writes.
pub struct LogFile {
    reader: Box<dyn BufRead>,
    line: Vec<u8>,
    line_number: u64,
    last: Ordem,
}

impl LogFile {
    pub fn open(file: impl Read + 'static) -> Result<(Charter, Self)> {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let reader = Box::new(BufReader::with_capacity(BUFFER_BYTES, text));
        let mut log = Self { reader, line: Vec::new(), line_number: 0, last: 0 };
        let line = log.next_line()?.context("o arquivo está vazio; gere-o com `pipo exportar`")?;
        let Ok(Header { vila }) = serde_json::from_str(line) else {
            bail!(
                "a linha {} não diz qual é a vila; gere o arquivo com `pipo exportar`",
                log.line_number
            )
        };
        Ok((vila, log))
    }

    pub fn next_row(&mut self) -> Result<Option<Row>> {
        let Some(line) = self.next_line()? else { return Ok(None) };
        let (row, number) = (serde_json::from_str::<Row>(line), self.line_number);
        let Ok(row) = row else {
            bail!("a linha {number} está cortada ou não é um comando; exporte o registro de novo")
        };
        let (ordem, last) = (row.ordem, self.last);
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
        self.last = ordem;
        Ok(Some(row))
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
            if !self.line.trim_ascii().is_empty() {
                let line = str::from_utf8(&self.line).ok();
                return line.map(Some).with_context(|| {
                    format!("a linha {number} não é texto em UTF-8; descompacte o arquivo ou salve-o em UTF-8")
                });
            }
        }
    }
}
