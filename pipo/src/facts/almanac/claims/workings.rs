//! False words about how the game works, with no figure in them.

use pipo_engine::calendar::HOUR_MS;
use pipo_engine::world::{Common, Rests};
use pipo_engine::{Action, Name, names};

use super::Examination;
use crate::facts::almanac::{Question, Thing};

const ROTS: &str =
    "apodrec*|estraga|estragam|estragar|morre|morrem|morrer|murcha|murcham|murchar|passa do ponto";
const PLANTS: &str = "planta|plantas|plantinha*|plantacao|colheita|horta|canteiro*";
const THRIVES: &str =
    "epoca|rende mais|rende melhor|da bem|da melhor|gosta|adora|e de|e do|e da|melhor n*|ideal";
const LOWERS: &str =
    "derruba*|baixa|abaixa|diminui|reduz|seca|esvazia|gasta|cai|tira|piora|estraga";
/// What a building or a work may be said to do, and the effects of which that is so.
const EFFECTS: [(&str, &[&str]); 4] = [
    (
        "crescer mais rapid*|crescer duas|cresce mais rapid*|crescem mais rapid*|crescer mais depressa|\
         crescer o dobro|crescerem mais rapid*|dobro da velocidade|acelera o crescimento|acelera as plantas",
        &[names::SPEED, names::HARMONY],
    ),
    ("aumenta o preco|vender mais caro|vende mais caro|dobra o preco", &[names::STORAGE]),
    ("enche o rio|economiza agua|poupa agua|gasta menos agua", &[names::WATER]),
    (
        "rega sozinh*|colhe sozinh*|produz mel|da mel|faz mel|da moedas|gera moedas|produz madeira|da madeira",
        &[],
    ),
];
/// The effects that are understood well enough to say what they are not.
const KNOWN_EFFECTS: [&str; 8] = [
    names::WATER,
    names::POLLINATION,
    names::COMPOST,
    names::STORAGE,
    names::FORGE,
    names::SPEED,
    names::HARMONY,
    names::WISDOM,
];

impl Examination<'_> {
    pub(super) fn false_working(&self) -> Option<Question> {
        let mut wrong = self.said.subjects.iter().filter_map(|thing| match thing {
            Thing::Crop(crop) => self.seasons(crop),
            Thing::Product(product) => self.recipe(product),
            Thing::Building(key) => self.effect(thing, &self.almanac.tables.buildings[key].effect),
            Thing::Work(key) => self.effect(thing, &self.almanac.tables.works[key].bonus),
            Thing::Common(common) => self.drain(*common),
            Thing::Tool(tool) => {
                let is_rationed = self.said.affirms("vez por dia|vezes por dia|quebra").is_some();
                let rest_ms = || self.almanac.rest_ms(*tool, self.almanac.trial(self.someone));
                let is_false = is_rationed && rest_ms()? < HOUR_MS;
                is_false.then_some(Question::Tools(Some(*tool)))
            }
            _ => None,
        });
        wrong.next().or_else(|| self.rot()).or_else(|| self.demolition())
    }

    fn rot(&self) -> Option<Question> {
        let said = self.said;
        let is_of_plants =
            said.has(PLANTS) || said.subjects.iter().any(|it| matches!(it, Thing::Crop(_)));
        let is_claimed =
            said.affirms(ROTS).is_some() && !said.has("praga*|de rir|de saudade|de inveja|medo");
        let is_false = is_of_plants && is_claimed && self.almanac.plants_keep(self.someone)?;
        is_false.then_some(Question::Spoilage)
    }

    fn demolition(&self) -> Option<Question> {
        let said = self.said;
        let is_forbidden = said
            .has("nao da pra demolir|nao da para demolir|nao pode demolir|nao tem como demolir")
            || (said.has("constru*") && said.affirms("pra sempre|para sempre").is_some());
        let is_excepted = said.has("enquanto|ocupad*|dentro|funcionando|obra*|agora");
        let is_false =
            is_forbidden && !is_excepted && !self.almanac.demolition(None, self.someone).is_empty();
        is_false.then_some(Question::Demolition(None))
    }

    fn seasons(&self, key: &Name) -> Option<Question> {
        let (said, crop) = (self.said, &self.almanac.tables.crops[key]);
        let is_the_only_crop =
            said.subjects.iter().all(|it| !matches!(it, Thing::Crop(other) if other != key));
        let mut named = said.mentions.iter().filter_map(|mention| match &mention.thing {
            Thing::Season(season) if !said.is_before("agora e|estamos", mention.words.start, 3) => {
                Some(season)
            }
            _ => None,
        });
        let is_plain = !said.has("nao|nem|menos|fora|pior|mas|depois|antes|ate|chega*|acaba*");
        let is_false = match said.find("fora de epoca|fora da epoca") {
            Some(it) if said.is_before("esta|ta", it.start, 1) => {
                !said.is_denied(&it)
                    && !said.is_conditional(it.start)
                    && self.almanac.is_in_season(key)
            }
            _ if said
                .affirms("esta na epoca|ta na epoca")
                .is_some_and(|it| !said.is_conditional(it.start)) =>
            {
                !self.almanac.is_in_season(key)
            }
            _ => {
                is_plain && said.has(THRIVES) && named.any(|season| !crop.seasons.contains(season))
            }
        };
        (is_the_only_crop && is_false).then(|| Question::SeasonOf(key.clone()))
    }

    /// The wrong machine, or an ingredient that it does not take.
    fn recipe(&self, key: &Name) -> Option<Question> {
        let (said, (_, machine)) = (self.said, self.almanac.product(key)?);
        let place =
            said.mentions.iter().find(|it| it.thing == Thing::Product(key.clone()))?.words.end;
        let verb = said.affirms("leva|e feit*|se faz|sai d*|vem d*|e n*|assa n*|faz n*");
        let verb = verb.filter(|verb| verb.start == place)?;
        let clause = verb.end..said.clause(place).end;
        let named = said.mentions.iter().filter(|it| clause.contains(&it.words.start));
        let is_foreign = |thing: &Thing| match thing {
            Thing::Building(other) => other != machine && !said.has("celeiro"),
            Thing::Crop(item) | Thing::Product(item) => {
                item != key && self.ingredients(key).get(item) == 0
            }
            _ => false,
        };
        let first = named.clone().next().filter(|it| it.words.start <= verb.end + 2)?;
        let listed =
            named.filter(|it| said.is_before("e", it.words.start, 1) && it.words.end == clause.end);
        let is_false =
            is_foreign(&first.thing) || listed.into_iter().any(|it| is_foreign(&it.thing));
        is_false.then(|| Question::HowToGet(Thing::Product(key.clone())))
    }

    fn effect(&self, thing: &Thing, effect: &Name) -> Option<Question> {
        let said = self.said;
        let is_alone = said
            .subjects
            .iter()
            .all(|it| it == thing || matches!(it, Thing::Crop(_) | Thing::Common(Common::Water)));
        let mention = said.mentions.iter().find(|mention| mention.thing == *thing)?;
        let is_misplaced = |(claim, of): &(&str, &[&str])| {
            let claim = said
                .affirms(claim)
                .filter(|it| said.clause(mention.words.start).contains(&it.start));
            claim.is_some_and(|it| it.start >= mention.words.end) && !of.contains(&effect.as_str())
        };
        let is_false = is_alone
            && KNOWN_EFFECTS.contains(&effect.as_str())
            && EFFECTS.iter().any(is_misplaced);
        is_false.then(|| Question::About(thing.clone()))
    }

    /// That a deed lowers a commons which it leaves alone, or raises.
    fn drain(&self, common: Common) -> Option<Question> {
        let (said, me) = (self.said, self.someone);
        let is_the_only =
            said.subjects.iter().all(|it| *it == Thing::Common(common) || it.tool().is_some());
        said.affirms(LOWERS)
            .filter(|_| is_the_only && !said.has("rega*|cort*|sem|falta|ninguem|mas|dia"))?;
        let hug = || Some(Action::Hug { to: me.others().next()?.id.clone() });
        let action = match (said.affirms("minera*"), said.affirms("abraco|abracos|abracar")) {
            (Some(_), None) => Action::Mine,
            (None, Some(deed)) if said.find(LOWERS)?.start == deed.end => hug()?,
            _ => return None,
        };
        let fresh = self.almanac.trial(me).midway().player(|player| {
            player.rests = Rests::default();
            player.hugs.clear();
        });
        (fresh.run(&action)?.of_common(common) >= 0).then_some(Question::Commons(Some(common)))
    }
}
