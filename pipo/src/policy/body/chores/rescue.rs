//! Harvesting for someone who is away. For anyone else, the harvest is what she comes back for.

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};
use pipo_engine::world::Bed;
use pipo_engine::{Action, Aid, Fact};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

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
            } else if is_overripe(outlook, bed) {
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

/// The game notes when a command first saw the plant ripe. In a silent village that is only now,
/// so the plant's age tells instead, unless it was stalled until he tended it.
fn is_overripe(outlook: &Outlook<'_>, bed: Bed<'_>) -> bool {
    let overripe_ms = (outlook.tables.timing.overripe_minutes * MINUTE_MS as f64) as i64;
    let ripe_by_ms = outlook.now_ms - overripe_ms;
    let growing_by_ms = ripe_by_ms - outlook.crop_in(bed).map_or(0, |crop| crop.total_ms() as i64);
    let was_stalled = outlook.history.done_since(growing_by_ms).any(|(_, fact)| {
        matches!(fact, Fact::Tended { farm, tile, .. } if *farm == bed.farm.id && *tile == bed.tile)
    });
    bed.plant.ripe_ms.is_some_and(|seen_ms| seen_ms <= ripe_by_ms)
        || (bed.plant.planted_ms <= growing_by_ms && !was_stalled)
}
