//! A push for the public work that the family's screens show, once a day. Finishing it is the family's.

use pipo_engine::{Action, Fact, Tally, names};

use super::gather;
use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::Plan;

/// He may give this much before anyone else has, to get a work started.
const FIRST_PUSH: i64 = 10;
/// Less than this is not worth a line in the feed.
const SMALLEST_PUSH: i64 = 3;

pub(super) fn push_the_public_work(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let Some((work, shown)) = outlook.world.shown_work(outlook.tables) else { return };
    if outlook.did_today(|fact| matches!(fact, Fact::Donated { .. })) {
        return;
    }
    let room = room_in_his_share(outlook);
    if room < SMALLEST_PUSH {
        return ideas.leave("doar", "ele já doou a parte dele, e as obras são da família");
    }
    let openings: Vec<_> = (shown.cost.iter())
        .map(|(it, _)| (it, outlook.limits.largest_donation(outlook, work, it).min(room)))
        .filter(|(_, most)| *most >= SMALLEST_PUSH)
        .collect();
    let to_spare = |material: &str| match material {
        names::STONE => outlook.me.purse.get(material) - plan.stone_for_machines,
        _ => plan.surplus(outlook, material),
    };
    let affordable = openings.iter().find(|(it, _)| to_spare(it) >= SMALLEST_PUSH);
    if let Some(&(material, most)) = affordable {
        let amount = most.min(to_spare(material));
        let materials = Tally::from_iter([(material.as_str(), amount)]);
        let action = Action::Donate { work: work.clone(), materials };
        ideas.add(Worth::Errand, action, "um empurrão na obra; terminar é com a família");
    } else if let Some((material, _)) = openings.first() {
        let reason = format!("junta material para a obra ({})", outlook.tables.label(work));
        gather::fetch(outlook, material, &reason, ideas);
    } else {
        ideas.leave("doar", "o que falta na obra fica para a família");
    }
}

/// Wood, stone and coins count alike.
fn room_in_his_share(outlook: &Outlook<'_>) -> i64 {
    let (share, his) = (outlook.manners.donation_share, outlook.history.donated.total());
    let all = outlook.world.works.donated.total();
    let first_push = if share.of(100) > 0 { FIRST_PUSH } else { 0 };
    share.of(all).max(first_push) - his
}
