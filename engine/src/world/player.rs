//! A player, and what they own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{FarmId, Goods, Name, PlayerId, Tally, names};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub id: PlayerId,
    #[serde(rename = "nome")]
    pub name: String,
    pub sprite: String,
    #[serde(rename = "herdade")]
    pub farm: FarmId,
    #[serde(rename = "energia")]
    pub energy: i64,
    #[serde(rename = "energiaMax")]
    pub max_energy: i64,
    pub xp: i64,
    /// Wood, stone and coins.
    #[serde(rename = "inventario")]
    pub purse: Tally,
    /// Crops and products.
    #[serde(rename = "colheita")]
    pub barn: Tally,
    #[serde(rename = "reputacao")]
    pub bonds: Tally<PlayerId>,
    /// The day on which they last hugged each person.
    #[serde(rename = "gestos")]
    pub hugs: BTreeMap<PlayerId, i64>,
    #[serde(rename = "descanso")]
    pub rests: Rests,
    #[serde(rename = "encomendas")]
    pub orders: Vec<Order>,
    #[serde(rename = "encomendasGeradas")]
    pub orders_made: i64,
    #[serde(rename = "vendinha")]
    pub stall: Vec<Lot>,
    #[serde(rename = "vendinhaSeq")]
    pub lots_made: i64,
    #[serde(rename = "missoesFeitas")]
    pub missions_done: Vec<usize>,
    /// The counters that missions look at.
    #[serde(rename = "hoje")]
    pub today: Tally,
    #[serde(rename = "feitos")]
    pub ever: Tally,
}

impl Player {
    pub fn coins(&self) -> i64 {
        self.purse.get(names::COINS)
    }

    pub fn holds(&self, goods: &Goods) -> i64 {
        match goods {
            Goods::Item(item) => self.barn.get(item),
            Goods::Material(material) => self.purse.get(material),
        }
    }

    /// What their open orders ask for, beyond what is in their barn.
    pub fn lacking(&self) -> Tally {
        let mut wanted = Tally::default();
        self.orders.iter().for_each(|order| wanted.add_all(&order.items, 1));
        wanted.take_all(&self.barn);
        wanted
    }
}

/// When each tool can be used again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rests {
    #[serde(rename = "machado")]
    pub axe_ms: i64,
    #[serde(rename = "picareta")]
    pub pick_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Order {
    pub id: i64,
    #[serde(rename = "cliente")]
    pub customer: String,
    #[serde(rename = "itens")]
    pub items: Tally,
    #[serde(rename = "moedas")]
    pub coins: i64,
    pub xp: i64,
}

/// Something on offer at the stall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lot {
    pub id: i64,
    pub item: Name,
    #[serde(rename = "qtd")]
    pub amount: i64,
    /// For the whole lot.
    #[serde(rename = "preco")]
    pub price: i64,
}
