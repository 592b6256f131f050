//! The river, the forest, the soil and harmony: how they are, what they do, and what mends them.

use pipo_engine::tables::Crop;
use pipo_engine::view::{Health, View};
use pipo_engine::world::Common;
use pipo_engine::{Action, Name, names};
use pipo_prompts::say;

use super::trial::{Change, Trial, per_cent_more};
use super::{Almanac, Answer};

impl Almanac<'_> {
    /// What would bring `common` back up, less what is done already. It speaks to the whole village.
    pub fn mending(&self, common: Common) -> Answer {
        let Some(who) = self.anyone() else { return Answer::default() };
        let step = |key: &str| Some(say!(self, &format!("vila.remedio_{key}")));
        let is_thin = self.world.commons.forest * 10 < self.tables.config.commons_max * 9;
        let trees = step("arvores").filter(|_| is_thin);
        let build = |effect| {
            let (key, _) = self.tables.building_with(effect)?;
            Some(say!(self, "vila.remedio_construir", nome = self.words.name(key)))
        };
        let finish = |bonus| {
            let open = who.works().find(|open| open.work.bonus == bonus)?;
            Some(say!(self, "vila.remedio_obra", coisa = self.words.the(open.id)))
        };
        let plant = |key, suits: &dyn Fn(&Crop) -> bool| {
            let crops = self.tables.crops.iter().filter(|(_, crop)| suits(crop));
            let crops = self.words.any(crops.map(|(key, _)| self.words.name(key)).take(3));
            (!crops.is_empty()).then(|| say!(self, key, lista = crops))
        };
        let never_asks = |crop: &Crop| crop.minutes < self.tables.timing.request_min_minutes;
        let (steps, planting) = match common {
            Common::Forest => return self.planting_trees(who).into(),
            Common::Water => (
                [trees, build(names::WATER), finish(names::WATER)],
                plant("vila.sem_rega", &never_asks),
            ),
            Common::Soil => (
                [build(names::COMPOST), trees, step("minerar")],
                plant("vila.sem_cansar", &|crop| crop.wear == 0),
            ),
            Common::Harmony => (
                [step("ajudar"), step("abracar"), finish(names::HARMONY)],
                plant("vila.alegra", &|crop| crop.harmony > 0),
            ),
        };
        let frame = |list| say!(self, &format!("vila.remedio_{}", common.label()), lista = list);
        self.words.listing(steps.into_iter().flatten(), frame).and(planting)
    }

    pub(super) fn commons(&self, who: View<'_>) -> Answer {
        let all = who.commons();
        let levels = all.map(|(common, level, _)| format!("{} {level}", common.label()));
        let (levels, most) = (self.words.all(levels), self.tables.config.commons_max);
        let worst = all.into_iter().min_by_key(|(_, level, health)| (*health, *level));
        let worry = match worst.filter(|(.., health)| *health != Health::Good) {
            Some((common, ..)) => self.mending(common),
            None => say!(self, "vila.tudo_bem").into(),
        };
        Answer::from(say!(self, "vila.comuns", lista = levels, maximo = most)).and(worry)
    }

    /// How it is and why, and what would mend it if it needs that.
    pub(super) fn common(&self, common: Common, who: View<'_>) -> Answer {
        let (state, health) = self.state_of(common, who);
        let cause = say!(self, &format!("vila.causa_{}", common.label()));
        let answer = Answer::from(state).and(cause);
        if health == Health::Good { answer } else { answer.and(self.mending(common)) }
    }

    pub(super) fn role_of(&self, common: Common, who: View<'_>) -> Answer {
        let omen = common.omen_level(self.tables);
        let role = say!(self, &format!("vila.papel_{}", common.label()), limite = omen);
        let answer = Answer::from(role).and(self.state_of(common, who).0);
        if common != Common::Harmony {
            return answer.aside(self.mending(common));
        }
        let feast = self.tables.thresholds.feast;
        (answer.and(say!(self, "vila.harmonia_limites", festa = feast, discordia = omen)))
            .aside(self.pace_of_harmony(who))
    }

    pub(super) fn planting_trees(&self, who: View<'_>) -> String {
        let told = self.tree(who, |change| {
            let wood = self.words.counted(names::WOOD, -change.of_purse(names::WOOD));
            say!(self, "vila.cada_arvore", custo = wood, n = change.of_common(Common::Forest))
        });
        told.unwrap_or_else(|| say!(self, "vila.arvores"))
    }

    /// What `read` makes of the planting of one tree.
    pub(super) fn tree<T>(&self, who: View<'_>, read: impl Fn(&Change<'_>) -> T) -> Option<T> {
        let most = self.tables.config.commons_max;
        let trial = self.trial(who).midway().player(|player| player.purse.add(names::WOOD, most));
        trial.run(&Action::PlantTree).as_ref().map(read)
    }

    pub(super) fn water_use(&self, crop: Option<&Name>, who: View<'_>) -> Answer {
        let cost = |key: &Name| self.watering(key, self.trial(who).midway());
        let Some(key) = crop else {
            let thirsty = self.tables.crops.keys().filter(|key| self.asks_for_care(key));
            let costs = thirsty
                .filter_map(|key| Some(format!("{} ({})", self.words.name(key), cost(key)?)));
            return self.words.listing(costs, |list| say!(self, "vila.regas", lista = list));
        };
        let (name, thing) = (self.words.name(key), self.words.the(key));
        if !self.asks_for_care(key) {
            return say!(self, "vila.nao_pede_rega", coisa = thing).into();
        }
        cost(key).map(|cost| say!(self, "vila.rega", nome = name, n = cost)).into()
    }

    pub(super) fn asks_for_care(&self, crop: &Name) -> bool {
        let least = self.tables.timing.request_min_minutes;
        self.tables.crops.get(crop).is_some_and(|crop| crop.minutes >= least)
    }

    /// What watering `crop` takes from the river in `trial`.
    pub(super) fn watering(&self, crop: &Name, trial: Trial<'_>) -> Option<i64> {
        let (thirst, _) = self.tables.problems.iter().find(|(_, problem)| problem.needs_water)?;
        let thirsty = trial.growing(0, crop, 0.5, Some(thirst));
        Some(-thirsty.run(&Action::Tend { farm: None, tile: 0 })?.of_common(Common::Water))
    }

    fn state_of(&self, common: Common, who: View<'_>) -> (String, Health) {
        let health = who.commons().into_iter().find(|(it, ..)| *it == common);
        let health = health.map_or(Health::Good, |(.., health)| health);
        let key = match health {
            Health::Good => "vila.comum_bem",
            Health::Low => "vila.comum_baixo",
            Health::Critical => "vila.comum_critico",
        };
        let (thing, ending) = (self.words.the(common.label()), self.words.ending(common.label()));
        let (level, most) = (self.world.commons.get(common), self.tables.config.commons_max);
        (say!(self, key, coisa = thing, o = ending, n = level, maximo = most), health)
    }

    fn pace_of_harmony(&self, who: View<'_>) -> Option<String> {
        let midway = self.trial(who).midway();
        let most = self.tables.config.commons_max;
        let full = midway.clone().world(|world| world.commons.harmony = most);
        let more = per_cent_more(full.speed()?, midway.speed()?)?;
        Some(say!(self, "vila.harmonia_cheia", n = more))
    }
}
