//! Sowing, milling and baking what the plan calls for.

use pipo_engine::{Action, Fact};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::{Plan, Step};

pub(super) fn sow_and_start(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    for step in &plan.steps {
        match action_for(outlook, step) {
            Ok((action, worth)) => ideas.add(worth, action, step.goal.reason(outlook)),
            Err(why) => leave(outlook, &step.item, why, ideas),
        }
    }
    for (item, why) in &plan.declined {
        leave(outlook, item, why, ideas);
    }
}

fn action_for(outlook: &Outlook<'_>, step: &Step<'_>) -> Result<(Action, Worth), &'static str> {
    let (item, worth) = (step.item.clone(), step.goal.worth);
    if let Some(product) = outlook.tables.products.get(&item) {
        if outlook.farm.production.contains_key(&product.machine) {
            return Err("a máquina está ocupada");
        }
        return Ok((Action::Produce { product: item }, worth.max(Worth::FollowUp)));
    }
    if outlook.tables.crops.get(&item).is_some_and(|crop| crop.seed_cost > outlook.me.coins()) {
        return Err("faltam moedas para a semente");
    }
    let tile = outlook.farm.tiles.iter().position(Option::is_none).ok_or("a horta está cheia")?;
    let had_its_turn = outlook.did_today(|fact| matches!(fact, Fact::Planted { .. }));
    let worth = if worth == Worth::Supply && !had_its_turn { Worth::Errand } else { worth };
    Ok((Action::Plant { farm: None, tile, crop: item }, worth))
}

fn leave(outlook: &Outlook<'_>, item: &str, why: &str, ideas: &mut Ideas) {
    let verb = if outlook.tables.crops.contains_key(item) { "plantar" } else { "fazer" };
    ideas.leave_for(verb, &outlook.tables.label(item), why);
}
