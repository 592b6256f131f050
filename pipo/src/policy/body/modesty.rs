//! He never gets far ahead of the best human.

use pipo_engine::{Action, Aid};

use super::ideas::{Idea, Worth};
use super::outlook::Outlook;

/// His last level is kept for help. One that he had already passed is not held against it, and a
/// promise is kept at any level.
pub(super) fn check(outlook: &Outlook<'_>, idea: &Idea) -> Result<(), String> {
    check_gain(outlook, idea.worth, xp_of(outlook, &idea.action))
}

/// No table says what a deposit earns, so it is taken for a donation.
pub(super) fn allows_giving(outlook: &Outlook<'_>) -> bool {
    check_gain(outlook, Worth::Errand, outlook.tables.xp.donate).is_ok()
}

fn check_gain(outlook: &Outlook<'_>, worth: Worth, xp: i64) -> Result<(), String> {
    let tables = outlook.tables;
    let best = outlook.relatives.iter().map(|her| tables.level(her.player.xp)).max().unwrap_or(1);
    let (level, last_level) = (outlook.level(), best + i64::from(outlook.manners.level_lead));
    let fits = match worth {
        Worth::Promise => true,
        _ if xp == 0 => true,
        worth if !worth.is_help() && level >= last_level => false,
        _ => tables.level(outlook.me.xp + xp) <= last_level.max(level),
    };
    fits.then_some(()).ok_or_else(|| {
        format!("ele está no nível {level} e espera a família, que chegou ao {best}")
    })
}

fn xp_of(outlook: &Outlook<'_>, action: &Action) -> i64 {
    let (tables, xp) = (outlook.tables, &outlook.tables.xp);
    match action {
        Action::Help { aid: Aid::Tend, .. } => xp.help + xp.tend,
        Action::Help { aid: Aid::Harvest, .. } => xp.help,
        Action::Plant { .. } => xp.plant,
        Action::Tend { .. } => xp.tend,
        Action::Harvest { tile, .. } => {
            let crop = outlook.farm.plant(*tile).and_then(|plant| tables.crops.get(&plant.crop));
            crop.map_or(0, |crop| crop.xp)
        }
        Action::Collect { machine } => {
            let batch = outlook.farm.production.get(machine);
            batch.and_then(|batch| tables.products.get(&batch.product)).map_or(0, |made| made.xp)
        }
        Action::DeliverOrder { index } => outlook.me.orders.get(*index).map_or(0, |order| order.xp),
        Action::Cut => xp.cut,
        Action::Mine => xp.mine,
        Action::PlantTree => xp.tree,
        Action::Build { .. } => xp.build,
        Action::Donate { .. } => xp.donate,
        Action::ClaimMission { .. } => xp.mission,
        Action::List { .. } => xp.list,
        Action::Buy { .. } => xp.buy,
        Action::Give { .. } => xp.gift,
        Action::Hug { .. } => xp.hug,
        _ => 0,
    }
}
