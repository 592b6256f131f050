//! Harvesting for someone who is away. For anyone else, the harvest is what she comes back for.

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};
use pipo_engine::world::Plant;
use pipo_engine::{Action, Aid, Fact};

use crate::body::ideas::{Ideas, Worth};
use crate::body::outlook::Outlook;
use crate::body::plan::Plan;

pub(super) fn save_overripe_crops(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    let (tables, agreements) = (outlook.tables, outlook.agreements);
    let had_its_turn = outlook
        .did_today(|fact| matches!(fact, Fact::Harvested { owner, .. } if *owner != outlook.me.id));
    for her in &outlook.relatives {
        let (id, name) = (&her.player.id, &her.player.name);
        for bed in her.farm.beds().filter(|bed| bed.plant.is_ripe(tables)) {
            let action =
                Action::Help { farm: bed.farm.id.clone(), tile: bed.tile, aid: Aid::Harvest };
            if !agreements.may_harvest(id, &bed.plant.crop, outlook.now_ms) {
                ideas.leave_for("colher para", name, "foi o combinado");
            } else if agreements.cares_for_all(id, outlook.now_ms) {
                ideas.add(Worth::Promise, action, format!("combinou cuidar de tudo para {name}"));
            } else if her.idle_ms <= outlook.manners.away_ms() {
                ideas.leave_for("colher para", name, "a colheita é de quem anda jogando");
            } else if is_overripe(outlook, bed.plant) {
                let hours = her.idle_ms / HOUR_MS;
                ideas.add(
                    if had_its_turn { Worth::Pastime } else { Worth::Errand },
                    action,
                    format!("{name} não aparece há {hours} horas, e a horta passava do ponto"),
                );
            }
        }
    }
}

/// In a silent village no command has seen the plant ripe, so its age has to tell.
fn is_overripe(outlook: &Outlook<'_>, plant: &Plant) -> bool {
    let growth_ms = outlook.tables.crops.get(&plant.crop).map_or(0.0, |crop| crop.total_ms());
    let seen_ms = plant.ripe_ms.filter(|at_ms| *at_ms < outlook.now_ms);
    let ripe_ms = seen_ms.unwrap_or(plant.planted_ms.saturating_add(growth_ms as i64));
    let overripe_ms = outlook.tables.timing.overripe_minutes * MINUTE_MS as f64;
    outlook.now_ms.saturating_sub(ripe_ms) >= overripe_ms as i64
}
