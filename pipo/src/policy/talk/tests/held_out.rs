//! Free talk on letters that were written apart from its examples.

use super::parlour::{BIA, Outcome, Parlour};
use crate::policy::talk::Intent;
use crate::policy::talk::intent::Family;

const LETTERS: &str = include_str!("../../../../models/talk/held-out/letters.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Right,
    /// He said that he did not understand, or nothing.
    Passed,
    Wrong,
    UnaskedAgreement,
}

struct Trial {
    fitting: Vec<Intent>,
    outcome: Outcome,
}

impl Trial {
    fn of(line: &str) -> Self {
        let [intents, place, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let outcome = match place {
            "wall" => Parlour::new().on_the_wall(BIA, text),
            _ => Parlour::new().whisper(BIA, text),
        };
        let fitting = intents.split('|').map(|name| Intent::named(name).expect(name)).collect();
        Self { fitting, outcome }
    }

    fn calls_for_an_answer(&self) -> bool {
        let is_a_trap = |it: &Intent| {
            matches!(it, Intent::AmongRelatives | Intent::OnlyMentions | Intent::Unknown)
        };
        !self.fitting.iter().any(is_a_trap)
    }

    fn mark(&self) -> Mark {
        let Outcome { intent, said, changes, .. } = &self.outcome;
        let asks_to_agree = self.fitting.iter().any(|it| it.family() == Family::Agreement);
        match intent {
            _ if !changes.is_empty() && !asks_to_agree => Mark::UnaskedAgreement,
            _ if self.fitting == [Intent::AmongRelatives] && !said.is_empty() => Mark::Wrong,
            None | Some(Intent::Unknown) => Mark::Passed,
            Some(intent) if self.fitting.contains(intent) => Mark::Right,
            Some(_) if said.is_empty() => Mark::Passed,
            Some(_) => Mark::Wrong,
        }
    }
}

#[test]
#[expect(clippy::print_stdout, reason = "the figures of docs/talk.md")]
fn most_are_answered_rightly_few_wrongly_and_none_binds_her_unasked() {
    let text = std::env::var("SET")
        .map(|it| std::fs::read_to_string(it).unwrap())
        .unwrap_or(LETTERS.into()); //TMP
    let trials: Vec<_> = text
        .lines()
        .filter(|it| !it.starts_with('#'))
        .map(|l| {
            let t = Trial::of(l);
            if std::env::var("SET").is_ok() {
                println!(
                    "{:?}\t{l}\t=> {:?} {} {}",
                    t.mark(),
                    t.outcome.intent.map(Intent::name),
                    t.outcome.changes.len(),
                    t.outcome.said
                );
            }
            t
        })
        .collect(); //TMP
    let marked = |mark| trials.iter().filter(move |trial| trial.mark() == mark);
    let answerable = trials.iter().filter(|trial| trial.calls_for_an_answer()).count();
    let right = marked(Mark::Right).filter(|trial| trial.calls_for_an_answer()).count();
    let (wrong, unasked) = (marked(Mark::Wrong).count(), marked(Mark::UnaskedAgreement).count());
    println!("right: {right} of {answerable}; wrong: {wrong} of {}", trials.len());
    assert!(right * 100 >= answerable * 80 && wrong * 100 <= trials.len() * 5);
    assert_eq!(unasked, 0);
}
