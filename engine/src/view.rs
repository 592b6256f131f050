//! The present, as one player may see it.

use crate::tables::Work;
use crate::world::{Bed, Common, Farm, Player};
use crate::{Event, Name, Tables, Tally, World, feed};

/// How far above its omen a commons starts to be a worry.
const WORRY_MARGIN: i64 = 20;

/// What a player's screen would show. It has no way to the seed or to others' private talk.
#[derive(Clone, Copy)]
pub struct View<'a> {
    world: &'a World,
    tables: &'a Tables,
    pub me: &'a Player,
    pub farm: &'a Farm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// At or below the level of its omen.
    Critical,
    Low,
    Good,
}

/// A plant that is waiting for someone.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    pub owner: &'a Player,
    pub bed: Bed<'a>,
    pub need: Need<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need<'a> {
    Care(&'a Name),
    Harvest,
}

/// A public work that still takes donations.
#[derive(Clone, Debug)]
pub struct OpenWork<'a> {
    pub id: &'a Name,
    pub work: &'a Work,
    pub missing: Tally,
}

impl<'a> View<'a> {
    /// `world` should be projected to the present. `None` if `player` does not live there.
    pub fn new(world: &'a World, tables: &'a Tables, player: &str) -> Option<Self> {
        Some(Self::of(world, tables, world.player(player)?, world.farm_of(player)?))
    }

    pub fn of(world: &'a World, tables: &'a Tables, me: &'a Player, farm: &'a Farm) -> Self {
        Self { world, tables, me, farm }
    }

    pub fn level(self) -> i64 {
        self.tables.level(self.me.xp)
    }

    pub fn commons(self) -> [(Common, i64, Health); 4] {
        Common::ALL.map(|common| {
            let level = self.world.commons.get(common);
            (common, level, Health::of(level, common.omen_level(self.tables)))
        })
    }

    /// Who needs a hand, this player included.
    pub fn calls(self) -> impl Iterator<Item = Call<'a>> {
        let beds = self
            .world
            .residents()
            .flat_map(|(owner, farm)| farm.beds().map(move |bed| (owner, bed)));
        beds.filter_map(|(owner, bed)| {
            let ripe = || bed.plant.is_ripe(self.tables).then_some(Need::Harvest);
            Some(Call {
                owner,
                bed,
                need: bed.plant.problem.as_ref().map(Need::Care).or_else(ripe)?,
            })
        })
    }

    pub fn works(self) -> impl Iterator<Item = OpenWork<'a>> {
        self.world.open_works(self.tables).map(|(id, work)| {
            let mut missing = work.cost.clone();
            if let Some(site) = self.world.works.sites.get(id) {
                missing.take_all(&site.progress);
            }
            OpenWork { id, work, missing }
        })
    }

    /// Everyone else, in the order in which they joined.
    pub fn others(self) -> impl Iterator<Item = &'a Player> {
        self.world.residents().map(|(player, _)| player).filter(|player| player.id != self.me.id)
    }

    /// What each of the others still lacks for their orders.
    pub fn orders(self) -> impl Iterator<Item = (&'a Player, Tally)> {
        self.others()
            .map(|player| (player, player.lacking()))
            .filter(|(_, lacks)| !lacks.is_empty())
    }

    /// The bond with each of the others, strongest first.
    pub fn bonds(self) -> Vec<(&'a Player, i64)> {
        let mut bonds: Vec<_> = self.others().map(|p| (p, self.me.bonds.get(&p.id))).collect();
        bonds.sort_by_key(|(_, bond)| -bond);
        bonds
    }

    /// The lines for those of `events` that this player may see.
    pub fn feed<'e>(self, events: impl IntoIterator<Item = &'e Event>) -> Vec<String> {
        let visible = events.into_iter().filter(|event| event.is_visible_to(&self.me.id));
        visible.filter_map(|event| feed::line(event, self.world, self.tables)).collect()
    }
}

impl Health {
    fn of(level: i64, omen_level: i64) -> Self {
        match level - omen_level {
            ..=0 => Self::Critical,
            1..WORRY_MARGIN => Self::Low,
            _ => Self::Good,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Critical => "em perigo",
            Self::Low => "pede cuidado",
            Self::Good => "bem",
        }
    }
}
