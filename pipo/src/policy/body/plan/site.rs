//! Which building comes next: a machine that the family's orders need, or one that helps everyone.

use pipo_engine::tables::Building;
use pipo_engine::world::Common;
use pipo_engine::{Name, Tables, names};

use super::means::MAX_DEPTH;
use crate::policy::body::outlook::Outlook;

pub(in crate::policy::body) struct Site<'a> {
    pub name: &'a Name,
    pub building: &'a Building,
    /// The effect of what has to come down first.
    pub replaces: Option<&'a Name>,
    pub reason: String,
}

pub(super) fn next<'a>(outlook: &Outlook<'a>) -> Option<Site<'a>> {
    needed_machine(outlook)
        .or_else(|| good_for_all(outlook))
        .or_else(|| machine_soon_needed(outlook))
}

pub(super) fn unbuilt_machines<'a>(outlook: &Outlook<'a>) -> impl Iterator<Item = &'a Building> {
    let (tables, farm) = (outlook.tables, outlook.farm);
    tables.buildings.values().filter(|it| is_machine(tables, &it.effect) && !farm.has(&it.effect))
}

fn needed_machine<'a>(outlook: &Outlook<'a>) -> Option<Site<'a>> {
    let tables = outlook.tables;
    outlook.view().orders().find_map(|(her, lacks)| {
        lacks.iter().find_map(|(item, _)| {
            let (name, building) = buildable(outlook, missing_machine(outlook, item, MAX_DEPTH)?)?;
            let replaces = match building.takes_no_slot || free_slots(outlook) > 0 {
                true => None,
                false => Some(in_slots(outlook).find(|effect| !is_machine(tables, effect))?),
            };
            let reason = format!("uma encomenda de {} pede {}", her.name, tables.label(item));
            Some(Site { name, building, replaces, reason })
        })
    })
}

/// Once a relative has a machine, her orders start to ask for what it makes.
fn machine_soon_needed<'a>(outlook: &Outlook<'a>) -> Option<Site<'a>> {
    outlook.tables.products.iter().find_map(|(item, product)| {
        let her = outlook.relatives.iter().find(|her| her.farm.has(&product.machine))?;
        let (name, building) = buildable(outlook, missing_machine(outlook, item, MAX_DEPTH)?)?;
        let item = outlook.tables.label(item);
        let reason = format!("as encomendas de {} vão pedir {item}", her.player.name);
        (free_slots(outlook) > 0).then_some(Site { name, building, replaces: None, reason })
    })
}

/// It never takes a slot that a machine may need one day.
fn good_for_all<'a>(outlook: &Outlook<'a>) -> Option<Site<'a>> {
    let has_slot = free_slots(outlook) > unbuilt_machines(outlook).count();
    let mut choices = [
        (names::POLLINATION, "as abelhas aumentam a colheita dos vizinhos"),
        (names::COMPOST, "o adubo recupera o solo de todos"),
    ];
    if !outlook.can_bear(Common::Soil) {
        choices.reverse();
    }
    choices.into_iter().find_map(|(effect, reason)| {
        let (name, building) = buildable(outlook, effect)?;
        let site = Site { name, building, replaces: None, reason: reason.to_owned() };
        (has_slot || building.takes_no_slot).then_some(site)
    })
}

/// The first machine that he lacks on the way to `item`, starting from the field.
fn missing_machine<'a>(outlook: &Outlook<'a>, item: &str, depth: usize) -> Option<&'a Name> {
    let product = outlook.tables.products.get(item).filter(|_| depth > 0)?;
    let earlier = product.inputs.iter().find_map(|(it, _)| missing_machine(outlook, it, depth - 1));
    earlier.or_else(|| (!outlook.farm.has(&product.machine)).then_some(&product.machine))
}

fn buildable<'a>(outlook: &Outlook<'a>, effect: &str) -> Option<(&'a Name, &'a Building)> {
    outlook.tables.building_with(effect).filter(|(_, building)| {
        !outlook.farm.has(effect) && building.level <= outlook.level() && building.pollution == 0
    })
}

fn is_machine(tables: &Tables, effect: &Name) -> bool {
    tables.products.values().any(|product| product.machine == *effect)
}

fn in_slots<'a>(outlook: &Outlook<'a>) -> impl Iterator<Item = &'a Name> {
    let tables = outlook.tables;
    let buildings = outlook.farm.buildings.iter();
    buildings.filter(move |it| tables.building_with(it).is_none_or(|(_, it)| !it.takes_no_slot))
}

fn free_slots(outlook: &Outlook<'_>) -> usize {
    outlook.tables.config.building_slots.saturating_sub(in_slots(outlook).count())
}
