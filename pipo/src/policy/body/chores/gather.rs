//! Cutting and mining for a building, while the commons can bear it.

use pipo_engine::world::Common;
use pipo_engine::{Action, names};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

/// With less to spare, he would have to plant back at once what he had cut.
const FOREST_A_CUT: i64 = 3;

pub(super) fn fetch_materials(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let Some(site) = &plan.site else { return };
    let reason = format!("junta material para construir {}", outlook.tables.label(site.name));
    for (material, _) in site.building.cost.iter() {
        if plan.surplus(outlook, material) >= 0 {
            continue;
        }
        // Soil that is all gone has nothing to lose, and would otherwise rule out an oven for good.
        if *material == names::STONE && outlook.world.commons.soil == 0 {
            ideas.add(Worth::Errand, Action::Mine, &reason);
        } else {
            fetch(outlook, material, &reason, ideas);
        }
    }
}

/// The soil wears out within days, so the stone for his machines is mined before it is needed.
pub(super) fn lay_in_stone(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    if outlook.me.purse.get(names::STONE) < plan.stone_for_machines
        && outlook.can_bear(Common::Soil)
    {
        fetch(
            outlook,
            names::STONE,
            "guarda pedra para as máquinas enquanto o solo aguenta",
            ideas,
        );
    }
}

/// Puts forward the chore that yields `material`, if there is one and its tool has rested.
pub(super) fn fetch(outlook: &Outlook<'_>, material: &str, reason: &str, ideas: &mut Ideas) {
    let rests = &outlook.me.rests;
    let (action, rested_ms) = match material {
        names::WOOD if outlook.headroom(Common::Forest) > FOREST_A_CUT => {
            (Action::Cut, rests.axe_ms)
        }
        names::WOOD => return ideas.leave("cortar madeira", "a floresta precisa se recuperar"),
        names::STONE if outlook.can_bear(Common::Soil) => (Action::Mine, rests.pick_ms),
        names::STONE => return ideas.leave("minerar", "o solo está cansado"),
        _ => return,
    };
    if rested_ms <= outlook.now_ms {
        ideas.add(Worth::Errand, action, reason);
    }
}
