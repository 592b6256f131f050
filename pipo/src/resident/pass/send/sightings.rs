//! Which of the waiting commands the log already holds. Each row is read once, however many wait.

use std::collections::HashMap;

use anyhow::Result;
use pipo_engine::Ordem;

use crate::storage::mirror::{Entry, Mirror};
use crate::storage::store::outbox::Queued;

pub(super) struct Sightings {
    places: HashMap<String, Option<Ordem>>,
    read_through: Ordem,
}

impl Sightings {
    pub(super) fn of(waiting: &[Queued]) -> Self {
        Self {
            places: waiting.iter().map(|queued| (queued.command.id.clone(), None)).collect(),
            read_through: waiting.iter().map(|queued| queued.after).min().unwrap_or(0),
        }
    }

    /// The row that holds this command's id.
    pub(super) fn look_up(&mut self, mirror: &Mirror, queued: &Queued) -> Result<Option<Entry>> {
        mirror.each_entry(self.read_through, |Entry { row, .. }| {
            self.read_through = row.ordem;
            self.places.entry(row.id).and_modify(|place| *place = Some(row.ordem));
            Ok(())
        })?;
        self.places
            .get(&queued.command.id)
            .copied()
            .flatten()
            .map_or(Ok(None), |at| mirror.entry(at))
    }
}
