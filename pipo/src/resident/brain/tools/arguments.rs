//! A tool's parameters, and the lenient reading of what a model put in them.

use pipo_engine::{Goods, Tables};
use pipo_inbox::fold;
use serde_json::{Map, Value, json};

use crate::text::duration;
use crate::text::naming;

/// Far above anything in the game, and far below what could overflow.
const MAX_NUMBER: f64 = 1e6;

pub(super) struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
}

pub(super) enum Kind {
    Text,
    Whole,
    OneOf(&'static [&'static str]),
}

pub(super) struct Arguments<'a>(&'a Map<String, Value>);

impl Parameter {
    pub(super) const fn required(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, required: true }
    }

    pub(super) const fn optional(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, required: false }
    }
}

impl Kind {
    pub(super) fn schema(&self) -> Value {
        match self {
            Self::Text => json!({"type": "string"}),
            Self::Whole => json!({"type": "integer"}),
            Self::OneOf(choices) => json!({"type": "string", "enum": choices}),
        }
    }
}

impl<'a> Arguments<'a> {
    pub(super) fn new(given: &'a Value) -> Result<Self, String> {
        given
            .as_object()
            .map(Self)
            .ok_or_else(|| "os argumentos não são um objeto JSON válido".into())
    }

    /// Models fill a field that they mean to leave out with "" or "null".
    pub(super) fn optional_text(&self, name: &str) -> Option<&'a str> {
        self.0.get(name)?.as_str().map(str::trim).filter(|text| !["", "null"].contains(text))
    }

    /// Whether a field holds anything but a blank.
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(Value::is_number) || self.optional_text(name).is_some()
    }

    pub(super) fn text(&self, name: &str) -> Result<&'a str, String> {
        self.optional_text(name).ok_or_else(|| format!("falta `{name}`, em texto"))
    }

    /// 3, 3.0, "3" or "três".
    pub(super) fn whole(&self, name: &str, least: u32) -> Result<u32, String> {
        let number = match self.0.get(name) {
            Some(Value::String(text)) => {
                text.trim().parse().ok().or_else(|| duration::spelt(&fold(text)).map(f64::from))
            }
            other => other.and_then(Value::as_f64),
        };
        let number =
            number.filter(|n| n.fract() == 0.0 && (f64::from(least)..=MAX_NUMBER).contains(n));
        number
            .map(|n| n as u32)
            .ok_or_else(|| format!("`{name}` deve ser um número inteiro, de {least} para cima"))
    }

    pub(super) fn amount(&self, name: &str) -> Result<i64, String> {
        self.whole(name, 1).map(i64::from)
    }

    pub(super) fn goods(&self, name: &str, tables: &Tables) -> Result<Goods, String> {
        naming::goods(tables, self.text(name)?).map_err(|unnamed| unnamed.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn amount(given: Value) -> Option<i64> {
        Arguments::new(&json!({"n": given})).unwrap().amount("n").ok()
    }

    #[test]
    fn a_whole_number_is_read_however_it_is_written() {
        assert_eq!([json!(3), json!(3.0), json!(" 3 "), json!("Três")].map(amount), [Some(3); 4]);
    }

    #[test]
    fn anything_else_is_refused() {
        let odd =
            [json!(-1), json!(0), json!(1.5), json!(1e30), json!("NaN"), json!("tudo"), json!([3])];
        assert_eq!(odd.map(amount), [None; 7]);
    }
}
