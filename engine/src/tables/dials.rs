//! The game's single numbers: sizes, limits, delays and rewards.

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Config {
    #[serde(rename = "diasPorEstacao")]
    pub days_per_season: i64,
    #[serde(rename = "energiaMax")]
    pub energy: i64,
    #[serde(rename = "comumMax")]
    pub commons_max: i64,
    #[serde(rename = "tilesPorHerdade")]
    pub starting_beds: usize,
    #[serde(rename = "canteirosMax")]
    pub max_beds: usize,
    #[serde(rename = "precoCanteiro")]
    pub bed_prices: Vec<i64>,
    #[serde(rename = "construcoesPorHerdade")]
    pub building_slots: usize,
    #[serde(rename = "encomendasAbertas")]
    pub open_orders: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Stall {
    #[serde(rename = "lotes")]
    pub lots: usize,
    /// The lots that a storehouse adds.
    #[serde(rename = "lotesCeleiro")]
    pub storage_lots: usize,
    #[serde(rename = "precoMin")]
    pub min_markup: f64,
    #[serde(rename = "precoMax")]
    pub max_markup: f64,
    #[serde(rename = "qtdMax")]
    pub max_amount: i64,
}

/// The levels of the commons at which omens come.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Thresholds {
    #[serde(rename = "secaAgua")]
    pub drought: i64,
    #[serde(rename = "desmatamento")]
    pub deforestation: i64,
    #[serde(rename = "soloExausto")]
    pub exhausted_soil: i64,
    #[serde(rename = "harmoniaBaixa")]
    pub discord: i64,
    #[serde(rename = "harmoniaAlta")]
    pub feast: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Timing {
    #[serde(rename = "descansoMachado")]
    pub axe_rest_ms: i64,
    #[serde(rename = "descansoPicareta")]
    pub pick_rest_ms: i64,
    /// A quicker crop never asks for anything.
    #[serde(rename = "pedidoMinimoMinutos")]
    pub request_min_minutes: f64,
    /// The fractions of its growth at which a plant may ask.
    #[serde(rename = "pontosDePedido")]
    pub request_points: Vec<f64>,
    #[serde(rename = "chanceSegundoPedido")]
    pub second_request_chance: f64,
    #[serde(rename = "passandoDoPontoMinutos")]
    pub overripe_minutes: f64,
}

/// The experience that each deed earns.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Rewards {
    #[serde(rename = "plantar")]
    pub plant: i64,
    #[serde(rename = "cuidar")]
    pub tend: i64,
    #[serde(rename = "ajudar")]
    pub help: i64,
    #[serde(rename = "cortar")]
    pub cut: i64,
    #[serde(rename = "minerar")]
    pub mine: i64,
    #[serde(rename = "arvore")]
    pub tree: i64,
    #[serde(rename = "construir")]
    pub build: i64,
    #[serde(rename = "doar")]
    pub donate: i64,
    #[serde(rename = "presente")]
    pub gift: i64,
    #[serde(rename = "abraco")]
    pub hug: i64,
    #[serde(rename = "recado")]
    pub message: i64,
    #[serde(rename = "encomendaBase")]
    pub order: i64,
    #[serde(rename = "missao")]
    pub mission: i64,
    #[serde(rename = "anunciar")]
    pub list: i64,
    #[serde(rename = "comprar")]
    pub buy: i64,
    #[serde(rename = "sentir")]
    pub feel: i64,
}
