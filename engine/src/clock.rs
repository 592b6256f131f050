//! How plants grow as time passes.

use crate::world::Plant;
use crate::{Fact, Tables, World, names};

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
}

/// The beds whose plants may be growing. Nearly every row moves the clock, and few beds grow at once.
#[derive(Clone, Default)]
pub(crate) struct Growing(Vec<GrowingBed>);

#[derive(Clone)]
struct GrowingBed {
    farm: usize,
    tile: usize,
    total_ms: f64,
}

impl Growing {
    pub(crate) fn of(world: &World, tables: &Tables) -> Self {
        let mut growing = Self::default();
        world.beds().for_each(|bed| _ = growing.add(world, tables, &bed.farm.id, bed.tile));
        growing
    }

    /// Takes in a fact that has just been applied to `world`.
    pub(crate) fn note(&mut self, world: &World, tables: &Tables, fact: &Fact) {
        match fact {
            Fact::Planted { farm, tile, .. } | Fact::Tended { farm, tile, .. } => {
                self.add(world, tables, farm, *tile);
            }
            Fact::Rained { .. } => *self = Self::of(world, tables),
            _ => {}
        }
    }

    /// Moves the world's clock to `at_ms`. It never goes back.
    pub(crate) fn advance(&mut self, world: &mut World, tables: &Tables, at_ms: i64) {
        if world.now_ms == 0 {
            world.now_ms = at_ms;
        }
        if at_ms <= world.now_ms {
            return;
        }
        let gain_ms = at_ms.saturating_sub(world.now_ms) as f64 * world.speed(tables);
        self.0.retain(|bed| match &mut world.farms[bed.farm].tiles[bed.tile] {
            Some(plant) if plant.problem.is_none() && plant.ripe_ms.is_none() => {
                grow(plant, gain_ms, bed.total_ms, at_ms);
                true
            }
            _ => false,
        });
        world.now_ms = at_ms;
    }

    fn add(&mut self, world: &World, tables: &Tables, farm: &str, tile: usize) -> Option<()> {
        let farm = world.farms.iter().position(|listed| listed.id == farm)?;
        self.0.retain(|bed| (bed.farm, bed.tile) != (farm, tile));
        let total_ms = tables.crops.get(&world.farms[farm].plant(tile)?.crop)?.total_ms();
        self.0.push(GrowingBed { farm, tile, total_ms });
        Some(())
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
