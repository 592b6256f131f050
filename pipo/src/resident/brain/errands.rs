//! The reminders and relays in a decision. Code reads them against her letters, and writes the replies.

use anyhow::Result;

use super::Batch;
use super::decision::{MAX_ACTIONS, Reading};
use super::promises::Promises;
use super::tools::Intent;
use crate::policy::errand::Reader;
use crate::resident::village::Village;

/// Turns the errands among `readings` into their replies, for as long as the decision has room.
pub(super) fn serve(
    village: &Village,
    batch: &Batch,
    readings: &mut [Reading],
    promises: &mut Promises,
) -> Result<()> {
    let is_errand = |reading: &&mut Reading| matches!(reading, Ok((Intent::Errand(..), _)));
    let errands: Vec<_> =
        readings.iter_mut().filter(is_errand).take(MAX_ACTIONS - promises.count()).collect();
    if errands.is_empty() {
        return Ok(());
    }
    village.with_clerk(&village.store.house().rules()?, |clerk| {
        let mut served = Vec::new();
        for reading in errands {
            let Ok((Intent::Errand(by, commission), reason)) = reading.clone() else { continue };
            let hers: Vec<_> = batch.letters.iter().filter(|letter| letter.by == by).collect();
            let Some(latest) = hers.last() else { continue };
            let reader =
                Reader { scene: &clerk.scene, by: &by, written_ms: village.written_ms(latest)? };
            *reading = reader.commission(&commission, &hers).map(|errand| {
                let asked = (by.clone(), errand.clone());
                if served.contains(&asked) {
                    return (Intent::Repeat, reason);
                }
                served.push(asked);
                promises.note_errand(&by);
                (Intent::Confirm(clerk.serve(&by, errand)), reason)
            });
        }
        Ok(())
    })?
}
