//! The built-in rules give the answers that the game's own engine gave.

use std::collections::HashMap;

use pipo_engine::{Builtin, Command, Rules};

use crate::support::vectors;

fn check(name: &str) {
    let (charter, rows) = vectors::log(name);
    let expected = vectors::text(&format!("{name}.expected.tsv"));
    let states = vectors::text(&format!("{name}.states.tsv"));
    let states: HashMap<_, _> = states.lines().filter_map(|line| line.split_once('\t')).collect();
    assert_eq!(rows.len(), expected.lines().count());

    let mut referee = Builtin::new().found(&charter).unwrap();
    for (row, expected) in rows.into_iter().zip(expected.lines()) {
        let command = Command::parse(row.dados);
        let outcome = referee.apply(&command).unwrap().outcome;
        let world = referee.world().unwrap();
        if let Some(state) = states.get(row.ordem.to_string().as_str()) {
            assert_eq!(world.canonical_json(), *state);
        }
        let verdict = if outcome.is_ok() { "ok" } else { "refused" };
        let found = format!("{}\t{verdict}\t{}", row.ordem, world.fingerprint());
        assert_eq!(found, expected, "{} gave {outcome:?}", command.json());
    }
}

macro_rules! every_row_matches {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            super::check(&stringify!($name).replace('_', "-"));
        }
    )*};
}

mod every_row_matches_in {
    every_row_matches!(
        first_hour family builders ruin cold bakers drought
        rough rough_builders rough_bakers rough_seasons
    );
}

#[test]
fn a_year_of_play_ends_on_the_same_fingerprint() {
    let (charter, rows) = vectors::log("year");
    let mut referee = Builtin::new().found(&charter).unwrap();
    for row in rows {
        referee.apply(&Command::parse(row.dados)).unwrap().outcome.unwrap();
    }
    assert_eq!(referee.world().unwrap().fingerprint(), "6be9677b");
}
