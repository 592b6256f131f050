//! Tending the family's plants, with an eye on the river.

use std::cmp::Reverse;

use pipo_engine::world::{Bed, Common};
use pipo_engine::{Action, Aid};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

/// The free cures come first, and then the plants that give most for their water.
pub(super) fn answer_calls(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    let (tables, agreements) = (outlook.tables, outlook.agreements);
    let mut calls: Vec<_> = (outlook.relatives.iter())
        .flat_map(|her| her.farm.beds().map(move |bed| (her, bed)))
        .filter_map(|(her, bed)| Some((her, bed, bed.plant.problem.as_ref()?)))
        .collect();
    calls.sort_by_key(|(_, bed, _)| {
        let water = outlook.water_for(*bed);
        (water > 0, Reverse(harvest_coins(outlook, *bed) / water.max(1)))
    });
    for (her, bed, problem) in calls {
        let (id, name, crop) = (&her.player.id, &her.player.name, tables.label(&bed.plant.crop));
        let promised = agreements.cares_for_all(id, outlook.now_ms);
        if !agreements.may_tend(id, outlook.now_ms) {
            ideas.leave_for("cuidar da horta de", name, "foi o combinado");
        } else if !promised && her.idle_ms < outlook.manners.grace_ms() {
            ideas.leave_for("cuidar da horta de", name, format!("{name} está jogando agora"));
        } else if let Err(why) = check_river(outlook, bed, promised) {
            ideas.leave_for("regar", &crop, why);
        } else {
            let problem = tables.problems.get(problem).map_or(problem.as_str(), |it| &it.name);
            ideas.add(
                if promised { Worth::Promise } else { Worth::Call },
                Action::Help { farm: bed.farm.id.clone(), tile: bed.tile, aid: Aid::Tend },
                format!(
                    "a planta de {name} tinha parado de crescer, com {}",
                    problem.to_lowercase()
                ),
            );
        }
    }
}

fn check_river(outlook: &Outlook<'_>, bed: Bed<'_>, promised: bool) -> Result<(), &'static str> {
    let water = outlook.water_for(bed);
    let left = outlook.world.commons.water - water;
    let counts = harvest_coins(outlook, bed) >= water * i64::from(outlook.manners.coins_per_water);
    if left < 0 {
        Err("o rio não tem água para isso")
    } else if left > Common::Water.omen_level(outlook.tables) || counts || promised {
        Ok(())
    } else {
        Err("o rio está baixo, e a água fica para o que rende mais")
    }
}

fn harvest_coins(outlook: &Outlook<'_>, bed: Bed<'_>) -> i64 {
    outlook.crop_in(bed).map_or(0, |crop| crop.price * outlook.world.harvest_amount(bed.farm, crop))
}
