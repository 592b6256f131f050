//! Splitting a JSON object into its members, which stay text.
//!
//! serde_json can do this with `RawValue`, but took two thirds of a replay doing it. This checks
//! the structure and no more: each value is read, by serde_json if need be, when it is used.

use crate::MAX_ROW_DEPTH;

/// Calls `visit` with each key, less its quotes, and its value. `None` if `json` is not one whole
/// object, or is nested past the limit of a command.
pub(crate) fn members<'a>(json: &'a str, mut visit: impl FnMut(&'a str, &'a str)) -> Option<()> {
    let mut scanner = Scanner { json, at: 0 };
    scanner.expect(b'{')?;
    scanner.object(1, &mut visit)?;
    scanner.peek().is_none().then_some(())
}

/// Like [`members`], for each row of a list. `end` is called after each, and may give up.
pub(crate) fn objects<'a, T: Default>(
    json: &'a str,
    visit: impl Fn(&mut T, &'a str, &'a str),
    mut end: impl FnMut(T) -> Option<()>,
) -> Option<()> {
    let mut scanner = Scanner { json, at: 0 };
    scanner.expect(b'[')?;
    scanner.list(b']', |scanner| {
        let mut found = T::default();
        scanner.expect(b'{')?;
        scanner.object(0, &mut |key, value| visit(&mut found, key, value))?;
        end(found)
    })?;
    scanner.peek().is_none().then_some(())
}

/// What the JSON string `value` holds, if that needs no unescaping.
#[inline]
pub(crate) fn plain_text(value: &str) -> Option<&str> {
    let (text, rest) = up_to_a_quote(value.strip_prefix('"')?)?;
    (rest == "\"").then_some(text)
}

/// Splits `json` just before its first quote or backslash.
#[inline]
pub(crate) fn up_to_a_quote(json: &str) -> Option<(&str, &str)> {
    json.split_at_checked(quote_or_backslash(json.as_bytes())?)
}

struct Scanner<'a> {
    json: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    /// From just inside the opening brace.
    fn object(&mut self, depth: usize, visit: &mut impl FnMut(&'a str, &'a str)) -> Option<()> {
        self.list(b'}', |scanner| {
            scanner.expect(b'"')?;
            let key_start = scanner.at;
            scanner.string()?;
            let key = scanner.json.get(key_start..scanner.at - 1)?;
            scanner.expect(b':')?;
            scanner.peek()?;
            let start = scanner.at;
            scanner.value(depth)?;
            visit(key, scanner.json.get(start..scanner.at)?);
            Some(())
        })
    }

    #[inline]
    fn value(&mut self, depth: usize) -> Option<()> {
        let first = self.next()?;
        match first {
            b'"' => self.string(),
            b'{' | b'[' => self.nested(first, depth + 1),
            _ => {
                let is_bare = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
                self.at += self.rest().iter().take_while(is_bare).count();
                matches!(first, b'0'..=b'9' | b'-' | b't' | b'f' | b'n').then_some(())
            }
        }
    }

    fn nested(&mut self, opening: u8, depth: usize) -> Option<()> {
        match opening {
            _ if depth > MAX_ROW_DEPTH => None,
            b'{' => self.object(depth, &mut ignore),
            _ => self.list(b']', |scanner| scanner.value(depth)),
        }
    }

    #[inline]
    fn list(&mut self, end: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        if self.peek()? == end {
            return self.expect(end);
        }
        loop {
            item(self)?;
            match self.next()? {
                b',' => {}
                other => return (other == end).then_some(()),
            }
        }
    }

    /// From just inside the opening quote.
    #[inline]
    fn string(&mut self) -> Option<()> {
        loop {
            self.at += quote_or_backslash(self.rest())? + 1;
            if self.json.as_bytes().get(self.at - 1) == Some(&b'"') {
                return Some(());
            }
            self.at += 1;
        }
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.next()? == byte).then_some(())
    }

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.at += 1)
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.json.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' | b'\n' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.json.as_bytes().get(self.at..).unwrap_or_default()
    }
}

fn ignore(_: &str, _: &str) {}

/// Looks at eight bytes at a time. Most strings end within the first word or two, too soon for a
/// call to `memchr` to pay.
#[inline]
fn quote_or_backslash(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let marks = |word: u64, byte: u8| {
        let zeroed = word ^ (ONES * u64::from(byte));
        zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7)
    };
    let (words, tail) = bytes.as_chunks::<8>();
    for (index, word) in words.iter().map(|word| u64::from_le_bytes(*word)).enumerate() {
        let found = marks(word, b'"') | marks(word, b'\\');
        if found != 0 {
            return Some(index * 8 + found.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|byte| matches!(byte, b'"' | b'\\')).map(|at| words.len() * 8 + at)
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value, json};

    use super::*;

    fn split(json: &str) -> Option<Value> {
        let mut found = Map::new();
        members(json, |key, value| {
            _ = found.insert(key.into(), serde_json::from_str(value).unwrap())
        })?;
        Some(found.into())
    }

    fn any(dice: &mut fastrand::Rng, depth: u32) -> Value {
        let letters = ['a', '"', '\\', '{', ']', ',', ':', ' ', '\n', 'ã', '😍', '\u{a2}'];
        match dice.u8(..if depth < 4 { 7 } else { 5 }) {
            0 => [Value::Null, true.into(), false.into()][dice.usize(..3)].clone(),
            1 => json!(dice.i64(..)),
            2 => json!(dice.f64() * -1e-20),
            3 | 4 => {
                (0..dice.u8(..30)).map(|_| dice.choice(letters).unwrap()).collect::<String>().into()
            }
            5 => (0..dice.u8(..4)).map(|_| any(dice, depth + 1)).collect(),
            _ => object(dice, depth + 1),
        }
    }

    fn object(dice: &mut fastrand::Rng, depth: u32) -> Value {
        (0..dice.u8(..5)).map(|n| (format!("chave{n}"), any(dice, depth))).collect()
    }

    #[test]
    fn it_splits_what_serde_writes_and_refuses_it_cut_anywhere() {
        for seed in 0..500 {
            let object = object(&mut fastrand::Rng::with_seed(seed), 0);
            for text in [format!("{object}"), format!("{object:#}")] {
                assert_eq!(split(&text).as_ref(), Some(&object), "seed {seed}");
                let mut cuts = (0..text.len()).filter_map(|end| text.get(..end));
                assert_eq!(cuts.find(|cut| members(cut, ignore).is_some()), None);
            }
        }
    }

    #[test]
    fn anything_but_one_object_is_refused() {
        for text in ["null", "[]", "{}{}", r#"{"a":}"#, r#"{"a":1,}"#, r#"{"a" 1}"#, r#"{"a":[1}}"#]
        {
            assert_eq!(members(text, ignore), None, "{text}");
        }
    }
}
