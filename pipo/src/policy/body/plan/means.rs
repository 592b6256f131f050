//! What he can grow and make today, and how many chores it takes.

use pipo_engine::tables::Crop;
use pipo_engine::world::{Common, Farm};
use pipo_engine::{Name, Tally};

use crate::policy::body::outlook::Outlook;

/// The longest chain of recipes that he follows.
pub(super) const MAX_DEPTH: usize = 4;

/// The chores that `amount` of `item` takes from nothing, or why he will not make it.
pub(super) fn effort(outlook: &Outlook<'_>, item: &Name, amount: i64) -> Result<i64, String> {
    effort_within(outlook, item, amount, MAX_DEPTH)
}

/// What the beds and machines of `farm` will give.
pub(super) fn coming(outlook: &Outlook<'_>, farm: &Farm) -> Tally {
    let crops = farm.beds().filter_map(|bed| {
        Some((bed.plant.crop.as_str(), outlook.world.harvest_amount(farm, outlook.crop_in(bed)?)))
    });
    crops.chain(farm.production.values().map(|batch| (batch.product.as_str(), 1))).collect()
}

fn effort_within(
    outlook: &Outlook<'_>,
    item: &Name,
    amount: i64,
    depth: usize,
) -> Result<i64, String> {
    let tables = outlook.tables;
    if let Some(crop) = tables.crops.get(item) {
        check_crop(outlook, crop)?;
        let each = outlook.world.harvest_amount(outlook.farm, crop);
        let chores_a_bed = if asks_for_care(outlook, crop) { 4 } else { 2 };
        return Ok((amount + each - 1) / each * chores_a_bed);
    }
    let product =
        tables.products.get(item).filter(|_| depth > 0).ok_or("ele não sabe a receita")?;
    if !outlook.farm.has(&product.machine) {
        let building = tables.building_with(&product.machine).map_or(&product.machine, |it| it.0);
        return Err(format!("ele ainda não tem {}", tables.label(building)));
    }
    product.inputs.iter().try_fold(2 * amount, |chores, (input, each)| {
        Ok(chores + effort_within(outlook, input, each * amount, depth - 1)?)
    })
}

fn check_crop(outlook: &Outlook<'_>, crop: &Crop) -> Result<(), &'static str> {
    if outlook.level() < crop.level {
        Err("ele ainda não tem nível para isso")
    } else if !crop.seasons.contains(&outlook.world.season) {
        Err("não é a estação")
    } else if crop.wear > 0 && !outlook.can_bear(Common::Soil) {
        Err("o solo está cansado")
    } else if asks_for_care(outlook, crop) && !outlook.can_bear(Common::Water) {
        Err("o rio está baixo")
    } else {
        Ok(())
    }
}

fn asks_for_care(outlook: &Outlook<'_>, crop: &Crop) -> bool {
    crop.minutes >= outlook.tables.timing.request_min_minutes
}
