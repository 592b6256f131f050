//! A farm, its beds and its machines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::tables::Crop;
use crate::{FarmId, Name, PlayerId, Tables, js, names};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Farm {
    pub id: FarmId,
    pub x: i64,
    pub y: i64,
    #[serde(rename = "dono")]
    pub owner: Option<PlayerId>,
    #[serde(rename = "nome")]
    pub name: Option<String>,
    #[serde(rename = "fertilidade")]
    pub fertility: i64,
    #[serde(rename = "poluicao")]
    pub pollution: i64,
    pub tiles: Vec<Option<Plant>>,
    /// The effect of each building.
    #[serde(rename = "construcoes")]
    pub buildings: Vec<Name>,
    /// What each busy machine holds.
    #[serde(rename = "producao")]
    pub production: BTreeMap<Name, Batch>,
}

impl Farm {
    pub(crate) fn vacant(x: i64, y: i64, beds: usize) -> Self {
        let id = format!("h{x}{y}").as_str().into();
        Self { id, x, y, fertility: 100, tiles: vec![None; beds], ..Self::default() }
    }

    pub fn has(&self, effect: &str) -> bool {
        self.buildings.iter().any(|building| *building == effect)
    }

    pub fn plant(&self, tile: usize) -> Option<&Plant> {
        self.tiles.get(tile)?.as_ref()
    }

    /// The beds that have something in them.
    pub fn beds(&self) -> impl Iterator<Item = Bed<'_>> {
        let tiles = self.tiles.iter().enumerate();
        tiles.filter_map(|(tile, plant)| Some(Bed { farm: self, tile, plant: plant.as_ref()? }))
    }

    /// What quenching `crop` here takes from the river.
    pub fn water_cost(&self, crop: &Crop) -> i64 {
        let share = if self.has(names::WATER) { 0.5 } else { 1.0 };
        js::round(crop.water as f64 * share).max(1)
    }

    /// How many lots its owner may have at the stall.
    pub fn stall_size(&self, tables: &Tables) -> usize {
        tables.stall.lots + if self.has(names::STORAGE) { tables.stall.storage_lots } else { 0 }
    }
}

/// A plant, and where it is.
#[derive(Clone, Copy, Debug)]
pub struct Bed<'w> {
    pub farm: &'w Farm,
    pub tile: usize,
    pub plant: &'w Plant,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plant {
    #[serde(rename = "cultura")]
    pub crop: Name,
    #[serde(rename = "progresso")]
    pub progress_ms: f64,
    /// What it has yet to ask for, in order.
    #[serde(rename = "pedidos")]
    pub requests: Vec<Request>,
    /// What it is asking for now. It does not grow until it is tended.
    #[serde(rename = "problema")]
    pub problem: Option<Name>,
    #[serde(rename = "plantadoEm")]
    pub planted_ms: i64,
    #[serde(rename = "plantadoPor")]
    pub planted_by: PlayerId,
    /// When a command first saw it ripe.
    #[serde(rename = "maduraEm", skip_serializing_if = "Option::is_none")]
    pub ripe_ms: Option<i64>,
}

impl Plant {
    pub fn is_ripe(&self, tables: &Tables) -> bool {
        tables.crops.get(&self.crop).is_some_and(|crop| self.progress_ms >= crop.total_ms())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The fraction of its growth at which the plant asks.
    #[serde(rename = "em")]
    pub at: f64,
    #[serde(rename = "tipo")]
    pub problem: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Batch {
    #[serde(rename = "produto")]
    pub product: Name,
    #[serde(rename = "prontoEm")]
    pub ready_ms: i64,
}

/// The game keeps farms in an object, whose order a round trip through JSON may lose.
pub(super) mod by_id {
    use serde::{Deserializer, Serializer};

    use super::*;

    pub(crate) fn serialize<S: Serializer>(farms: &[Farm], out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(farms.iter().map(|farm| (&farm.id, farm)))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Farm>, D::Error> {
        let mut farms: Vec<_> =
            BTreeMap::<FarmId, Farm>::deserialize(json)?.into_values().collect();
        farms.sort_by_key(|farm| (farm.y, farm.x));
        Ok(farms)
    }
}
