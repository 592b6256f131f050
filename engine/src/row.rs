//! The shared log's records, as the server holds them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::json;

/// The largest command that is read. A real one is under 1 KB.
pub const MAX_ROW_BYTES: usize = 64 * 1024;
/// The deepest nesting that is read. A real command has two levels.
pub const MAX_ROW_DEPTH: usize = 32;

/// A row's place in the log. The first is 1, and there are no holes.
pub type Ordem = u64;

/// One stored command.
///
/// The server checks nothing, so `dados` can be any JSON. It is kept as text, and one past the
/// limits above is kept as `null`: the row still takes its place and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Row {
    pub ordem: Ordem,
    #[serde(default, deserialize_with = "text_or_empty")]
    pub id: String,
    #[serde(default = "null", deserialize_with = "bounded_json")]
    pub dados: String,
}

impl Row {
    /// Reads a list of rows, as `serde_json` would, but faster when all are of the usual shape.
    pub fn parse_list(text: &str) -> serde_json::Result<Vec<Self>> {
        let mut rows = Vec::new();
        let end = |usual: Usual<'_>| {
            let (id, dados) = (usual.id?.to_owned(), usual.dados?.to_owned());
            rows.push(Self { ordem: usual.ordem?, id, dados });
            Some(())
        };
        match json::objects(text, Usual::take, end) {
            Some(()) => Ok(rows),
            None => serde_json::from_str(text),
        }
    }

    /// The row as one line of an exported log.
    pub fn to_json(&self) -> String {
        let id = serde_json::Value::from(self.id.as_str());
        // A line break in JSON text can only be padding.
        let dados = self.dados.replace(['\n', '\r'], "");
        format!(r#"{{"ordem":{},"id":{id},"dados":{dados}}}"#, self.ordem)
    }
}

/// The members of a row that need no care.
#[derive(Default)]
struct Usual<'a> {
    ordem: Option<Ordem>,
    id: Option<&'a str>,
    dados: Option<&'a str>,
}

impl<'a> Usual<'a> {
    fn take(&mut self, key: &str, value: &'a str) {
        match key {
            "ordem" => self.ordem = value.parse().ok(),
            "id" => self.id = json::plain_text(value),
            "dados" => self.dados = Some(value).filter(|dados| dados.len() <= MAX_ROW_BYTES),
            _ => {}
        }
    }
}

/// What identifies a village and seeds its dice.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    pub id: String,
    #[serde(rename = "nome")]
    pub name: String,
    /// Begins with the invite key, so it is as secret as the key.
    #[serde(rename = "semente")]
    pub seed: String,
}

impl fmt::Debug for Charter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Charter").field("id", &self.id).field("name", &self.name).finish()
    }
}

fn null() -> String {
    "null".to_owned()
}

fn text_or_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let raw = <&RawValue>::deserialize(deserializer)?;
    Ok(serde_json::from_str(raw.get()).unwrap_or_default())
}

fn bounded_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let json = <&RawValue>::deserialize(deserializer)?.get();
    Ok(if json.len() > MAX_ROW_BYTES || too_deep(json) { null() } else { json.to_owned() })
}

fn too_deep(json: &str) -> bool {
    if json.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count() <= MAX_ROW_DEPTH {
        return false;
    }
    let (mut depth, mut in_text, mut escaped) = (0_usize, false, false);
    json.bytes().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_text = !in_text,
            b'{' | b'[' if !in_text => depth += 1,
            b'}' | b']' if !in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_ROW_DEPTH
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Command;

    fn dados(json: &str) -> String {
        let text = format!(r#"{{"ordem":1,"id":"a","dados":{json}}}"#);
        let row: Row = serde_json::from_str(&text).unwrap();
        assert_eq!(Row::parse_list(&format!("[{text}, \n {text}]")).unwrap(), vec![row.clone(); 2]);
        if let Some(quickly) = Command::parse_exported(&text) {
            assert_eq!(quickly, (1, Command::parse(row.dados.clone())));
        }
        row.dados
    }

    #[test]
    fn a_lone_surrogate_does_not_fail_the_row() {
        assert_eq!(dados(r#"{"texto":"\ud83d"}"#), r#"{"texto":"\ud83d"}"#);
    }

    #[test]
    fn a_row_past_the_limits_is_kept_as_null() {
        assert_eq!(dados(&format!(r#""{}""#, "a".repeat(MAX_ROW_BYTES))), "null");
        assert_eq!(dados(&format!("{}{}", "[".repeat(5000), "]".repeat(5000))), "null");
    }

    #[test]
    fn the_limit_of_nesting_is_exact() {
        let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        assert_ne!(dados(&nested(MAX_ROW_DEPTH)), "null");
        assert_eq!(dados(&nested(MAX_ROW_DEPTH + 1)), "null");
    }

    #[test]
    fn a_command_past_the_limits_is_null_to_every_reader() {
        assert_eq!(dados(&format!(r#"{{"texto":"{}"}}"#, "a".repeat(MAX_ROW_BYTES))), "null");
        let nested = |depth| format!(r#"{}1{}"#, r#"{"a":"#.repeat(depth), "}".repeat(depth));
        assert_ne!(dados(&nested(MAX_ROW_DEPTH)), "null");
        assert_eq!(dados(&nested(MAX_ROW_DEPTH + 1)), "null");
    }

    #[test]
    fn brackets_in_a_message_are_not_nesting() {
        let json = format!(r#"{{"texto":"\"{}"}}"#, "[".repeat(100));
        assert_eq!(dados(&json), json);
    }
}
