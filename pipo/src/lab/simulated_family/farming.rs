//! What any player does for their own farm and orders.

use pipo_engine::calendar::MINUTE_MS;
use pipo_engine::world::{Common, Farm, Player};
use pipo_engine::{Action, Name, Tables, Tally, World, names};

use super::Temper;

/// Below this they sell what they can spare, and they spend nothing that takes them below it.
const POCKET_COINS: i64 = 30;
/// With this many coins they open another bed.
const RICH_COINS: i64 = 250;
/// A family that spares the commons takes no more from one that has come down to this.
const RUNNING_LOW: i64 = 80;

#[derive(Clone, Copy)]
pub(super) struct Home<'a> {
    pub world: &'a World,
    pub tables: &'a Tables,
    pub me: &'a Player,
    pub farm: &'a Farm,
    pub spares_the_commons: bool,
}

impl Home<'_> {
    /// What they would like to do now, most pressing first. They get up at `leaves_ms`.
    pub(super) fn wishes(
        self,
        temper: Temper,
        leaves_ms: i64,
        dice: &mut fastrand::Rng,
    ) -> Vec<Action> {
        let lacking = self.me.lacking();
        let wishes = [
            self.tend_or_harvest(),
            self.collect(),
            self.deliver(),
            self.claim_mission(),
            self.buy(&lacking),
            lacking.iter().find_map(|(item, _)| self.make(item, self.tables.products.len())),
            self.sell(),
            self.build(temper, dice),
            self.sow(&lacking, leaves_ms, dice),
            self.buy_bed(),
        ];
        wishes.into_iter().flatten().collect()
    }

    /// What is in the barn that no order asks for.
    pub(super) fn spare(self) -> Tally {
        let mut spare = self.me.barn.clone();
        self.me.orders.iter().for_each(|order| spare.take_all(&order.items));
        spare
    }

    /// Whether the plant in `tile` of `farm` is asking for something that can be given.
    pub(super) fn can_tend(self, farm: &Farm, tile: usize) -> bool {
        farm.plant(tile).is_some_and(|plant| {
            let problem = plant.problem.as_ref().and_then(|name| self.tables.problems.get(name));
            problem.zip(self.tables.crops.get(&plant.crop)).is_some_and(|(problem, crop)| {
                !problem.needs_water || farm.water_cost(crop) <= self.world.commons.water
            })
        })
    }

    pub(super) fn spares(self, common: Common) -> bool {
        self.spares_the_commons && self.world.commons.get(common) <= RUNNING_LOW
    }

    fn tend_or_harvest(self) -> Option<Action> {
        self.farm.beds().find_map(|bed| {
            let tile = bed.tile;
            let harvest =
                bed.plant.is_ripe(self.tables).then_some(Action::Harvest { farm: None, tile });
            harvest.or(self.can_tend(self.farm, tile).then_some(Action::Tend { farm: None, tile }))
        })
    }

    fn collect(self) -> Option<Action> {
        let mut batches = self.farm.production.iter();
        let (machine, _) = batches.find(|(_, batch)| batch.ready_ms <= self.world.now_ms)?;
        Some(Action::Collect { machine: machine.clone() })
    }

    fn deliver(self) -> Option<Action> {
        let index = self.me.orders.iter().position(|order| self.me.barn.covers(&order.items))?;
        Some(Action::DeliverOrder { index })
    }

    fn claim_mission(self) -> Option<Action> {
        let mut missions = self.world.missions(self.tables).into_iter().enumerate();
        let (index, _) = missions.find(|(index, mission)| {
            !self.me.missions_done.contains(index)
                && self.me.today.get(&mission.counter) >= mission.goal
        })?;
        Some(Action::ClaimMission { index })
    }

    fn buy(self, lacking: &Tally) -> Option<Action> {
        let others = self.world.players.values().filter(|seller| seller.id != self.me.id);
        let mut lots = others.flat_map(|seller| seller.stall.iter().map(move |lot| (seller, lot)));
        let (seller, lot) =
            lots.find(|(_, lot)| lacking.get(&lot.item) > 0 && lot.price < self.me.coins())?;
        Some(Action::Buy { seller: seller.id.clone(), lot: lot.id })
    }

    /// Starts `item`, or else an ingredient of it.
    fn make(self, item: &Name, depth: usize) -> Option<Action> {
        let product = self.tables.products.get(item).filter(|_| depth > 0)?;
        if let Some((input, _)) = self.me.barn.short_of(&product.inputs) {
            return self.make(input, depth - 1);
        }
        let is_idle =
            self.farm.has(&product.machine) && !self.farm.production.contains_key(&product.machine);
        is_idle.then(|| Action::Produce { product: item.clone() })
    }

    fn sell(self) -> Option<Action> {
        let stock = match self.me.coins() {
            0 => self.me.barn.clone(),
            1..POCKET_COINS => self.spare(),
            _ => return None,
        };
        let (item, amount) = stock.iter().max_by_key(|(_, amount)| *amount)?;
        Some(Action::Sell { item: item.clone(), amount })
    }

    fn build(self, temper: Temper, dice: &mut fastrand::Rng) -> Option<Action> {
        let (name, building) = dice.choice(&self.tables.buildings)?;
        let is_wanted = self.farm.buildings.len() < self.tables.config.building_slots
            && !self.farm.has(&building.effect)
            && (building.pollution == 0 || temper == Temper::Selfish);
        let can_pay = building.level <= self.tables.level(self.me.xp)
            && self.me.purse.covers(&building.cost)
            && self.me.coins() >= building.cost.get(names::COINS) + POCKET_COINS;
        (is_wanted && can_pay).then(|| Action::Build { farm: None, building: name.clone() })
    }

    /// What an order lacks; else something that will be ripe before they leave; else anything.
    fn sow(self, lacking: &Tally, leaves_ms: i64, dice: &mut fastrand::Rng) -> Option<Action> {
        let tile = self.farm.tiles.iter().position(Option::is_none)?;
        let mut wanted = Tally::default();
        for (item, amount) in lacking.iter() {
            self.add_crops(&mut wanted, item, amount, self.tables.products.len());
        }
        for bed in self.farm.beds() {
            let crop = self.tables.crops.get(&bed.plant.crop)?;
            wanted.take(&bed.plant.crop, self.world.harvest_amount(self.farm, crop));
        }
        let level = self.tables.level(self.me.xp);
        let seeds = self.tables.crops.iter();
        let seeds =
            seeds.filter(|(_, crop)| crop.level <= level && crop.seed_cost <= self.me.coins());
        let seeds = seeds.filter(|(_, crop)| {
            let may_thirst = crop.minutes >= self.tables.timing.request_min_minutes;
            !(may_thirst && self.spares(Common::Water)
                || crop.wear > 0 && self.spares(Common::Soil))
        });
        let minutes_left = ((leaves_ms - self.world.now_ms) / MINUTE_MS) as f64;
        let (crop, _) = seeds.max_by_key(|(name, crop)| {
            (wanted.get(name) > 0, crop.minutes < minutes_left, dice.u8(..))
        })?;
        Some(Action::Plant { farm: None, tile, crop: crop.clone() })
    }

    /// Adds the crops that `amount` of `item` is made from, beyond the ingredients in the barn.
    fn add_crops(self, wanted: &mut Tally, item: &Name, amount: i64, depth: usize) {
        let Some(product) = self.tables.products.get(item).filter(|_| depth > 0) else {
            return wanted.add(item, amount.max(0));
        };
        for (input, each) in product.inputs.iter() {
            self.add_crops(wanted, input, each * amount - self.me.barn.get(input), depth - 1);
        }
    }

    fn buy_bed(self) -> Option<Action> {
        let has_room = self.farm.tiles.len() < self.tables.config.max_beds;
        (has_room && self.me.coins() >= RICH_COINS).then_some(Action::BuyBed)
    }
}
