//! From TOML values to settings, taking what was clearly meant: `"12"`, `0,5`, `50%`, `sim`.

use pipo_inbox::fold;
use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use toml::{Table, Value};

use super::mistake::{Mistake, Problem};

pub(super) fn read<T: DeserializeOwned>(table: Table) -> Result<T, Mistake> {
    T::deserialize(Reader(table.into()))
}

struct Reader(Value);

impl Reader {
    /// A single value, as it was typed.
    fn text(&self) -> Option<String> {
        match &self.0 {
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Array(_) | Value::Table(_) => None,
            other => Some(other.to_string()),
        }
    }
}

/// A fraction is never taken for a whole number: to a Brazilian, `1.000` is a thousand.
macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            let number = self.text().and_then(|text| text.parse().ok());
            visitor.$visit(number.ok_or_else(|| whole_number(<$type>::MIN.into(), <$type>::MAX.into()))?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.0 {
            Value::String(text) => visitor.visit_string(text),
            Value::Integer(number) => visitor.visit_i64(number),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Boolean(truth) => visitor.visit_bool(truth),
            Value::Datetime(when) => visitor.visit_string(when.to_string()),
            Value::Array(items) => {
                SeqDeserializer::new(items.into_iter().map(Reader)).deserialize_any(visitor)
            }
            Value::Table(table) => {
                visitor.visit_map(Entries { rest: table.into_iter(), current: None })
            }
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match fold(&self.text().unwrap_or_default()).as_str() {
            "true" | "sim" | "verdadeiro" => visitor.visit_bool(true),
            "false" | "nao" | "falso" => visitor.visit_bool(false),
            _ => Err(expected("true (sim) ou false (não)")),
        }
    }

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let text = self.text().unwrap_or_default().replace(',', ".");
        let (digits, whole) = text.strip_suffix('%').map_or((&*text, 1.0), |rest| (rest, 100.0));
        let number = digits.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        visitor.visit_f64(number.ok_or_else(|| expected("um número, como 0.5"))? / whole)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_string(self.text().ok_or_else(|| expected("um texto só, entre aspas"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.text() {
            Some(text) if text.is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let Some(text) = self.text() else { return self.deserialize_any(visitor) };
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
        Reader(items.collect::<Vec<_>>().into()).deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if self.0.as_array().is_none_or(|items| items.len() != length) {
            return Err(expected(format!("uma lista de {length} valores, entre colchetes")));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        if !self.0.is_table() {
            return Err(Problem::IsAGroup(names).into());
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_enum(fold(&self.text().unwrap_or_default()).into_deserializer())
    }

    forward_to_deserialize_any! {
        i8 i16 f32 char str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_, Mistake> for Reader {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A table's entries. A mistake in one of them is given its name.
struct Entries {
    rest: toml::map::IntoIter<String, Value>,
    current: Option<(String, Value)>,
}

impl<'de> MapAccess<'de> for Entries {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mistake> {
        self.current = self.rest.next();
        let name = self.current.as_ref().map(|(name, _)| name.as_str().into_deserializer());
        name.map(|name| seed.deserialize(name)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        let (name, value) = self.current.take().ok_or_else(|| expected("um valor"))?;
        seed.deserialize(Reader(value)).map_err(|mistake| mistake.within(name))
    }
}

fn expected(what: impl Into<String>) -> Mistake {
    Problem::Expected(what.into()).into()
}

fn whole_number(least: i128, most: i128) -> Mistake {
    expected(match (least, most) {
        (0, ..=0xffff) => format!("um número inteiro de 0 a {most}, sem ponto nem vírgula"),
        (0, _) => "um número inteiro, de 0 para cima, sem ponto nem vírgula".to_owned(),
        _ => "um número inteiro, sem ponto nem vírgula".to_owned(),
    })
}
