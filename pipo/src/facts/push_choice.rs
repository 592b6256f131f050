//! Who has turned pushes off. His reply to each choice holds it, so the log remembers.

use std::collections::BTreeSet;

use pipo_engine::{Action, Command, PlayerId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PushChoice {
    #[serde(rename = "avisos_ligados")]
    pub are_on: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PushRefusals(BTreeSet<PlayerId>);

impl PushRefusals {
    /// Takes in a row of his own.
    pub(crate) fn note(&mut self, row: &Command) {
        let Ok(Action::Say { to: Some(to), .. }) = &row.action else { return };
        match row.field("sentido") {
            Some(PushChoice { are_on: true }) => self.0.remove(to),
            Some(PushChoice { are_on: false }) => self.0.insert(to.clone()),
            None => return,
        };
    }

    pub(crate) fn has(&self, person: &PlayerId) -> bool {
        self.0.contains(person)
    }
}
