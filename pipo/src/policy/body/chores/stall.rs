//! His stall: what the family's orders lack, at the lowest price, for as long as it is wanted.

use pipo_engine::world::Lot;
use pipo_engine::{Action, Fact, Name};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::{Plan, Purpose};

pub(super) fn offer_what_orders_lack(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    let tables = outlook.tables;
    for (goal, ready) in &plan.goals {
        if !matches!(goal.purpose, Purpose::Order(_)) || *ready < goal.amount {
            continue;
        }
        let (item, amount) = (goal.item.clone(), goal.amount.min(tables.stall.max_amount));
        let label = tables.label(&item);
        if outlook.me.stall.len() >= outlook.farm.stall_size(tables) {
            ideas.leave_for("anunciar", &label, "a vendinha está cheia");
        } else if was_just_taken_back(outlook, &item) {
            ideas.leave_for("anunciar", &label, "saiu da vendinha há pouco, sem comprador");
        } else if let Some((price, _)) = tables.price_range(&item, amount) {
            ideas.add(Worth::FollowUp, Action::List { item, amount, price }, goal.reason(outlook));
        }
    }
}

pub(super) fn take_back_what_does_not_sell(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    for lot in outlook.me.stall.iter().filter(|lot| has_had_its_time(outlook, lot)) {
        let reason = format!("ninguém comprou {}", outlook.tables.label(&lot.item));
        ideas.add(Worth::Errand, Action::Withdraw { lot: lot.id }, reason);
    }
}

fn has_had_its_time(outlook: &Outlook<'_>, lot: &Lot) -> bool {
    let is_needed = outlook.view().orders().any(|(_, lacks)| lacks.get(&lot.item) > 0);
    let time_ms = outlook.manners.stall_ms() * if is_needed { 2 } else { 1 };
    let mut lately = outlook.history.done_since(outlook.now_ms - time_ms);
    !lately.any(|(_, fact)| matches!(fact, Fact::Listed { lot: id, .. } if *id == lot.id))
}

fn was_just_taken_back(outlook: &Outlook<'_>, wanted: &Name) -> bool {
    let mut lately = outlook.history.done_since(outlook.now_ms - outlook.manners.stall_ms());
    lately.any(|(_, fact)| matches!(fact, Fact::Withdrew { item, .. } if item == wanted))
}
