//! What the body decided: one chore, and what it left undone.

use std::fmt;

use pipo_engine::Action;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub chore: Option<Chore>,
    /// One entry for each reason.
    pub passed_over: Vec<PassedOver>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chore {
    pub action: Action,
    /// Why, in Portuguese: "o pé de café de Marta está com sede".
    pub reason: String,
}

/// Reads as "plantar e doar: é hora de dormir".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    what: Vec<String>,
    why: String,
}

impl Choice {
    pub(super) fn pass_over(&mut self, what: String, why: String) {
        match self.passed_over.iter_mut().find(|known| known.why == why) {
            Some(known) if known.what.contains(&what) => {}
            Some(known) => known.what.push(what),
            None => self.passed_over.push(PassedOver { what: vec![what], why }),
        }
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.what.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} e {last}", others.join(", "))?,
            _ => f.write_str(&self.what.concat())?,
        }
        write!(f, ": {}", self.why)
    }
}
