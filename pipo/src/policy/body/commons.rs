//! Where the commons are heading, and what they can bear.

use pipo_engine::world::{Bed, Common};

use super::outlook::Outlook;

/// However fast a commons is being drained, this far above its omen is safe for now.
const MAX_FORESIGHT: i64 = 40;

impl Outlook<'_> {
    /// How far a commons is above the level at which he starts to guard it. That level rises with
    /// the family's appetite: most of a day like today or yesterday must not reach the omen.
    pub(super) fn headroom(&self, common: Common) -> i64 {
        let drains = self.history.last_days(2, self.now_ms).map(|day| day.drain.get(common));
        let foresight = (drains.max().unwrap_or(0) * 2 / 3).min(MAX_FORESIGHT);
        let margin = foresight.max(self.manners.commons_margin.into());
        self.world.commons.get(common) - common.omen_level(self.tables) - margin
    }

    pub(super) fn can_bear(&self, common: Common) -> bool {
        self.headroom(common) > 0
    }

    /// What tending this plant would take from the river.
    pub(super) fn water_for(&self, bed: Bed<'_>) -> i64 {
        let problem = bed.plant.problem.as_ref().and_then(|name| self.tables.problems.get(name));
        let thirsty = self.crop_in(bed).filter(|_| problem.is_some_and(|it| it.needs_water));
        thirsty.map_or(0, |crop| bed.farm.water_cost(crop))
    }
}
