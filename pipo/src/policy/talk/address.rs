//! Whether a letter speaks to him, or only of him.

use pipo_engine::{Tables, World};
use pipo_inbox::{Kind, Letter};

use super::clauses::{Clause, clauses};
use super::courtesy::{HIS_NAMES, gist};
use crate::facts::almanac::things;

/// After these, his name is something spoken of.
const ARTICLES: &str =
    "o $|do $|pro $|ao $|no $|pelo $|pra $|com $|de $|esse $|desse $|nosso $|um $";
/// "O Pipo, como faz pão?" is "Ô Pipo" without its accent.
const CALLS: &str = "^ o pipo $|^ o pipo voce|^ o pipo como|^ o pipo qua*|^ o pipo porque|\
                     ^ o pipo por que|^ o pipo o que|^ o pipo quem|^ o pipo cade|^ o pipo me da";
const OTHERS: &str = "fulano|gente|pessoal|galera|familia|mae|pai|vo|vovo|tio|tia|filha";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Address {
    /// In private, or with his name set apart.
    Plain,
    /// On the wall, with his name in the middle of other words.
    Named,
    /// On the wall, and to nobody in particular.
    Unnamed,
}

impl Address {
    /// `None` if it is surely not for him.
    pub(super) fn of(letter: &Letter, world: &World, tables: &Tables) -> Option<Self> {
        match letter.kind {
            _ if letter.text.is_empty() => None,
            Kind::Direct | Kind::Reaction(_) => Some(Self::Plain),
            Kind::Arrival => None,
            Kind::Mention | Kind::Wall => Self::on_the_wall(letter, world, tables),
        }
    }

    fn on_the_wall(letter: &Letter, world: &World, tables: &Tables) -> Option<Self> {
        let clauses = clauses(&letter.text, &things(world, tables, &letter.text));
        let hails = letter.text.starts_with(['ô', 'Ô', 'ó', 'Ó']);
        let calls_him = |clause: &&Clause| {
            let before = clause.before(HIS_NAMES);
            before.is_some_and(|before| hails || !before.has(ARTICLES))
                || clause.has(CALLS) && clauses.first().is_some_and(|first| first.has(CALLS))
        };
        let mut calls = clauses.iter().filter(calls_him).peekable();
        let is_called = calls.peek().is_some();
        if calls.any(|clause| gist(clause).is_empty()) {
            return Some(Self::Plain);
        }
        let opens_with_another = clauses.first().and_then(|first| first.before(OTHERS));
        let calls_another = opens_with_another.is_some_and(|before| before.is_empty())
            || clauses.iter().map(gist).any(|it| it.has(OTHERS) && it.words().count() == 1);
        match letter.kind {
            _ if calls_another => None,
            Kind::Mention => is_called.then_some(Self::Named),
            _ => Some(Self::Unnamed),
        }
    }
}
