//! His own beds and machines.

use pipo_engine::Action;
use pipo_engine::world::Common;

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

pub(super) fn look_after_his_own(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let tables = outlook.tables;
    for bed in outlook.farm.beds() {
        let goal = plan.goals.iter().map(|(goal, _)| goal).find(|goal| goal.item == bed.plant.crop);
        let worth = goal.map_or(plan.worth_of_coins, |goal| goal.worth).max(Worth::FollowUp);
        let (tile, crop, water) = (bed.tile, tables.label(&bed.plant.crop), outlook.water_for(bed));
        let may_water = match worth {
            Worth::Promise => water <= outlook.world.commons.water,
            _ => water <= outlook.headroom(Common::Water),
        };
        if bed.plant.is_ripe(tables) {
            let reason = goal.map_or("estava no ponto".to_owned(), |goal| goal.reason(outlook));
            ideas.add(worth, Action::Harvest { farm: None, tile }, reason);
        } else if water > 0 && !may_water {
            ideas.leave("regar a própria horta", "o rio está baixo, e a água fica para a família");
        } else if bed.plant.problem.is_some() {
            let reason = format!("o pé de {crop} dele pedia cuidado");
            ideas.add(worth, Action::Tend { farm: None, tile }, reason);
        }
    }
    for (machine, batch) in &outlook.farm.production {
        if batch.ready_ms <= outlook.now_ms {
            let action = Action::Collect { machine: machine.clone() };
            ideas.add(Worth::FollowUp, action, "a máquina terminou");
        }
    }
}
