//! Pipo's fixed sentences, from the TOML files in `frases/`.
//!
//! The key `chat.voltei` is the entry `voltei` of `chat.toml`. An entry is a text, or a list of
//! texts that he takes in turn. `{nome}` in a text is a slot, which the code fills.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use toml::{Table, Value};

/// The sentence of a key, with its slots filled: `say!(sentences, "chat.liberei", nome = name)`.
#[macro_export]
macro_rules! say {
    ($sentences:expr, $key:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $sentences.filled($key, &[$((stringify!($slot), &$value as &dyn ::std::fmt::Display)),*])
    };
}

/// The built-in sentences, with the operator's own in their place. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Sentences {
    own: Arc<Entries>,
    turn: usize,
}

type Entries = BTreeMap<String, Vec<String>>;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/frases");
static BUILT_IN: LazyLock<Entries> = LazyLock::new(|| {
    let read = |(topic, text)| entries(topic, text).unwrap_or_default();
    crate::files(&FILES).flat_map(read).filter_map(|(key, texts)| Some((key, texts?))).collect()
});

impl Sentences {
    /// The names of the files, less `.toml`.
    pub fn topics() -> impl Iterator<Item = &'static str> {
        crate::files(&FILES).map(|(topic, _)| topic)
    }

    /// Takes the sound entries of the operator's file on `topic`, and says what is wrong with the
    /// rest. A slip must not leave him speechless, so those keep their built-in text.
    pub fn override_with(&mut self, topic: &str, file: &str) -> Vec<String> {
        let entries = match entries(topic, file) {
            Ok(entries) => entries,
            Err(line) => return vec![format!("a linha {line} não está na forma nome = \"texto\"")],
        };
        let mut faults = Vec::new();
        for (key, texts) in entries {
            match fitting(&key, texts) {
                Ok(texts) => _ = Arc::make_mut(&mut self.own).insert(key, texts),
                Err(fault) => faults.push(fault),
            }
        }
        faults
    }

    /// The same sentences, taking the `turn`th text of each list, round and round.
    pub fn at_turn(&self, turn: usize) -> Self {
        Self { own: Arc::clone(&self.own), turn }
    }

    /// Every text of an entry, with its slots unfilled.
    pub fn texts(&self, key: &str) -> &[String] {
        self.own.get(key).or_else(|| BUILT_IN.get(key)).map_or(&[], Vec::as_slice)
    }

    /// What [`say!`] calls. Braces in a slot's value stay text.
    pub fn filled(&self, key: &str, slots: &[(&str, &dyn Display)]) -> String {
        let texts = self.texts(key);
        debug_assert!(!texts.is_empty(), "there is no sentence {key}");
        let text = texts.get(self.turn % texts.len().max(1)).map_or("", String::as_str);
        let mut filled = String::new();
        for (words, slot) in pieces(text) {
            filled.push_str(words);
            let value = slots.iter().find(|(name, _)| Some(*name) == slot);
            debug_assert!(value.is_some() == slot.is_some(), "{key} needs {slot:?}");
            if let Some((_, value)) = value {
                let _ = write!(filled, "{value}");
            }
        }
        filled
    }
}

/// A key with its texts, if that is what it holds.
type Entry = (String, Option<Vec<String>>);

/// The error is the number of a line.
fn entries(topic: &str, file: &str) -> Result<Vec<Entry>, usize> {
    let table: Table = file.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| file.get(..span.start)).unwrap_or_default();
        before.matches('\n').count() + 1
    })?;
    let text = |value: &Value| Some(value.as_str()?.trim().to_owned()).filter(|t| !t.is_empty());
    let texts = |value: &Value| match value.as_array() {
        Some(list) if !list.is_empty() => list.iter().map(text).collect(),
        _ => Some(vec![text(value)?]),
    };
    Ok(table.iter().map(|(name, value)| (format!("{topic}.{name}"), texts(value))).collect())
}

/// `texts`, if they can stand for the built-in entry of `key`.
fn fitting(key: &str, texts: Option<Vec<String>>) -> Result<Vec<String>, String> {
    let built_in = BUILT_IN.get(key).ok_or_else(|| format!("a frase {key} não existe"))?;
    let texts = texts.ok_or_else(|| format!("a frase {key} precisa de um texto entre aspas"))?;
    if let Some(stray) = slots(&texts).find(|slot| slots(built_in).all(|known| known != *slot)) {
        return Err(format!("a frase {key} não tem o campo {{{stray}}}"));
    }
    Ok(texts)
}

fn slots(texts: &[String]) -> impl Iterator<Item = &str> {
    texts.iter().flat_map(|text| pieces(text)).filter_map(|(_, slot)| slot)
}

/// Runs of words, each with the slot that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive('}').map(|piece| {
        let split = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        split.map_or((piece, None), |(words, slot)| (words, Some(slot)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(file: &str) -> (Sentences, Vec<String>) {
        let mut sentences = Sentences::default();
        let faults = sentences.override_with("chat", file);
        (sentences, faults)
    }

    #[test]
    fn every_built_in_entry_is_sound() {
        for (topic, file) in crate::files(&FILES) {
            assert_eq!(Sentences::default().override_with(topic, file), [""; 0], "{topic}");
        }
    }

    #[test]
    fn a_list_is_taken_in_turn_and_a_value_stays_text() {
        let (own, _) = with(r#"liberei = ["Oi, {nome}!", "{nome}, oi."]"#);
        let said = [0, 1, 2].map(|turn| say!(own.at_turn(turn), "chat.liberei", nome = "{nome}"));
        assert_eq!(said, ["Oi, {nome}!", "{nome}, oi.", "Oi, {nome}!"]);
    }

    #[test]
    fn a_faulty_entry_is_named_and_keeps_its_built_in_text() {
        let (own, faults) = with("voltei = \"Oi, {nome}\"\nvoltie = \"Oi\"\nanunciei = \"Pronto\"");
        assert_eq!(
            faults,
            ["a frase chat.voltei não tem o campo {nome}", "a frase chat.voltie não existe"]
        );
        assert_eq!(say!(own, "chat.voltei"), say!(Sentences::default(), "chat.voltei"));
        assert_eq!(say!(own, "chat.anunciei"), "Pronto");
        assert!(with("\nvoltei = Oi").1[0].contains("linha 2"));
    }
}
