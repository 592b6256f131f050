//! What a player feels like doing once the farm is seen to. This is where the tempers differ.

use std::iter::repeat_n;

use pipo_engine::view::View;
use pipo_engine::world::Common;
use pipo_engine::{Action, Aid, Tally};

use super::Temper;
use super::cast::Person;
use super::farming::Home;

/// They think of planting a tree only when the forest has thinned to this.
const THIN_FOREST: i64 = 60;
const LARGEST_DONATION: i64 = 15;
const LARGEST_LOT: i64 = 5;

#[derive(Clone, Copy)]
pub(super) enum Pastime {
    Cut,
    Mine,
    Tend,
    Donate,
    PlantTree,
    Offer,
    Hug,
}

/// Drawn from evenly, so tending is listed thrice.
const KINDNESSES: [Pastime; 7] = {
    use Pastime::*;
    [Tend, Tend, Tend, Donate, PlantTree, Offer, Hug]
};
/// Of ten sittings, those in which someone mines.
const PICK: u32 = 4;

/// One sitting's pastimes.
pub(super) fn draw(person: &Person, temper: Temper, dice: &mut fastrand::Rng) -> Vec<Pastime> {
    let mut times = |in_ten: u32| ((in_ten + dice.u32(..10)) / 10) as usize;
    let (cuts, digs, kindnesses) = match temper {
        Temper::Helping => (times(person.axe), times(PICK), times(person.kindness)),
        Temper::Selfish => (times(person.axe + person.kindness / 2), times(PICK), 0),
    };
    let kind = (0..kindnesses).filter_map(|_| dice.choice(KINDNESSES));
    kind.chain(repeat_n(Pastime::Cut, cuts)).chain(repeat_n(Pastime::Mine, digs)).collect()
}

impl Pastime {
    /// `None` if there is no occasion for it now.
    pub(super) fn action(self, home: Home<'_>, view: View<'_>) -> Option<Action> {
        let Home { world, tables, me, .. } = home;
        match self {
            Self::Cut => {
                (me.rests.axe_ms <= world.now_ms && world.commons.forest > 0).then_some(Action::Cut)
            }
            Self::Mine if home.spares(Common::Soil) => None,
            Self::Mine => (me.rests.pick_ms <= world.now_ms).then_some(Action::Mine),
            Self::PlantTree => (world.commons.forest < THIN_FOREST).then_some(Action::PlantTree),
            Self::Tend => {
                let calls = world.beds().filter(|bed| home.can_tend(bed.farm, bed.tile));
                let bed = calls.min_by_key(|bed| bed.plant.planted_ms)?;
                Some(Action::Help { farm: bed.farm.id.clone(), tile: bed.tile, aid: Aid::Tend })
            }
            Self::Donate => view.works().find_map(|work| {
                let shares = work.missing.iter().map(|(material, missing)| {
                    (
                        material.as_str(),
                        missing.min(me.purse.get(material) / 2).min(LARGEST_DONATION),
                    )
                });
                let materials: Tally = shares.filter(|(_, amount)| *amount > 0).collect();
                (!materials.is_empty()).then(|| Action::Donate { work: work.id.clone(), materials })
            }),
            Self::Offer if me.stall.len() < home.farm.stall_size(tables) => {
                let spare = home.spare();
                let (item, amount) = spare.iter().max_by_key(|(_, amount)| *amount)?;
                let amount = amount.min(LARGEST_LOT);
                let (price, _) = tables.price_range(item, amount)?;
                Some(Action::List { item: item.clone(), amount, price })
            }
            Self::Offer => None,
            Self::Hug => {
                let friend = view.others().find(|it| me.hugs.get(&it.id) != Some(&world.tick))?;
                Some(Action::Hug { to: friend.id.clone() })
            }
        }
    }
}
