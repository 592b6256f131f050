//! The things that the tables list: crops, products, buildings, works and the like.

use serde::Deserialize;

use crate::calendar::MINUTE_MS;
use crate::{Name, Tally};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Crop {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "minutos")]
    pub minutes: f64,
    #[serde(rename = "nivel")]
    pub level: i64,
    pub xp: i64,
    #[serde(rename = "rende")]
    pub base_yield: i64,
    #[serde(rename = "semente")]
    pub seed_cost: i64,
    #[serde(rename = "preco")]
    pub price: i64,
    /// What quenching its thirst takes from the river.
    #[serde(rename = "agua")]
    pub water: i64,
    /// What a harvest takes from the farm's fertility.
    #[serde(rename = "solo")]
    pub wear: i64,
    #[serde(rename = "estacoes")]
    pub seasons: Vec<Name>,
    /// Such a crop is spared by the blight.
    #[serde(rename = "poliniza")]
    pub pollinates: bool,
    /// Gained when it is planted, and again when it is harvested.
    #[serde(rename = "harmonia")]
    pub harmony: i64,
}

impl Crop {
    /// How long it grows at normal speed.
    pub fn total_ms(&self) -> f64 {
        self.minutes * MINUTE_MS as f64
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Product {
    #[serde(rename = "nome")]
    pub name: String,
    /// The effect of the building that makes it.
    #[serde(rename = "maquina")]
    pub machine: Name,
    #[serde(rename = "entrada")]
    pub inputs: Tally,
    #[serde(rename = "minutos")]
    pub minutes: f64,
    pub xp: i64,
    #[serde(rename = "preco")]
    pub price: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Building {
    #[serde(rename = "nome")]
    pub name: String,
    /// What a farm stores it as.
    #[serde(rename = "efeito")]
    pub effect: Name,
    #[serde(rename = "nivel")]
    pub level: i64,
    #[serde(rename = "custo")]
    pub cost: Tally,
    #[serde(rename = "poluicao")]
    pub pollution: i64,
    /// Only in versions of the game later than the built-in one.
    #[serde(rename = "semVaga")]
    pub takes_no_slot: bool,
    /// What it does, in the game's own words. The built-in tables have none.
    #[serde(rename = "texto")]
    pub text: String,
}

/// A public work.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Work {
    #[serde(rename = "nome")]
    pub name: String,
    /// What the village stores it as, once finished.
    pub bonus: Name,
    #[serde(rename = "custo")]
    pub cost: Tally,
    /// What it gives, in the game's own words. The built-in tables have none.
    #[serde(rename = "texto")]
    pub text: String,
}

/// Something that a plant can ask for.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Problem {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "icone")]
    pub icon: String,
    #[serde(rename = "agua")]
    pub needs_water: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Emotion {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "icone")]
    pub icon: String,
    /// `bom`, `ruim` or empty.
    #[serde(rename = "cor")]
    pub tone: Name,
}

impl Emotion {
    pub fn is_bad(&self) -> bool {
        self.tone == "ruim"
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Mission {
    /// One of a player's counters for the day.
    #[serde(rename = "chave")]
    pub counter: Name,
    #[serde(rename = "meta")]
    pub goal: i64,
    #[serde(rename = "premio")]
    pub prize: Tally,
    /// What it asks, in the game's own words. The built-in tables have none.
    #[serde(rename = "texto")]
    pub text: String,
}
