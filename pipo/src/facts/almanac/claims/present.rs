//! False words about how things stand: barns, levels, beds, works, the commons and the season.

use pipo_engine::calendar::MINUTE_MS;
use pipo_engine::view::{Health, View};
use pipo_engine::world::Common;
use pipo_engine::{Fact, Name};

use super::Examination;
use crate::facts::almanac::{Mention, Question, Thing};

const I_HAVE: &str = "tenho|fiquei com|estou com|to com";
const HAS: &str = "tem|esta com|ta com";
/// After these, a count is of something else than the barn.
const NOT_THE_BARN: &str = "plantad*|crescendo|madur*|pront*|no ponto|com|na horta|na sua horta|na minha horta|\
    na vendinha|a venda|pedindo|esperando|no forno|no moinho|a mais|a menos|de lucro|pra colher|para colher";
const A_SHARE: &str = "pra|para|sobrando|separad*|guardad*|aqui pra";
const IS_READY: &str = "ficou pront*|esta pront*|ta pront*|estao pront*|tao pront*|esta madur*|ta madur*|\
    estao madur*|ta no ponto|esta no ponto|estao no ponto";
const IS_FINISHED: &str =
    "foi conclu*|esta conclu*|foi inaugurad*|foi terminad*|terminamos|inauguramos|terminou";
const ALL_WELL: &str = "nenhuma planta pedindo|nenhuma planta precisa*|nada pedindo|horta ta perfeita|\
    horta esta perfeita|tudo em dia na sua horta|tudo certo na sua horta";
/// His words come after the acts of the same answer, and may tell of how things were before them.
const JUST_NOW_MS: i64 = 5 * MINUTE_MS;

impl<'a> Examination<'a> {
    pub(super) fn false_present(&self) -> Option<Question> {
        let stated =
            self.said.mentions.iter().filter(|it| !self.said.is_conditional(it.words.start));
        let mut wrong = stated.filter_map(|mention| match &mention.thing {
            Thing::Material(goods) | Thing::Product(goods) => self.holding(goods, mention),
            Thing::Crop(crop) => (self.holding(crop, mention))
                .or_else(|| self.ripeness(crop, mention))
                .or_else(|| self.blame(crop)),
            Thing::Work(work) => self.completion(work, mention),
            Thing::Common(common) => self.commons_level(*common, mention),
            Thing::Season(season) => self.season(season, mention),
            _ => None,
        });
        wrong.next().or_else(|| self.someones_level()).or_else(|| self.all_well())
    }

    /// Whose level the "nível" at `place` is, when it is a person's. The inner `None` is an unknown "você".
    pub(super) fn level_owner(&self, place: usize) -> Option<Option<View<'a>>> {
        let said = self.said;
        if said.is_before("estou no|to no|cheguei ao|cheguei no|sou|meu", place, 2) {
            return Some(self.pipo());
        }
        let is_stated =
            said.is_before("esta no|ta no|chegou ao|chegou no|subiu pro|subiu para", place, 3)
                || said.is_before("voce e|seu", place, 2);
        is_stated.then(|| self.person_before(place))
    }

    fn someones_level(&self) -> Option<Question> {
        let said = self.said;
        let word = said.affirms("nivel").filter(|it| !said.is_conditional(it.start))?;
        let number = said.number_at(word.end + usize::from(said.is_at("e", word.end)))?;
        let owner = self.level_owner(word.start)??;
        (owner.level() != number.value).then(|| Question::Level(Some(owner.me.id.clone())))
    }

    fn holding(&self, goods: &Name, mention: &Mention) -> Option<Question> {
        let said = self.said;
        let number = said.numbers().find(|it| said.counted(it) == Some(mention));
        let start = number.as_ref().map_or(mention.words.start, |number| number.words.start);
        let is_about =
            |verb| said.is_before(verb, start, 2) && !said.is_before("que|mais|uns|umas", start, 1);
        let (owner, claimed) = match number {
            _ if said.is_at(NOT_THE_BARN, mention.words.end) => return None,
            Some(number) if is_about(I_HAVE) => (self.pipo()?, number.value),
            Some(number) if is_about(HAS) => (self.person_before(start)?, number.value),
            None if said.clause(start).end == mention.words.end
                && said.is_before("to sem|estou sem", start, 2) =>
            {
                (self.pipo()?, 0)
            }
            _ => return None,
        };
        let held = owner.me.purse.get(goods) + owner.me.barn.get(goods);
        let moved = self.almanac.history.done_since(self.almanac.now_ms - JUST_NOW_MS);
        let moved = moved.map(|(_, fact)| match fact {
            Fact::Gave { goods: given, amount, .. } if given.name() == goods => *amount,
            Fact::Listed { item, amount, .. } if item == goods => *amount,
            Fact::Donated { materials, .. } => materials.get(goods),
            _ => 0,
        });
        let (moved, is_a_share) = (moved.sum::<i64>(), said.is_at(A_SHARE, mention.words.end));
        let is_true = (claimed - held).abs() <= moved || (is_a_share && claimed <= held);
        (!is_true).then(|| Question::Holdings {
            of: Some(owner.me.id.clone()),
            goods: Some(goods.clone()),
        })
    }

    fn ripeness(&self, crop: &Name, mention: &Mention) -> Option<Question> {
        let (said, almanac, reader) = (self.said, self.almanac, self.reader?);
        let is_hers = said.is_before("seu|sua|seus|suas|teu|tua", mention.words.start, 1);
        let after = mention.words.end + usize::from(said.is_at("ja", mention.words.end));
        let is_ripe =
            reader.farm.beds().any(|it| it.plant.crop == *crop && it.plant.is_ripe(almanac.tables));
        let mut done = almanac.history.done_since(almanac.now_ms - JUST_NOW_MS);
        let was_ripe =
            done.any(|(_, fact)| matches!(fact, Fact::Harvested { crop: it, .. } if it == crop));
        let is_claimed =
            is_hers && said.is_at(IS_READY, after) && !said.has("em|daqui|amanha|celeiro");
        (is_claimed && !is_ripe && !was_ripe).then(|| Question::Ready(Some(crop.clone())))
    }

    /// "Foi a Bia que colheu seu milho."
    fn blame(&self, crop: &Name) -> Option<Question> {
        let (said, reader) = (self.said, self.reader?);
        let deed = said.affirms(
            "colheu s*|colheu o s*|colheu a s*|pegou s*|pegou o s*|pegou a s*|roubou|levou s*",
        )?;
        let blamed = self.person_before(deed.start).filter(|it| it.me.id != reader.me.id)?;
        let spells = self.almanac.history.chronicle.spells(&reader.me.id);
        let visit = spells.last().and_then(|spell| spell.visits.get(&blamed.me.id));
        let did = visit.is_some_and(|it| it.harvested.get(crop) + it.bought.get(crop) > 0);
        (!did && !said.has("talvez|acho|deve|pode")).then(|| Question::Visitors(Some(crop.clone())))
    }

    fn completion(&self, work: &Name, mention: &Mention) -> Option<Question> {
        let said = self.said;
        let clause = said.clause(mention.words.start);
        let claim = said.find(IS_READY).or(said.find(IS_FINISHED));
        let claim = claim
            .filter(|it| clause.contains(&it.start) && it.start.abs_diff(mention.words.end) <= 3)?;
        let is_done = self.almanac.world.has_bonus(&self.almanac.tables.works[work].bonus);
        let is_school_day = said.has("aula*|licao|dever|prova*|ano|mochila|voce terminou");
        (said.is_denied(&claim) == is_done && !is_school_day)
            .then(|| Question::Progress(Some(work.clone())))
    }

    fn commons_level(&self, common: Common, mention: &Mention) -> Option<Question> {
        let (said, end) = (self.said, mention.words.end);
        let (_, level, health) =
            self.someone.commons().into_iter().find(|(it, ..)| *it == common)?;
        let is_her_land = said.is_before("sua|minha|seu|meu", mention.words.start, 1);
        let is_false = match said.number_at(end + 2) {
            _ if is_her_land || !said.is_at("esta|ta", end) => false,
            Some(number) if said.is_at("em|com", end + 1) => number.value.abs_diff(level) > 10,
            _ if said.is_at("cheio|cheia|otim*|transbordando", end + 1) => {
                health == Health::Critical
            }
            _ => said.is_at("seco|vazio", end + 1) && health == Health::Good,
        };
        is_false.then_some(Question::Commons(Some(common)))
    }

    fn season(&self, season: &Name, mention: &Mention) -> Option<Question> {
        let is_claimed = self.said.is_before(
            "estamos n*|agora e|gente ta n*|vila esta n*",
            mention.words.start,
            3,
        );
        let is_wrong = *season != self.almanac.world.season && !self.said.is_denied(&mention.words);
        (is_claimed && is_wrong).then_some(Question::Calendar)
    }

    fn all_well(&self) -> Option<Question> {
        let claim = self.said.find(ALL_WELL).filter(|_| !self.said.has("minha"))?;
        let is_needy = self.reader?.farm.beds().any(|bed| bed.plant.problem.is_some());
        (is_needy && !self.said.is_conditional(claim.start)).then_some(Question::Care(None))
    }

    /// The subject of the verb just before `place`: someone named in its clause, or "você".
    fn person_before(&self, place: usize) -> Option<View<'a>> {
        let said = self.said;
        let near = said.clause(place).start.max(place.saturating_sub(5))..place;
        let named = said.mentions.iter().rev().find_map(|mention| match &mention.thing {
            Thing::Person(id) if near.contains(&(mention.words.end - 1)) => self.almanac.view(id),
            _ => None,
        });
        if said.is_before("voce|vc|tu|seu", place, 4) { self.reader } else { named }
    }
}
