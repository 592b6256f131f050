//! Hugs: for someone who has just come back, and for a village that is drifting apart.

use pipo_engine::calendar::HOUR_MS;
use pipo_engine::world::Common;
use pipo_engine::{Action, Fact};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::{Outlook, Relative};
use crate::policy::body::plan::Plan;

/// Any later, and she has not *just* come back.
const WELCOME_MS: i64 = 2 * HOUR_MS;

pub(super) fn welcome_back(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    for her in not_hugged_today(outlook) {
        let (began_ms, away_ms) = (her.presence.sitting_began_ms, her.presence.away_before_ms);
        let is_back = away_ms > outlook.manners.away_ms() * 3 / 2
            && outlook.now_ms.saturating_sub(began_ms) <= WELCOME_MS;
        let was_welcomed = || {
            let mut deeds = outlook.history.done_since(began_ms);
            deeds.any(|(_, fact)| matches!(fact, Fact::Hugged { to } if *to == her.player.id))
        };
        if is_back && !was_welcomed() {
            let reason =
                format!("{} voltou depois de {} horas", her.player.name, away_ms / HOUR_MS);
            ideas.add(Worth::Call, Action::Hug { to: her.player.id.clone() }, reason);
        }
    }
}

pub(super) fn keep_the_peace(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    if outlook.can_bear(Common::Harmony) {
        return;
    }
    // Harmony ebbs by a point a day, so it is urgent only at the very edge.
    let is_urgent = outlook.world.commons.harmony <= Common::Harmony.omen_level(outlook.tables) + 2;
    if let Some(her) = not_hugged_today(outlook).min_by_key(|her| her.idle_ms) {
        let worth = if is_urgent { Worth::Emergency } else { Worth::Errand };
        ideas.add(
            worth,
            Action::Hug { to: her.player.id.clone() },
            "a harmonia da vila está caindo",
        );
    }
}

fn not_hugged_today<'o>(outlook: &'o Outlook<'_>) -> impl Iterator<Item = &'o Relative<'o>> {
    let today = Some(&outlook.world.tick);
    outlook.relatives.iter().filter(move |her| outlook.me.hugs.get(&her.player.id) != today)
}
