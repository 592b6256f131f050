//! Reads a page of the log, even one that was too large to download whole.
//!
//! Anyone with the invite key can store a row of any size, and it stays for ever. Refusing its page
//! would stop Pipo at that row for good, so a page past the limit is read as a shorter page.

use pipo_engine::{Ordem, Row};
use serde::de::DeserializeOwned;
use serde_json::Deserializer;

use super::Failure;
use super::http::Reply;

/// The rows in `reply`, which must ascend from `after`.
pub(super) fn rows(reply: &Reply, after: Ordem) -> Result<Vec<Row>, Failure> {
    let rows = match reply {
        Reply::Whole(body) => {
            let text = str::from_utf8(body).ok();
            text.and_then(|text| Row::parse_list(text).ok()).ok_or(Failure::Garbled)?
        }
        Reply::Head(head) => salvage(head).ok_or(Reply::TOO_LARGE)?,
    };
    rows.iter()
        .try_fold(after, |last, row| (row.ordem > last).then_some(row.ordem))
        .ok_or(Failure::Garbled)?;
    Ok(rows)
}

/// The whole rows that `head` begins with; failing that, its one giant row, emptied.
fn salvage(head: &[u8]) -> Option<Vec<Row>> {
    let first = after_token(head, "[")?;
    let mut rows = Vec::new();
    let mut rest = Some(first);
    while let Some((row, tail)) = rest.and_then(value::<Row>) {
        rows.push(row);
        rest = after_token(tail, ",");
    }
    if rows.is_empty() {
        rows.push(emptied(first)?);
    }
    Some(rows)
}

/// The server writes `ordem`, `id` and `dados` in that order, so the giant comes after its place.
fn emptied(row: &[u8]) -> Option<Row> {
    let (ordem, rest) = field(after_token(row, "{")?, r#""ordem""#)?;
    let id = field(after_token(rest, ",")?, r#""id""#).map(|(id, _)| id);
    Some(Row { ordem, id: id.unwrap_or_default(), dados: "null".to_owned() })
}

fn field<'a, T: DeserializeOwned>(json: &'a [u8], quoted_name: &str) -> Option<(T, &'a [u8])> {
    value(after_token(after_token(json, quoted_name)?, ":")?)
}

fn value<T: DeserializeOwned>(json: &[u8]) -> Option<(T, &[u8])> {
    let mut values = Deserializer::from_slice(json).into_iter();
    let value = values.next()?.ok()?;
    Some((value, json.get(values.byte_offset()..)?))
}

fn after_token<'a>(json: &'a [u8], token: &str) -> Option<&'a [u8]> {
    json.trim_ascii_start().strip_prefix(token.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(head: &str, expected: Result<&str, Failure>) {
        let rows = rows(&Reply::Head(head.into()), 6);
        let lines = rows.map(|rows| rows.iter().map(Row::to_json).collect::<String>());
        assert_eq!(lines, expected.map(str::to_owned));
    }

    #[test]
    fn a_cut_page_keeps_its_whole_rows() {
        check(
            "[{\"ordem\":7,\"id\":\"a\",\"dados\":1}, \n {\"ordem\":8,\"id\":\"b\",\"dados\":\"xx",
            Ok(r#"{"ordem":7,"id":"a","dados":1}"#),
        );
    }

    #[test]
    fn a_giant_row_keeps_its_place_and_id() {
        check(
            r#"[ {"ordem": 7, "id": "a", "dados": "xx"#,
            Ok(r#"{"ordem":7,"id":"a","dados":null}"#),
        );
    }

    #[test]
    fn a_giant_id_keeps_its_place() {
        check(r#"[{"ordem":7,"id":"xx"#, Ok(r#"{"ordem":7,"id":"","dados":null}"#));
    }

    #[test]
    fn a_giant_that_is_no_row_is_refused() {
        check("<html>", Err(Reply::TOO_LARGE));
        check("[    ", Err(Reply::TOO_LARGE));
        check(r#"[{"outro":"xx"#, Err(Reply::TOO_LARGE));
    }

    #[test]
    fn a_page_that_does_not_advance_is_refused() {
        check(r#"[{"ordem":6},"#, Err(Failure::Garbled));
        check(r#"[{"ordem":8},{"ordem":7},"#, Err(Failure::Garbled));
    }
}
