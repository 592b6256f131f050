//! The state of a village. It reads and writes the game's own JSON, and ignores fields that it
//! does not know.

mod commons;
mod farm;
mod player;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::commons::{Common, Commons};
pub use self::farm::{Batch, Bed, Farm, Plant, Request};
pub use self::player::{Lot, Order, Player, Rests};
use crate::tables::Work;
use crate::{Name, PlayerId, Tables, Tally, names};

const GRID_SIDE: i64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct World {
    #[serde(rename = "versao")]
    pub version: i64,
    #[serde(rename = "grade")]
    pub grid: Grid,
    /// Begins with the invite key: keep it out of anything that is shown.
    #[serde(rename = "semente")]
    pub seed: String,
    #[serde(rename = "nome")]
    pub name: String,
    /// How many days have been turned.
    pub tick: i64,
    #[serde(rename = "ano")]
    pub year: i64,
    #[serde(rename = "estacao")]
    pub season: Name,
    #[serde(rename = "diaDaEstacao")]
    pub day_of_season: i64,
    #[serde(rename = "clima")]
    pub weather: Name,
    /// The calendar date of the last day turn.
    #[serde(rename = "dataDoDia")]
    pub date: Option<String>,
    /// The latest time that a command has carried, or 0.
    #[serde(rename = "agora")]
    pub now_ms: i64,
    /// How many events there have been.
    pub seq: i64,
    #[serde(rename = "chuvaAte", skip_serializing_if = "Option::is_none")]
    pub rain_until_ms: Option<i64>,
    #[serde(rename = "comuns")]
    pub commons: Commons,
    /// By row, then column, which is also the order in which they are taken.
    #[serde(rename = "herdades", with = "farm::by_id")]
    pub farms: Vec<Farm>,
    #[serde(rename = "jogadores")]
    pub players: BTreeMap<PlayerId, Player>,
    #[serde(rename = "vila")]
    pub works: PublicWorks,
    #[serde(rename = "destino")]
    pub fate: Fate,
    #[serde(rename = "sentimentos")]
    pub feelings: Vec<Feeling>,
}

impl World {
    pub fn new(seed: &str, name: &str, tables: &Tables) -> Self {
        let plots = (0..GRID_SIDE).flat_map(|y| (0..GRID_SIDE).map(move |x| (x, y)));
        let donated = [names::WOOD, names::STONE, names::COINS].map(|material| (material, 0));
        Self {
            version: 1,
            grid: Grid { width: GRID_SIDE, height: GRID_SIDE },
            seed: seed.to_owned(),
            name: name.to_owned(),
            year: 1,
            season: tables.seasons.first().cloned().unwrap_or_default(),
            day_of_season: 1,
            weather: "sol".into(),
            commons: Commons { water: 100, forest: 100, soil: 100, harmony: 50 },
            farms: plots.map(|(x, y)| Farm::vacant(x, y, tables.config.starting_beds)).collect(),
            works: PublicWorks { donated: donated.into_iter().collect(), ..Default::default() },
            ..Self::default()
        }
    }

    pub fn player(&self, id: &str) -> Option<&Player> {
        self.players.get(id)
    }

    /// A player's name, or the id of someone who is not one.
    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.player(id).map_or(id, |player| &player.name)
    }

    /// The players with their farms, in the order in which they joined.
    pub fn residents(&self) -> impl Iterator<Item = (&Player, &Farm)> {
        self.farms.iter().filter_map(|farm| Some((self.player(farm.owner.as_ref()?)?, farm)))
    }

    /// The player that a browser would rejoin as: the first of that name, in any letter case.
    pub fn player_named(&self, name: &str) -> Option<&Player> {
        let name = name.trim().to_lowercase();
        self.residents().map(|(player, _)| player).find(|p| p.name.trim().to_lowercase() == name)
    }

    pub fn farm(&self, id: &str) -> Option<&Farm> {
        self.farms.iter().find(|farm| farm.id == id)
    }

    pub fn farm_of(&self, player: &str) -> Option<&Farm> {
        self.farm(&self.player(player)?.farm)
    }

    /// Every planted bed in the village.
    pub fn beds(&self) -> impl Iterator<Item = Bed<'_>> {
        self.farms.iter().flat_map(Farm::beds)
    }

    /// How many of the farms that share an edge with `farm` have `effect`.
    pub fn neighbours_with(&self, farm: &Farm, effect: &str) -> usize {
        let touches = |other: &Farm| other.x.abs_diff(farm.x) + other.y.abs_diff(farm.y) == 1;
        self.farms.iter().filter(|other| touches(other) && other.has(effect)).count()
    }

    pub fn has_bonus(&self, bonus: &str) -> bool {
        self.works.bonuses.iter().any(|finished| *finished == bonus)
    }

    /// The public works that still take donations, in the tables' order.
    pub fn open_works<'t>(&self, tables: &'t Tables) -> impl Iterator<Item = (&'t Name, &'t Work)> {
        tables.works.iter().filter(|(_, work)| !self.has_bonus(&work.bonus))
    }

    /// The open works that the family's screens offer: newer ones wait until the first are done.
    pub fn offered_works<'t>(
        &self,
        tables: &'t Tables,
    ) -> impl Iterator<Item = (&'t Name, &'t Work)> {
        let first = Tables::builtin();
        let is_first = move |name: &Name| first.works.contains_key(name);
        let has_first = self.open_works(tables).any(|(name, _)| is_first(name));
        self.open_works(tables).filter(move |(name, _)| !has_first || is_first(name))
    }

    /// The one work that the screens show: the furthest along, by the mean of its materials' shares.
    pub fn shown_work<'t>(&self, tables: &'t Tables) -> Option<(&'t Name, &'t Work)> {
        let done = |(name, work): &(&Name, &Work)| {
            let share = |(it, cost): (&Name, i64)| {
                self.works.given(name, it).min(cost) as f64 / cost.max(1) as f64
            };
            work.cost.iter().map(share).sum::<f64>() / work.cost.iter().count().max(1) as f64
        };
        self.offered_works(tables)
            .reduce(|best, next| if done(&next) > done(&best) { next } else { best })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Grid {
    #[serde(rename = "l")]
    pub width: i64,
    #[serde(rename = "a")]
    pub height: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PublicWorks {
    #[serde(rename = "obras")]
    pub sites: BTreeMap<Name, Site>,
    /// Those of the finished works.
    #[serde(rename = "concluidas")]
    pub bonuses: Vec<Name>,
    #[serde(rename = "doado")]
    pub donated: Tally,
}

impl PublicWorks {
    /// How much of `material` has been given to `work`. It may pass the cost.
    pub fn given(&self, work: &str, material: &str) -> i64 {
        self.sites.get(work).map_or(0, |site| site.progress.get(material))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Site {
    #[serde(rename = "progresso")]
    pub progress: Tally,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fate {
    #[serde(rename = "presagios")]
    pub omens: Vec<Omen>,
    #[serde(rename = "marcos")]
    pub milestones: Vec<Milestone>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Omen {
    pub tick: i64,
    #[serde(rename = "chave")]
    pub key: Name,
}

/// The day on which a public work was finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Milestone {
    pub tick: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feeling {
    pub seq: i64,
    pub tick: i64,
    #[serde(rename = "quem")]
    pub who: PlayerId,
    #[serde(rename = "emocao")]
    pub emotion: Name,
    #[serde(rename = "sobre")]
    pub about: String,
    #[serde(rename = "texto")]
    pub text: String,
}
