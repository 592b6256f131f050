//! Paying his own way: missions, orders and, when he must, a sale.

use pipo_engine::{Action, feed, names};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::{Plan, Purpose};

pub(super) fn claim_missions(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let me = outlook.me;
    for (index, mission) in outlook.world.missions(outlook.tables).into_iter().enumerate() {
        if !me.missions_done.contains(&index) && me.today.get(&mission.counter) >= mission.goal {
            ideas.add(
                plan.worth_of_coins,
                Action::ClaimMission { index },
                "já tinha feito o que a missão pede",
            );
        }
    }
}

/// With nothing that is meant for someone else.
pub(super) fn deliver_orders(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let mut his = plan.spare.clone();
    for (goal, ready) in &plan.goals {
        if matches!(goal.purpose, Purpose::OwnOrder | Purpose::Sale) {
            his.add(&goal.item, *ready);
        }
    }
    for (index, order) in outlook.me.orders.iter().enumerate() {
        if his.covers(&order.items) {
            let pay = feed::amount_of(order.coins, names::COINS, outlook.tables);
            let worth = plan.worth_of_coins.max(Worth::FollowUp);
            ideas.add(worth, Action::DeliverOrder { index }, format!("a encomenda paga {pay}"));
        }
    }
}

pub(super) fn sell_leftovers(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    if !plan.is_short_of_coins(outlook) {
        return;
    }
    let grown_to_sell = (plan.goals.iter())
        .filter(|(goal, ready)| matches!(goal.purpose, Purpose::Sale) && *ready == goal.amount)
        .map(|(goal, ready)| (&goal.item, ready + plan.spare.get(&goal.item)));
    let pay = |item: &str, amount| outlook.tables.price(item).unwrap_or(0) * amount;
    let best = grown_to_sell.chain(plan.spare.iter()).max_by_key(|(item, n)| pay(item, *n));
    let best = best.filter(|(item, n)| pay(item, *n) > outlook.me.coins() / 4);
    // With nothing else, one of a promised crop buys the seed for several.
    let seed_money = || {
        let mut held = plan.goals.iter().filter(|(_, ready)| *ready > 0);
        held.next()
            .filter(|_| plan.worth_of_coins == Worth::Promise)
            .map(|(goal, _)| (&goal.item, 1))
    };
    if let Some((item, amount)) = best.or_else(seed_money) {
        let action = Action::Sell { item: item.clone(), amount };
        ideas.add(plan.worth_of_coins, action, "está com poucas moedas");
    }
}

/// Buys the one thing that an order of his lacks, if no relative needs it and the order pays more.
pub(super) fn shop_for_an_order(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let lots =
        outlook.relatives.iter().flat_map(|her| her.player.stall.iter().map(move |lot| (her, lot)));
    for (her, lot) in lots.filter(|(_, lot)| lot.price <= plan.surplus(outlook, names::COINS)) {
        let mut barn = plan.spare.clone();
        barn.add(&lot.item, lot.amount);
        let completes = outlook.me.orders.iter().any(|order| {
            order.coins > lot.price && barn.covers(&order.items) && !plan.spare.covers(&order.items)
        });
        if completes && outlook.view().orders().all(|(_, lacks)| lacks.get(&lot.item) == 0) {
            let action = Action::Buy { seller: her.player.id.clone(), lot: lot.id };
            ideas.add(Worth::Errand, action, "era o que faltava para uma encomenda dele");
        }
    }
}
