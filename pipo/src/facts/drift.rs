//! Telling, from the log alone, that the family plays by other rules than the referee's.
//!
//! Browsers check a command before they send it, so under the same rules only a lost race is
//! refused.

use std::collections::BTreeMap;
use std::fmt;

use pipo_engine::{Name, Ordem, Refusal, Tally};
use serde::{Deserialize, Serialize};

use crate::facts::history::{Author, Fit, History, TRACES_KEPT, Trace};

/// The short window notices soon, and the long one does not let go in a lull.
const WINDOWS_ROWS: [usize; 2] = [100, usize::MAX];
/// Fewer than this can be one unlucky evening, however young the village.
const MIN_REFUSED: usize = 12;
const MIN_REFUSED_PERCENT: usize = 9;
/// A stray row names something once. A new rule is used again, or comes with others.
const MIN_USES_OF_A_NAME: i64 = 2;
const MIN_UNKNOWN_NAMES: usize = 3;

const NAMES_TOLD: usize = 5;
const NAME_MAX_CHARS: usize = 30;

/// The signs that the rules have changed. It reads as a clause in Portuguese.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift {
    /// The rows that name something new, unless they could all be strays.
    unknown: Vec<(Ordem, Name)>,
    refused: Option<Share>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Share {
    refused: usize,
    rows: usize,
    /// Those of the refused that name nothing new.
    plain: Vec<Ordem>,
}

impl Drift {
    /// The signs in the last rows. It remembers nothing, so they clear when those fit again.
    pub fn of(history: &History) -> Option<Self> {
        Self::in_the_last_rows(history, history.traces.len() as Ordem)
    }

    /// Like [`Self::of`], for the history that row `cursor` left.
    pub(crate) fn in_the_last_rows(history: &History, cursor: Ordem) -> Option<Self> {
        Self::among(&telling_rows(history, cursor).collect::<Vec<_>>())
    }

    /// The signs in what was played after row `since`.
    pub(crate) fn after(since: Ordem, history: &History, cursor: Ordem) -> Option<Self> {
        let rows = telling_rows(history, cursor).take_while(|(ordem, _)| *ordem > since);
        let recent = Self::among(&rows.collect::<Vec<_>>());
        match (Self::in_passing(since, history), recent) {
            (Some(earlier), Some(recent)) => Some(earlier.updated(recent)),
            (earlier, recent) => earlier.or(recent),
        }
    }

    /// Whether the family uses things that the rules lack. Refusals alone prove less: new rules
    /// apply to the whole log, so they too refuse some of what was played before them.
    pub(crate) fn names_new_things(&self) -> bool {
        !self.unknown.is_empty()
    }

    pub(crate) fn of_names_alone(self) -> Option<Self> {
        self.names_new_things().then_some(Self { refused: None, ..self })
    }

    /// The latest signs of each kind.
    pub(crate) fn updated(self, recent: Self) -> Self {
        let unknown = if recent.names_new_things() { recent.unknown } else { self.unknown };
        Self { unknown, refused: recent.refused.or(self.refused) }
    }

    /// The rows that tell of it.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Ordem> {
        let refused = self.refused.iter().flat_map(|share| &share.plain);
        self.unknown.iter().map(|(ordem, _)| ordem).chain(refused).copied()
    }

    /// Whether it stands under other rules, which give those of its rows these `refusals`.
    pub(crate) fn outlasts(&self, refusals: &BTreeMap<Ordem, String>) -> bool {
        let is_still_unknown = |(ordem, name): &&(Ordem, Name)| {
            let ways = [Refusal::UnknownCommand(name.clone()), Refusal::UnknownName(name.clone())];
            ways.iter().any(|way| refusals.get(ordem) == Some(&way.to_string()))
        };
        let is_mostly_refused = |share: &Share| {
            share.plain.iter().filter(|row| refusals.contains_key(row)).count() * 2 > share.refused
        };
        !could_be_strays(self.unknown.iter().filter(is_still_unknown))
            || self.refused.as_ref().is_some_and(is_mostly_refused)
    }

    /// New names that came and went between two looks at the log.
    fn in_passing(since: Ordem, history: &History) -> Option<Self> {
        let (last, _) = history.strangers.back()?;
        let since = since.max(last.saturating_sub(TRACES_KEPT as Ordem));
        let near = history.strangers.iter().rev().take_while(|(ordem, _)| *ordem > since);
        let unknown: Vec<_> = near.cloned().collect();
        (!could_be_strays(&unknown)).then_some(Self { unknown, refused: None })
    }

    fn among(newest_first: &[(Ordem, &Fit)]) -> Option<Self> {
        let named = newest_first.iter().filter_map(|(ordem, fit)| match fit {
            Fit::Unknown(name) => Some((*ordem, name.clone())),
            _ => None,
        });
        let unknown = Some(named.collect::<Vec<_>>()).filter(|named| !could_be_strays(named));
        let shares =
            WINDOWS_ROWS.map(|rows| Share::of(&newest_first[..rows.min(newest_first.len())]));
        let refused = shares.into_iter().find(Share::is_too_high);
        (unknown.is_some() || refused.is_some())
            .then(|| Self { unknown: unknown.unwrap_or_default(), refused })
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let uses = uses(&self.unknown);
        let mut uses: Vec<_> = uses.iter().collect();
        uses.sort_by_key(|(_, n)| -n);
        let names: Vec<_> = uses.iter().take(NAMES_TOLD).map(|(name, _)| printable(name)).collect();
        let unknown = self.names_new_things().then(|| {
            format!("a família usou coisas que as regras dele não têm ({})", names.join(", "))
        });
        let refused = self.refused.as_ref().map(|Share { refused, rows, .. }| {
            format!("{refused} das últimas {rows} jogadas da família não valem pelas regras dele")
        });
        f.write_str(&unknown.into_iter().chain(refused).collect::<Vec<_>>().join(", e "))
    }
}

impl Share {
    fn of(rows: &[(Ordem, &Fit)]) -> Self {
        let plain = rows.iter().filter(|(_, fit)| **fit == Fit::Refused);
        Self {
            refused: rows.iter().filter(|(_, fit)| **fit != Fit::Accepted).count(),
            rows: rows.len(),
            plain: plain.map(|(ordem, _)| *ordem).collect(),
        }
    }

    fn is_too_high(&self) -> bool {
        self.refused >= MIN_REFUSED && self.refused * 100 >= self.rows * MIN_REFUSED_PERCENT
    }
}

/// Newest first. Pipo's own rows passed his own referee, and a malformed one fits no rules at all.
fn telling_rows(history: &History, cursor: Ordem) -> impl Iterator<Item = (Ordem, &Fit)> {
    let rows = (1..=cursor).rev().zip(history.traces.iter().rev());
    rows.filter_map(|(ordem, Trace(author, fit))| {
        (*author != Author::Pipo && *fit != Fit::Malformed).then_some((ordem, fit))
    })
}

fn could_be_strays<'a>(named: impl IntoIterator<Item = &'a (Ordem, Name)>) -> bool {
    let uses = uses(named);
    uses.iter().count() < MIN_UNKNOWN_NAMES && uses.iter().all(|(_, n)| n < MIN_USES_OF_A_NAME)
}

fn uses<'a>(named: impl IntoIterator<Item = &'a (Ordem, Name)>) -> Tally {
    named.into_iter().map(|(_, name)| (name.as_str(), 1)).collect()
}

/// Anyone with the key can put anything in a name.
fn printable(name: &Name) -> String {
    let plain = |c: char| if c.is_alphanumeric() || "_-".contains(c) { c } else { '?' };
    name.chars().take(NAME_MAX_CHARS).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs of rows: `.` accepted, `x` refused, `m` malformed, `p` and `r` Pipo's own, accepted
    /// and refused. Anything else is an unknown name.
    fn told(runs: &[(&str, usize)]) -> Option<String> {
        let trace = |row| match row {
            "." => Trace(Author::Family, Fit::Accepted),
            "x" => Trace(Author::Family, Fit::Refused),
            "m" => Trace(Author::Nobody, Fit::Malformed),
            "p" => Trace(Author::Pipo, Fit::Accepted),
            "r" => Trace(Author::Pipo, Fit::Refused),
            name => Trace(Author::Family, Fit::Unknown(name.into())),
        };
        let mut history = History::default();
        history.traces = runs.iter().flat_map(|(row, times)| vec![trace(row); *times]).collect();
        Drift::of(&history).map(|drift| drift.to_string())
    }

    #[test]
    fn stray_rows_in_a_young_village_are_not_drift() {
        assert_eq!(told(&[]), None);
        assert_eq!(told(&[(".", 2), ("VOAR", 1)]), None);
        assert_eq!(told(&[(".", 2), ("VOAR", 1), ("jaca", 1), ("x", 5), ("m", 50)]), None);
    }

    #[test]
    fn a_new_name_counts_once_it_is_used_again_or_has_company() {
        let twice = told(&[("GUARDAR", 1), (".", 200), ("PEGAR", 2)]).unwrap();
        assert_eq!(twice, "a família usou coisas que as regras dele não têm (PEGAR, GUARDAR)");
        assert!(told(&[("a", 1), ("b", 1), ("c", 1)]).is_some());
    }

    #[test]
    fn many_refusals_are_drift() {
        assert_eq!(told(&[(".", 280), ("x", 11)]), None);
        assert_eq!(
            told(&[(".", 280), ("x", 12)]).unwrap(),
            "12 das últimas 100 jogadas da família não valem pelas regras dele"
        );
    }

    #[test]
    fn it_outlasts_a_lull_and_clears_when_the_rows_fit_again() {
        assert!(told(&[("x", 27), (".", 273)]).is_some());
        assert_eq!(told(&[("x", 26), (".", 274)]), None);
    }

    #[test]
    fn his_own_rows_neither_cause_nor_hide_it() {
        assert_eq!(told(&[(".", 20), ("r", 100)]), None);
        assert!(told(&[(".", 30), ("x", 12), ("p", 250)]).is_some());
    }

    #[test]
    fn a_name_cannot_write_on_the_terminal() {
        assert!(told(&[("\u{1b}[2J\noi", 2)]).unwrap().ends_with("(??2J?oi)"));
    }
}
