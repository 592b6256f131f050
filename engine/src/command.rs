//! A command: who asks for what, and when.

mod action;
mod fields;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::action::{Action, Aid, Goods};
use crate::{MAX_ROW_BYTES, Ordem, PlayerId, Refusal, calendar, json};

/// A command as it stands in the log. Any JSON makes one, since the server checks nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub id: String,
    pub by: Option<PlayerId>,
    /// The sender's clock.
    pub at_ms: Option<i64>,
    /// The sender's date, in village time.
    pub date: Option<String>,
    /// The letters that it answers. This is Pipo's own field, which the game ignores.
    pub answers: Vec<Ordem>,
    /// What it asks for, or why that cannot be read.
    pub action: Result<Action, Refusal>,
    json: String,
}

/// What turns an [`Action`] into a command.
#[derive(Clone, Debug, Serialize)]
pub struct Stamp {
    pub id: String,
    #[serde(rename = "por", skip_serializing_if = "Option::is_none")]
    pub by: Option<PlayerId>,
    #[serde(rename = "em")]
    pub at_ms: i64,
    #[serde(rename = "data")]
    pub date: calendar::Date,
    #[serde(rename = "responde", skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Ordem>,
}

impl Stamp {
    /// A player's stamp, dated by `at_ms`.
    pub fn new(id: String, by: &PlayerId, at_ms: i64) -> Self {
        Self { id, by: Some(by.clone()), at_ms, date: calendar::date(at_ms), answers: Vec::new() }
    }
}

impl Command {
    /// Reads a row's `dados`.
    pub fn parse(json: String) -> Self {
        let command = fields::read(&json).unwrap_or_else(fields::unreadable);
        Self { json, ..command }
    }

    /// Reads a line just as [`Row::to_json`](crate::Row::to_json) writes it, in one scan. `None`
    /// for any other, which may still be a row.
    pub fn parse_exported(line: &str) -> Option<(Ordem, Self)> {
        let (ordem, rest) = json::up_to_a_quote(line.strip_prefix(r#"{"ordem":"#)?)?;
        let (_id, rest) = json::up_to_a_quote(rest.strip_prefix(r#""id":""#)?)?;
        let json = rest.strip_prefix(r#"","dados":"#)?.strip_suffix('}')?;
        let ordem = ordem.strip_suffix(',').filter(|_| json.len() <= MAX_ROW_BYTES)?;
        Some((ordem.parse().ok()?, Self { json: json.to_owned(), ..fields::read(json)? }))
    }

    pub fn new(stamp: &Stamp, action: &Action) -> Self {
        #[derive(Serialize)]
        struct Wire<'a> {
            #[serde(flatten)]
            action: &'a Action,
            #[serde(flatten)]
            stamp: &'a Stamp,
        }
        // Serialising fails only on maps whose keys are not text, and there are none.
        Self::parse(serde_json::to_string(&Wire { action, stamp }).unwrap_or_default())
    }

    /// The command that turns the day to `date`. Every client gives it the same id, so the log
    /// keeps only the first.
    pub fn day_turn(date: calendar::Date, at_ms: i64) -> Self {
        let stamp = Stamp { id: format!("dia:{date}"), by: None, at_ms, date, answers: Vec::new() };
        Self::new(&stamp, &Action::TurnDay)
    }

    /// The same command with one more field. The game ignores those that it does not use.
    pub fn with_field(self, name: &str, value: &impl Serialize) -> Self {
        let members = self.json.trim_end().strip_suffix('}');
        match (members, serde_json::to_string(name), serde_json::to_string(value)) {
            (Some(members), Ok(name), Ok(value)) => {
                Self::parse(format!("{members},{name}:{value}}}"))
            }
            _ => self,
        }
    }

    /// A field that these rules do not read, if it is there and has the shape of a `T`.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let mut found = None;
        json::members(&self.json, |key, value| found = found.or((key == name).then_some(value)))?;
        serde_json::from_str(found?).ok()
    }

    /// The text that it was read from, with the fields that these rules do not know.
    pub fn json(&self) -> &str {
        &self.json
    }

    pub fn into_json(self) -> String {
        self.json
    }
}
