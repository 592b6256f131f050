//! Telling, from the log alone, that the family plays by other rules than the referee's.
//!
//! Browsers check a command before they send it, so under the same rules only a lost race is
//! refused. Nothing is remembered: the drift clears when the recent rows fit again.

use std::fmt;

use pipo_engine::{Name, Tally};

use crate::facts::history::{Author, Fit, History, Trace};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drift {
    unknown: Vec<Name>,
    refused: Option<Share>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Share {
    refused: usize,
    rows: usize,
}

impl Drift {
    pub fn of(history: &History) -> Option<Self> {
        // Pipo's own rows passed his own referee, and a malformed one fits no rules at all.
        let telling = history.traces.iter().filter_map(|Trace(author, fit)| {
            (*author != Author::Pipo && *fit != Fit::Malformed).then_some(fit)
        });
        let newest_first: Vec<_> = telling.rev().collect();
        let unknown = unknown_names(&newest_first);
        let shares = WINDOWS_ROWS.map(|rows| Share::of(newest_first.iter().copied().take(rows)));
        let refused = shares.into_iter().find(Share::is_too_high);
        (!unknown.is_empty() || refused.is_some()).then_some(Self { unknown, refused })
    }

    /// Whether the family uses things that the rules lack. Refusals alone prove less: new rules
    /// apply to the whole log, so they too refuse some of what was played before them.
    pub(crate) fn names_new_things(&self) -> bool {
        !self.unknown.is_empty()
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.unknown.iter().take(NAMES_TOLD).map(printable).collect();
        let unknown = self.names_new_things().then(|| {
            format!("a família usou coisas que as regras dele não têm ({})", names.join(", "))
        });
        let refused = self.refused.map(|Share { refused, rows }| {
            format!("{refused} das últimas {rows} jogadas da família não valem pelas regras dele")
        });
        f.write_str(&unknown.into_iter().chain(refused).collect::<Vec<_>>().join(", e "))
    }
}

impl Share {
    fn of<'a>(fits: impl ExactSizeIterator<Item = &'a Fit>) -> Self {
        Self { rows: fits.len(), refused: fits.filter(|fit| **fit != Fit::Accepted).count() }
    }

    fn is_too_high(&self) -> bool {
        self.refused >= MIN_REFUSED && self.refused * 100 >= self.rows * MIN_REFUSED_PERCENT
    }
}

/// Most used first, and none if they could all be stray rows.
fn unknown_names(fits: &[&Fit]) -> Vec<Name> {
    let named = fits.iter().filter_map(|fit| match fit {
        Fit::Unknown(name) => Some((name.as_str(), 1)),
        _ => None,
    });
    let uses: Tally = named.collect();
    let mut uses: Vec<_> = uses.iter().collect();
    if uses.len() < MIN_UNKNOWN_NAMES && uses.iter().all(|(_, n)| *n < MIN_USES_OF_A_NAME) {
        return Vec::new();
    }
    uses.sort_by_key(|(_, n)| -n);
    uses.into_iter().map(|(name, _)| name.clone()).collect()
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
