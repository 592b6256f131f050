//! What is worth growing or making: promises, then the family's orders, then his own.

use std::cmp::Reverse;

use pipo_engine::calendar::DAY_MS;
use pipo_engine::world::{Order, Player};
use pipo_engine::{Fact, Name, Tally};

use super::means;
use crate::policy::body::ideas::Worth;
use crate::policy::body::outlook::{Outlook, Relative};

/// The orders of someone who has been gone longer can wait until she is back.
const GONE_MS: i64 = 4 * DAY_MS;
/// Delivering any order is a pleasure, worth about this much experience on top of its own.
const ORDER_JOY_XP: i64 = 50;
/// How many beds he sows at a time just to sell.
const CASH_BEDS: i64 = 3;

#[derive(Clone)]
pub(in crate::policy::body) struct Goal<'a> {
    pub item: Name,
    pub amount: i64,
    pub purpose: Purpose<'a>,
    pub worth: Worth,
}

#[derive(Clone, Copy)]
pub(in crate::policy::body) enum Purpose<'a> {
    Promise(&'a Player),
    Order(&'a Player),
    OwnOrder,
    Sale,
}

impl Goal<'_> {
    pub(in crate::policy::body) fn reason(&self, outlook: &Outlook<'_>) -> String {
        let item = outlook.tables.label(&self.item);
        match self.purpose {
            Purpose::Promise(to) => format!("combinou plantar {item} para {}", to.name),
            Purpose::Order(of) => format!("falta {item} para uma encomenda de {}", of.name),
            Purpose::OwnOrder => format!("falta {item} para uma encomenda dele"),
            Purpose::Sale => "está com poucas moedas".to_owned(),
        }
    }
}

pub(super) fn promised<'a>(outlook: &Outlook<'a>) -> Vec<Goal<'a>> {
    let owed = outlook.agreements.deliveries(outlook.history).into_iter();
    owed.filter_map(|owed| {
        let purpose = Purpose::Promise(outlook.world.player(&owed.person)?);
        Some(Goal { item: owed.crop, amount: owed.remaining, purpose, worth: Worth::Promise })
    })
    .collect()
}

/// As many lots as his stall holds, those first that complete an order for the fewest chores.
pub(super) fn for_the_family<'a>(
    outlook: &Outlook<'a>,
    declined: &mut Vec<(Name, String)>,
) -> Vec<Goal<'a>> {
    let lots = outlook.world.players.values().flat_map(|player| &player.stall);
    let mut offered: Tally = lots.map(|lot| (lot.item.as_str(), lot.amount)).collect();
    let mut ranked = Vec::new();
    for her in outlook.relatives.iter().filter(|her| her.idle_ms <= GONE_MS) {
        for (order, mut lacks) in shortfalls(outlook, her) {
            let wanted = lacks.clone();
            lacks.take_all(&offered);
            offered.take_all(&wanted);
            let (mut chores, mut completes, mut parts) = (1, true, Vec::new());
            for (item, amount) in lacks.iter() {
                match means::effort(outlook, item, amount) {
                    Ok(effort) => chores += effort + 1,
                    Err(_) if outlook.me.barn.get(item) >= amount => chores += 1,
                    Err(why) => {
                        declined.push((item.clone(), why));
                        completes = false;
                        continue;
                    }
                }
                parts.push((item.clone(), amount));
            }
            let worth = if completes { Worth::Supply } else { Worth::Pastime };
            let (purpose, merit) = (Purpose::Order(her.player), (order.xp + ORDER_JOY_XP) / chores);
            let goals =
                parts.into_iter().map(|(item, amount)| Goal { item, amount, purpose, worth });
            ranked.extend(goals.map(|goal| (merit, goal)));
        }
    }
    ranked.sort_by_key(|(merit, goal)| Reverse((goal.worth, *merit)));
    // Crops are always fewer chores, so the machines would never get a turn on merit.
    let is_made = |goal: &Goal<'_>| outlook.tables.products.contains_key(&goal.item);
    if let Some(index) = ranked.iter().position(|(_, goal)| is_made(goal)) {
        ranked[..=index].rotate_right(1);
        ranked[0].1.worth = Worth::Supply;
    }
    ranked.into_iter().map(|(_, goal)| goal).take(outlook.farm.stall_size(outlook.tables)).collect()
}

/// One order of his own a day, or whatever pays when coins have some `need`.
pub(super) fn his_own<'a>(outlook: &Outlook<'a>, need: Option<Worth>) -> Vec<Goal<'a>> {
    let is_short = need.is_some();
    if !is_short && outlook.did_today(|fact| matches!(fact, Fact::Delivered { .. })) {
        return Vec::new();
    }
    let worth = need.unwrap_or(Worth::Pastime);
    let goal = |item: &Name, amount, purpose| Goal { item: item.clone(), amount, purpose, worth };
    let paying = outlook.me.orders.iter().filter_map(|order| {
        let efforts = order.items.iter().map(|(item, n)| means::effort(outlook, item, n).ok());
        Some((order.coins * 100 / (1 + efforts.sum::<Option<i64>>()?), order))
    });
    if let Some((_, order)) = paying.max_by_key(|(pay, _)| *pay) {
        return order.items.iter().map(|(item, n)| goal(item, n, Purpose::OwnOrder)).collect();
    }
    let cash_crops = outlook.tables.crops.iter().filter_map(|(name, crop)| {
        let each = outlook.world.harvest_amount(outlook.farm, crop);
        let pay =
            (each * crop.price - crop.seed_cost) * 100 / means::effort(outlook, name, 1).ok()?;
        (is_short && crop.seed_cost <= outlook.me.coins()).then_some((pay, name, each))
    });
    let best = cash_crops.max_by_key(|(pay, ..)| *pay);
    best.map(|(_, name, each)| goal(name, each * CASH_BEDS, Purpose::Sale)).into_iter().collect()
}

/// What each of her orders lacks, beyond what she has or has on the way.
fn shortfalls<'a>(outlook: &Outlook<'_>, her: &Relative<'a>) -> Vec<(&'a Order, Tally)> {
    let mut stock = means::coming(outlook, her.farm);
    stock.add_all(&her.player.barn, 1);
    let orders = her.player.orders.iter().map(|order| {
        let mut lacks = order.items.clone();
        lacks.take_all(&stock);
        stock.take_all(&order.items);
        (order, lacks)
    });
    orders.collect()
}
