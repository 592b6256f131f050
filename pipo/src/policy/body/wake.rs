//! When the next chore will fall due with nobody doing anything.

use pipo_engine::world::{Farm, Plant};

use super::manners::Manners;
use crate::policy::scene::Scene;

/// The next time at which a plant asks, an owner's grace ends, or a promised crop is ripe. It is
/// always after `scene.now_ms`.
pub fn next_wake_ms(scene: &Scene<'_>, manners: &Manners) -> Option<i64> {
    let times = scene.world.farms.iter().flat_map(|farm| {
        farm.beds().filter_map(move |bed| wanted_ms(scene, manners, farm, bed.plant))
    });
    times.filter(|at_ms| *at_ms > scene.now_ms).min()
}

fn wanted_ms(scene: &Scene<'_>, manners: &Manners, farm: &Farm, plant: &Plant) -> Option<i64> {
    let (owner, agreements) = (farm.owner.as_ref()?, scene.agreements);
    let due_ms = scene.world.due_ms(scene.tables, plant);
    if *owner == scene.me.id {
        let owed = agreements.deliveries(scene.history);
        return due_ms.filter(|_| owed.iter().any(|delivery| delivery.crop == plant.crop));
    }
    if agreements.cares_for_all(owner, scene.now_ms) {
        return due_ms;
    }
    let asks_ms = match plant.problem {
        Some(_) => scene.now_ms,
        None => due_ms.filter(|_| !plant.requests.is_empty())?,
    };
    let grace_ends_ms = scene.history.people.get(owner)?.last_ms.saturating_add(manners.grace_ms());
    agreements.may_tend(owner, scene.now_ms).then_some(asks_ms.max(grace_ends_ms))
}
