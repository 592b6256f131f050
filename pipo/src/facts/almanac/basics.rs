//! How the game is played, for a newcomer and for a model.

use pipo_engine::view::{Need, View};
use pipo_engine::world::Common;
use pipo_prompts::say;

use super::{Almanac, Answer};

/// How long a plant is left alone to see whether it keeps.
const NEGLECT_DAYS: i64 = 8;

impl Almanac<'_> {
    /// The rules in short, the most useful line first. It is read from the tables alone.
    pub fn card(&self) -> Vec<String> {
        let (tables, words) = (self.tables, &self.words);
        let crops = tables.crops.iter().map(|(key, it)| {
            let mark = if self.is_in_season(key) { "" } else { "*" };
            let (name, minutes) = (words.name(key), it.minutes);
            format!("{name}{mark} {}/{minutes}/{}/{}", it.level, it.seed_cost, it.price)
        });
        let recipes = tables.products.keys().filter_map(|key| {
            let (it, machine) = self.product(key)?;
            let (name, machine, inputs) =
                (words.name(key), words.name(machine), words.tally(&it.inputs));
            Some(format!("{name} = {inputs} ({machine}, {} min, vale {})", it.minutes, it.price))
        });
        let buildings =
            tables.buildings.iter().map(|(key, it)| format!("{} {}", words.name(key), it.level));
        let list = |items: Vec<String>| items.join("; ");
        let slots = tables.config.building_slots;
        vec![
            say!(self, "jogo.cartao_culturas", lista = list(crops.collect())),
            say!(self, "jogo.cartao_receitas", lista = list(recipes.collect())),
            say!(self, "jogo.cartao_construcoes", vagas = slots, lista = list(buildings.collect())),
        ]
    }

    pub(super) fn how_to_play(&self, who: View<'_>) -> Answer {
        let next = if who.calls().any(|call| call.owner.id == who.me.id) {
            self.garden(who, who)
        } else {
            self.deliverable(who).or(|| self.what_to_plant(who))
        };
        Answer::from(say!(self, "jogo.como_jogar")).and(next)
    }

    pub(super) fn selling(&self, who: View<'_>) -> Answer {
        let lots = self.words.counted("lote", who.farm.stall_size(self.tables) as i64);
        Answer::from(say!(self, "jogo.vendinha")).and(say!(self, "jogo.vender")).aside(say!(
            self,
            "jogo.lotes",
            lotes = lots,
            maximo = self.tables.stall.max_amount
        ))
    }

    pub(super) fn helping(&self, who: View<'_>) -> Answer {
        let calls =
            who.calls().filter(|it| it.owner.id != who.me.id && !self.is_pipo(&it.owner.id));
        let mut calls: Vec<_> = calls.collect();
        calls.sort_by_key(|call| call.need == Need::Harvest);
        let mut owners = Vec::new();
        for name in calls.iter().map(|call| self.called(&call.owner.id, who)) {
            owners.extend(Some(name).filter(|name| !owners.contains(name)));
        }
        let calling = self.words.listing(owners, |list| say!(self, "jogo.precisam", lista = list));
        Answer::from(say!(self, "jogo.ajudar", xp = self.tables.xp.help))
            .and(calling.or(|| say!(self, "jogo.ninguem_precisa")))
            .aside(say!(self, "jogo.abracar"))
    }

    pub(super) fn spoilage(&self, who: View<'_>) -> Answer {
        let blight =
            || say!(self, "jogo.so_a_praga", limite = Common::Soil.omen_level(self.tables));
        match self.plants_keep(who) {
            Some(true) => Answer::from(say!(self, "jogo.nao_estraga")).and(blight()),
            Some(false) => say!(self, "jogo.estraga").into(),
            None => Answer::default(),
        }
    }

    /// Whether a ripe plant and a needy one are still there after days alone, in a healthy village.
    pub(super) fn plants_keep(&self, who: View<'_>) -> Option<bool> {
        let (crop, problem) =
            (self.tables.crops.keys().last()?, self.tables.problems.keys().last());
        let most = self.tables.config.commons_max;
        let trial = (self.trial(who).growing(0, crop, 1.0, None).growing(1, crop, 0.5, problem))
            .world(|world| (world.commons.soil, world.commons.forest) = (most, most));
        Some(trial.days_later(NEGLECT_DAYS)?.of_farm(|farm| farm.beds().count() as i64) >= 0)
    }
}
