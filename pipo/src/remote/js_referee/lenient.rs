//! Reading JSON into our types however the game has bent it: a fraction is rounded, and a null
//! or a value of the wrong kind becomes an empty one.

use std::fmt::Display;

use pipo_engine::Fault;
use pipo_engine::tables::Table;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json::value::RawValue;

/// Above any time in ms, and far from overflow.
const MAX_WHOLE: f64 = 1e15;

pub(super) fn read<T: DeserializeOwned>(json: &str) -> Result<T, Misfit> {
    // Nearly everything fits as it is, and one pass is several times quicker.
    serde_json::from_str(json).or_else(|_| T::deserialize(Lenient(well_formed(json).trim())))
}

/// `json` less the halves of emoji that the game may cut, which `JSON.stringify` alone escapes.
fn well_formed(json: &str) -> String {
    let (mut whole, mut rest) = (String::with_capacity(json.len()), json);
    while let Some((before, escape)) = rest.split_once('\\') {
        let is_half = matches!(escape.as_bytes(), [b'u', b'd', b'8'..=b'f', ..]);
        let (escaped, after) =
            escape.split_at_checked(if is_half { 5 } else { 1 }).unwrap_or((escape, ""));
        whole.push_str(before);
        if !is_half {
            whole.extend(["\\", escaped]);
        }
        rest = after;
    }
    whole + rest
}

/// It never quotes the JSON, which holds the village's seed.
#[derive(Debug, thiserror::Error)]
#[error("o jogo devolveu dados que o Pipo não entende; atualize o Pipo")]
pub(super) enum Misfit {
    Missing(&'static str),
    Other,
}

impl de::Error for Misfit {
    fn custom<T: Display>(_: T) -> Self {
        Self::Other
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

impl From<Misfit> for Fault {
    fn from(misfit: Misfit) -> Self {
        Self(misfit.to_string())
    }
}

/// One value's JSON text. Unlike a `Value`, it keeps the order of keys, which tables need.
#[derive(Clone, Copy)]
struct Lenient<'de>(&'de str);

impl<'de> Lenient<'de> {
    fn or_empty<T: Deserialize<'de> + Default>(self) -> T {
        serde_json::from_str(self.0).unwrap_or_default()
    }

    fn number(self) -> f64 {
        let number = self.0.trim_matches('"').parse::<f64>().ok();
        number.filter(|number| number.is_finite()).unwrap_or_default()
    }

    fn whole(self) -> f64 {
        self.number().round().clamp(-MAX_WHOLE, MAX_WHOLE)
    }
}

macro_rules! read_as {
    ($($method:ident($($unused:ty),*) => $other:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Misfit> {
            self.$other(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0.bytes().next() {
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'"') => self.deserialize_str(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            Some(b'n') | None => visitor.visit_unit(),
            Some(_) if self.number() == self.whole() => self.deserialize_i64(visitor),
            Some(_) => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(!matches!(self.0, "false" | "null" | "0" | r#""""#))
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_i64(self.whole() as i64)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_u64(self.whole() as u64)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_string(self.or_empty())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if matches!(self.0, "null" | "false") {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let items: Vec<&RawValue> = self.or_empty();
        visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(|item| Self(item.get()))))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let fields: Table<&RawValue> = self.or_empty();
        let fields = fields.iter().map(|(key, value)| (key.as_str(), Self(value.get())));
        visitor.visit_map(MapDeserializer::new(fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_enum(self.or_empty::<String>().into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    read_as! {
        deserialize_string() => deserialize_str,
        deserialize_struct(&str, &[&str]) => deserialize_map,
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 char bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct identifier
    }
}

impl<'de> IntoDeserializer<'de, Misfit> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use pipo_engine::{Tables, World};

    use super::*;

    #[test]
    fn a_bent_world_keeps_all_that_can_be_read() {
        let json = r#"{"nome": null, "tick": "3", "sentimentos": 7, "fundo": {"moedas": 2},
            "comuns": {"agua": 41.6, "solo": null},
            "jogadores": {"ana": {"nome": "Ana", "hoje": {"visitas": [], "ajudas": 2}}}}"#;
        let world: World = read(json).unwrap();
        assert_eq!((world.tick, world.commons.water, world.commons.soil), (3, 42, 0));
        assert_eq!(world.name_of("ana"), "Ana");
        assert_eq!(world.players["ana"].today.get("ajudas"), 2);
    }

    #[test]
    fn a_bent_table_keeps_its_order() {
        let json = r#"{"CULTURAS": {"uva": {"minutos": 0.5, "poliniza": 1}, "alho": null}}"#;
        let crops = read::<Tables>(json).unwrap().crops;
        assert_eq!(crops.keys().map(|key| key.as_str()).collect::<Vec<_>>(), ["uva", "alho"]);
        assert_eq!((crops[0].minutes, crops[0].pollinates), (0.5, true));
    }
}
