//! Putting up the building that he has saved for, and taking down one that harms the neighbours.

use pipo_engine::{Action, Name, feed};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

pub(super) fn put_up_what_helps(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let tables = outlook.tables;
    let demolish = |name: &Name| Action::Demolish { farm: None, building: name.clone() };
    for (name, building) in &tables.buildings {
        if building.pollution > 0 && outlook.farm.has(&building.effect) {
            ideas.add(Worth::Errand, demolish(name), "a fumaça estraga a terra dos vizinhos");
        }
    }
    let Some(site) = &plan.site else { return };
    let mut missing = site.building.cost.clone();
    missing.take_all(&outlook.me.purse);
    if !missing.is_empty() {
        let why = format!("ainda precisa de {}", feed::list(&missing, tables));
        ideas.leave_for("construir", &tables.label(site.name), why);
    } else if let Some((old, _)) = site.replaces.and_then(|effect| tables.building_with(effect)) {
        let reason = format!("precisa do lugar para {}: {}", tables.label(site.name), site.reason);
        ideas.add(Worth::FollowUp, demolish(old), reason);
    } else {
        let action = Action::Build { farm: None, building: site.name.clone() };
        ideas.add(Worth::FollowUp, action, &site.reason);
    }
}
