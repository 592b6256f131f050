//! Planting trees before the forest needs them.

use pipo_engine::world::Common;
use pipo_engine::{Action, names};

use crate::body::ideas::{Ideas, Worth};
use crate::body::outlook::Outlook;
use crate::body::plan::Plan;

/// With time to spare he plants this far past the safe level, which leaves room for an axe.
const SPARE_FOREST: i64 = 4;

pub(super) fn keep_the_forest(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    let worth = match outlook.headroom(Common::Forest) {
        ..0 => Worth::Emergency,
        0..SPARE_FOREST => Worth::Pastime,
        _ => return,
    };
    let forest = outlook.world.commons.forest;
    if outlook.me.purse.get(names::WOOD) > 0 {
        ideas.add(worth, Action::PlantTree, format!("a floresta caiu para {forest}"));
    } else if forest > 0 && outlook.me.rests.axe_ms <= outlook.now_ms {
        ideas.add(worth, Action::Cut, "acabou a madeira para mudas, e uma árvore rende várias");
    } else {
        ideas.leave("plantar árvore", "falta madeira para a muda");
    }
}
