//! Planting trees before the forest needs them.

use pipo_engine::world::Common;
use pipo_engine::{Action, names};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

pub(super) fn keep_the_forest(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let forest = outlook.world.commons.forest;
    let (worth, reason) = if !outlook.can_bear(Common::Forest) {
        (Worth::Emergency, format!("a floresta caiu para {forest}"))
    } else if !outlook.can_bear(Common::Water) && forest < outlook.manners.full_forest.into() {
        (Worth::Upkeep, "o rio está baixo, e floresta cheia traz chuva".to_owned())
    } else {
        return;
    };
    let saved = if worth == Worth::Emergency { 0 } else { plan.saved(names::WOOD) };
    if outlook.me.purse.get(names::WOOD) > saved {
        ideas.add(worth, Action::PlantTree, reason);
    } else if forest > 0 && outlook.me.rests.axe_ms <= outlook.now_ms {
        ideas.add(worth, Action::Cut, "acabou a madeira para mudas, e uma árvore rende várias");
    } else {
        ideas.leave("plantar árvore", "falta madeira para a muda");
    }
}
