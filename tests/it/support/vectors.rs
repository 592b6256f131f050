//! The logs in `tests/vectors`.

use std::fs::File;
use std::io::Read;

use pipo_engine::{Charter, Row};

/// A file of `tests/vectors`, named without its `.xz`.
pub(crate) fn text(file: &str) -> String {
    let path = format!("{}/tests/vectors/{file}.xz", env!("CARGO_MANIFEST_DIR"));
    let mut text = String::new();
    liblzma::read::XzDecoder::new(File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

pub(crate) fn log(name: &str) -> (Charter, Vec<Row>) {
    parse(&text(&format!("{name}.jsonl")))
}

/// What `pipo exportar` writes.
pub(crate) fn parse(text: &str) -> (Charter, Vec<Row>) {
    #[derive(serde::Deserialize)]
    struct Header {
        vila: Charter,
    }
    let mut lines = text.lines();
    let Header { vila } = serde_json::from_str(lines.next().unwrap()).unwrap();
    (vila, lines.map(|line| serde_json::from_str(line).unwrap()).collect())
}
