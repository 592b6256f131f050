//! How long the family's plants wait for a hand, in the hours when someone could see them wait.

use std::collections::BTreeMap;
use std::ops::Range;

use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS};
use pipo_engine::{FarmId, PlayerId, Tables, World};

use super::FIRST_MIDNIGHT_MS;

const DAYTIME: Range<i64> = 7..23;
const EVENING: Range<i64> = 18..23;

#[derive(Default)]
pub(super) struct Waits {
    open: BTreeMap<(FarmId, usize), Wait>,
    closed: Vec<Wait>,
}

#[derive(Default)]
struct Wait {
    span_ms: Range<i64>,
    /// The daytime in which the river was too low for anyone to help.
    dry_ms: i64,
}

/// In minutes.
pub(super) struct Summary {
    pub count: usize,
    pub median: i64,
    pub evening_median: i64,
    pub tendable_p90: i64,
}

impl Waits {
    /// Follows the plants of everyone but `pipo` from `world`'s own time up to `at_ms`.
    pub(super) fn advance(
        &mut self,
        world: &World,
        tables: &Tables,
        pipo: Option<&PlayerId>,
        at_ms: i64,
    ) {
        let is_cured = |(farm, tile): &(FarmId, usize), _: &mut Wait| {
            world
                .farm(farm)
                .and_then(|farm| farm.plant(*tile))
                .is_none_or(|it| it.problem.is_none())
        };
        self.closed.extend(self.open.extract_if(.., is_cured).map(|(_, wait)| wait));
        for bed in world.beds().filter(|bed| bed.farm.owner.as_ref() != pipo) {
            let next = bed.plant.requests.first().zip(world.due_ms(tables, bed.plant));
            let (problem, from_ms) = match (&bed.plant.problem, next) {
                (Some(problem), _) => (problem, world.now_ms),
                (None, Some((request, due_ms))) if due_ms <= at_ms => (&request.problem, due_ms),
                _ => continue,
            };
            let fresh = Wait { span_ms: from_ms..at_ms, dry_ms: 0 };
            let wait = self.open.entry((bed.farm.id.clone(), bed.tile)).or_insert(fresh);
            wait.span_ms.end = at_ms;
            let thirsty = tables.problems.get(problem).is_some_and(|it| it.needs_water);
            let cost =
                tables.crops.get(&bed.plant.crop).map_or(0, |crop| bed.farm.water_cost(crop));
            if thirsty && cost > world.commons.water {
                wait.dry_ms += within(&(from_ms..at_ms), &DAYTIME);
            }
        }
    }

    pub(super) fn summary(&self) -> Summary {
        let waits = || self.closed.iter().chain(self.open.values());
        let evenings = waits().map(|wait| within(&wait.span_ms, &EVENING));
        let tendable = waits().map(|wait| within(&wait.span_ms, &DAYTIME) - wait.dry_ms);
        Summary {
            count: waits().count(),
            median: percentile(50, waits().map(|wait| within(&wait.span_ms, &DAYTIME))),
            evening_median: percentile(50, evenings.filter(|wait_ms| *wait_ms > 0)),
            tendable_p90: percentile(90, tendable),
        }
    }
}

/// How much of `span_ms` falls in those `hours` of any day.
fn within(span_ms: &Range<i64>, hours: &Range<i64>) -> i64 {
    let (opens_ms, length_ms) = (hours.start * HOUR_MS, (hours.end - hours.start) * HOUR_MS);
    let before = |at_ms: i64| {
        let since_ms = at_ms - FIRST_MIDNIGHT_MS;
        since_ms / DAY_MS * length_ms + (since_ms % DAY_MS - opens_ms).clamp(0, length_ms)
    };
    before(span_ms.end) - before(span_ms.start)
}

fn percentile(percent: usize, waits_ms: impl Iterator<Item = i64>) -> i64 {
    let mut sorted: Vec<_> = waits_ms.collect();
    sorted.sort_unstable();
    let rank = (sorted.len() * percent).div_ceil(100).saturating_sub(1);
    sorted.get(rank).map_or(0, |wait_ms| (wait_ms + MINUTE_MS / 2) / MINUTE_MS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_night_does_not_count() {
        let at = |hour: i64| FIRST_MIDNIGHT_MS + hour * HOUR_MS;
        assert_eq!(within(&(at(22)..at(24 + 8)), &DAYTIME), 2 * HOUR_MS);
        assert_eq!(within(&(at(23)..at(24 + 7)), &DAYTIME), 0);
        assert_eq!(within(&(at(12)..at(48 + 19)), &EVENING), 11 * HOUR_MS);
    }

    #[test]
    fn a_percentile_is_one_of_the_waits() {
        let minutes = || (1..=10).map(|minute| minute * MINUTE_MS);
        assert_eq!([50, 90].map(|percent| percentile(percent, minutes())), [5, 9]);
        assert_eq!(percentile(50, std::iter::empty()), 0);
    }
}
