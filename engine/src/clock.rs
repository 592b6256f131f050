//! How plants grow as time passes.

use crate::world::Plant;
use crate::{Tables, World, names};

impl World {
    /// How much faster than normal everything grows.
    pub fn speed(&self, tables: &Tables) -> f64 {
        let mut speed = 1.0 + (self.commons.harmony - 50) as f64 / 250.0;
        if self.has_bonus(names::SPEED) {
            speed += 0.1;
        }
        if self.commons.water < tables.thresholds.drought {
            speed -= 0.15;
        }
        speed.max(0.5)
    }

    /// When `plant` will next ask for something or be ripe, if the speed holds. `None` if it is
    /// ripe or waiting already.
    pub fn due_ms(&self, tables: &Tables, plant: &Plant) -> Option<i64> {
        let total = tables.crops.get(&plant.crop)?.total_ms();
        let stop = plant.requests.first().map_or(total, |request| request.at * total);
        let growing = plant.problem.is_none() && plant.progress_ms < total;
        let wait_ms = ((stop - plant.progress_ms) / self.speed(tables)).ceil() as i64;
        growing.then(|| self.now_ms.saturating_add(wait_ms))
    }

    /// Moves the clock to `at_ms`. It never goes back.
    pub(crate) fn advance(&mut self, tables: &Tables, at_ms: i64) {
        if self.now_ms == 0 {
            self.now_ms = at_ms;
        }
        if at_ms <= self.now_ms {
            return;
        }
        let gain_ms = at_ms.saturating_sub(self.now_ms) as f64 * self.speed(tables);
        for plant in self.farms.iter_mut().flat_map(|farm| &mut farm.tiles).flatten() {
            if plant.problem.is_none()
                && plant.ripe_ms.is_none()
                // This runs for every growing plant at every row, and scanning beats hashing.
                && let Some((_, crop)) = tables.crops.iter().find(|(name, _)| **name == &*plant.crop)
            {
                grow(plant, gain_ms, crop.total_ms(), at_ms);
            }
        }
        self.now_ms = at_ms;
    }
}

fn grow(plant: &mut Plant, gain_ms: f64, total_ms: f64, at_ms: i64) {
    let mut next = total_ms.min(plant.progress_ms + gain_ms);
    if let Some(stop) = plant.requests.first().map(|request| request.at * total_ms)
        && plant.progress_ms < stop
        && stop <= next
    {
        next = stop;
        plant.problem = Some(plant.requests.remove(0).problem);
    }
    if next >= total_ms {
        plant.ripe_ms = Some(at_ms);
    }
    plant.progress_ms = next;
}
