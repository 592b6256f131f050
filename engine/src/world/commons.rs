//! The four things that the whole village shares.

use serde::{Deserialize, Serialize};

use crate::Tables;

/// The level of each commons, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Commons {
    #[serde(rename = "agua")]
    pub water: i64,
    #[serde(rename = "floresta")]
    pub forest: i64,
    #[serde(rename = "solo")]
    pub soil: i64,
    #[serde(rename = "harmonia")]
    pub harmony: i64,
}

impl Commons {
    pub fn get(self, common: Common) -> i64 {
        match common {
            Common::Water => self.water,
            Common::Forest => self.forest,
            Common::Soil => self.soil,
            Common::Harmony => self.harmony,
        }
    }

    pub(crate) fn changed_by(self, change: Self, max: i64) -> Self {
        let moved = |common| (self.get(common) + change.get(common)).clamp(0, max);
        let [water, forest, soil, harmony] = Common::ALL.map(moved);
        Self { water, forest, soil, harmony }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Common {
    Water,
    Forest,
    Soil,
    Harmony,
}

impl Common {
    pub const ALL: [Self; 4] = [Self::Water, Self::Forest, Self::Soil, Self::Harmony];

    /// What the family calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Water => "rio",
            Self::Forest => "floresta",
            Self::Soil => "solo",
            Self::Harmony => "harmonia",
        }
    }

    /// The level around which its bad omen comes.
    pub fn omen_level(self, tables: &Tables) -> i64 {
        match self {
            Self::Water => tables.thresholds.drought,
            Self::Forest => tables.thresholds.deforestation,
            Self::Soil => tables.thresholds.exhausted_soil,
            Self::Harmony => tables.thresholds.discord,
        }
    }
}
