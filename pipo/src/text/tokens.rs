//! Matching what people meant, while keeping what they typed.
//!
//! A pattern is a regular expression over whole words, which are folded, spelt out ("qnd" is
//! "quando", "para" is "pra") and, if they are numbers, in digits. The marks `, . ? : /` are words.

use regex_lite::Regex;
use unicode_normalization::char::is_combining_mark;

use crate::text::duration;

/// No message is longer, and the work on one stays bounded.
const MAX_TOKENS: usize = 200;

/// Declares patterns, each compiled when it is first used.
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $source:expr;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<$crate::text::tokens::Pattern> =
            std::sync::LazyLock::new(|| $crate::text::tokens::Pattern::new(&$source));
    )+};
}
pub(crate) use patterns;

/// A run of letters, a run of digits, or one other character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token<'t> {
    pub typed: &'t str,
    /// As patterns see it. It is empty for an emoji or a quote, which they skip.
    pub word: String,
    follows_a_space: bool,
}

pub(crate) struct Pattern(Regex);

/// A phrase, cut at a match.
pub(crate) struct Found<'p, 't> {
    pub before: &'p [Token<'t>],
    pub matched: &'p [Token<'t>],
    pub after: &'p [Token<'t>],
    groups: Vec<(&'static str, String)>,
}

pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest) = (Vec::<Token<'_>>::new(), text);
    while let Some(first) = rest.trim_start().chars().next().filter(|_| tokens.len() < MAX_TOKENS) {
        let run = rest.trim_start();
        let follows_a_space = tokens.is_empty() || run.len() < rest.len();
        let goes_on = |c: char| match first {
            '0'..='9' => c.is_ascii_digit(),
            _ => first.is_alphabetic() && (c.is_alphabetic() || is_combining_mark(c)),
        };
        let end = run.find(|c| !goes_on(c)).unwrap_or(run.len()).max(first.len_utf8());
        let (typed, after) = run.split_at(end);
        let is_unit = !follows_a_space && tokens.last().is_some_and(Token::is_in_digits);
        let word = match first {
            '0'..='9' | ',' | '.' | '?' | ':' | '/' => typed.to_owned(),
            '!' | ';' | '…' => ".".to_owned(),
            '-' if is_unit && after.starts_with(|c: char| c.is_ascii_digit()) => "/".to_owned(),
            _ if !first.is_alphabetic() => String::new(),
            _ if is_unit => pipo_inbox::fold(typed),
            _ => meant(typed),
        };
        tokens.push(Token { typed, word, follows_a_space });
        rest = after;
    }
    join_spelt_numbers(&mut tokens);
    tokens
}

/// The text of `phrase`, as it was typed.
pub(crate) fn typed(phrase: &[Token<'_>]) -> String {
    let pieces = phrase.iter().flat_map(|it| [if it.follows_a_space { " " } else { "" }, it.typed]);
    pieces.collect::<String>().trim().to_owned()
}

/// Its words, without the marks.
pub(crate) fn words<'p>(phrase: &'p [Token<'_>]) -> impl Iterator<Item = &'p str> {
    phrase.iter().map(|token| &*token.word).filter(|word| word.starts_with(char::is_alphanumeric))
}

pub(crate) fn has_words(phrase: &[Token<'_>]) -> bool {
    words(phrase).next().is_some()
}

impl Token<'_> {
    fn is_in_digits(&self) -> bool {
        self.typed.starts_with(|c: char| c.is_ascii_digit())
    }
}

impl Pattern {
    /// A `^` may open `source`, and a `$` close it.
    #[expect(clippy::expect_used, reason = "patterns are literals, and the tests run them")]
    pub(crate) fn new(source: &str) -> Self {
        let (start, source) = source.strip_prefix('^').map_or(("", source), |rest| ("^", rest));
        let (end, source) = source.strip_suffix('$').map_or(("", source), |rest| ("$", rest));
        Self(Regex::new(&format!("{start} (?:{source}) {end}")).expect("a sound pattern"))
    }

    pub(crate) fn find<'p, 't>(&'static self, phrase: &'p [Token<'t>]) -> Option<Found<'p, 't>> {
        let (mut line, mut starts) = (" ".to_owned(), Vec::new());
        for (place, token) in phrase.iter().enumerate().filter(|(_, it)| !it.word.is_empty()) {
            starts.push((line.len(), place));
            line.extend([&*token.word, " "]);
        }
        let captures = self.0.captures(&line)?;
        let bytes = captures.get(0)?.range();
        starts.retain(|(start, _)| bytes.contains(start));
        let (first, end) = (starts.first()?.1, starts.last()?.1 + 1);
        let names = self.0.capture_names().flatten();
        let groups = names.filter_map(|name| Some((name, captures.name(name)?.as_str().into())));
        Some(Found {
            before: &phrase[..first],
            matched: &phrase[first..end],
            after: &phrase[end..],
            groups: groups.collect(),
        })
    }

    pub(crate) fn is_in(&'static self, phrase: &[Token<'_>]) -> bool {
        self.find(phrase).is_some()
    }

    /// What follows the match, or all of `phrase` if there is none.
    pub(crate) fn skip<'p, 't>(&'static self, phrase: &'p [Token<'t>]) -> &'p [Token<'t>] {
        self.find(phrase).map_or(phrase, |found| found.after)
    }

    /// What precedes the match, or all of `phrase` if there is none.
    pub(crate) fn cut<'p, 't>(&'static self, phrase: &'p [Token<'t>]) -> &'p [Token<'t>] {
        self.find(phrase).map_or(phrase, |found| found.before)
    }
}

impl Found<'_, '_> {
    pub(crate) fn group(&self, name: &str) -> Option<&str> {
        self.groups.iter().find(|(known, _)| *known == name).map(|(_, words)| words.trim())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.group(name).is_some()
    }

    pub(crate) fn number(&self, name: &str) -> Option<u32> {
        self.group(name)?.parse().ok()
    }
}

fn meant(typed: &str) -> String {
    let word = pipo_classifier::words(typed).join(" ");
    // As dictation leaves it.
    if word == "virgula" {
        return ",".to_owned();
    }
    duration::spelt(&word).map_or(word, |number| number.to_string())
}

/// "vinte e cinco" is one number, and "20 e 5" is two.
fn join_spelt_numbers(tokens: &mut [Token<'_>]) {
    let spelt =
        |token: &Token<'_>| token.word.parse::<u32>().ok().filter(|_| !token.is_in_digits());
    for place in 0..tokens.len() {
        if let [tens, and, units, ..] = &mut tokens[place..]
            && let (Some(many @ 20..=90), "e", Some(few @ 1..=9)) =
                (spelt(tens), &*and.word, spelt(units))
        {
            (tens.word, and.word) = (String::new(), String::new());
            units.word = (many + few).to_string();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    patterns! { ASKS = r"me avisa quando( for)? (?<hour>\d+) h"; }

    #[test]
    fn a_pattern_sees_what_was_meant_and_cuts_what_was_typed() {
        let phrase = tokens("Ôô Pipo! mi AVISAAA qnd for 8h: “Feijão” 🍲");
        let found = ASKS.find(&phrase).unwrap();
        assert_eq!([found.before, found.after].map(typed), ["Ôô Pipo!", ": “Feijão” 🍲"]);
        assert_eq!(found.number("hour"), Some(8));
    }

    #[test]
    fn spelt_numbers_are_in_digits() {
        let phrase = tokens("duas e vinte e cinco, 20 e 5");
        assert_eq!(words(&phrase).collect::<Vec<_>>(), ["2", "e", "25", "20", "e", "5"]);
    }
}
