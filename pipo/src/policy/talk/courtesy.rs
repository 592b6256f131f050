//! What is left of a clause without his name and without politeness.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::clauses::{Clause, spaced};

pub(super) const HIS_NAMES: &str = "pipo|pipinho|pipao|pipito";
/// No clause opens or closes with more courtesies than this.
const MAX_LAYERS: usize = 8;

/// Each phrase after its place, the longest first.
static PHRASES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let lines = include_str!("courtesy.txt").lines().filter_map(|line| line.split_once(':'));
    let phrases = lines.flat_map(|(place, all)| all.split('|').map(move |it| (place, spaced(it))));
    let mut phrases: Vec<_> = phrases.collect();
    phrases.sort_by_key(|(_, phrase)| Reverse(phrase.len()));
    phrases
});

pub(super) fn without_his_name(clause: &Clause) -> Clause {
    let others = clause.words().filter(|word| HIS_NAMES.split('|').all(|name| name != *word));
    clause.reworded(others.fold(" ".to_owned(), |spaced, word| spaced + word + " "))
}

pub(super) fn gist(clause: &Clause) -> Clause {
    let mut gist = without_his_name(clause).spaced().to_owned();
    for _ in 0..MAX_LAYERS {
        let peeled = PHRASES.iter().find_map(|(place, phrase)| match *place {
            "anywhere" => gist.split_once(phrase).map(|(start, end)| format!("{start} {end}")),
            "opening" => gist.strip_prefix(phrase).map(|rest| format!(" {rest}")),
            "closing" => gist.strip_suffix(phrase).map(|rest| format!("{rest} ")),
            _ => (gist == *phrase).then(|| " ".to_owned()),
        });
        let Some(peeled) = peeled else { break };
        gist = peeled;
    }
    clause.reworded(gist)
}
