//! Public works: what each gives, costs and still needs.

use pipo_engine::view::{OpenWork, View};
use pipo_engine::world::Common;
use pipo_engine::{Name, names};
use pipo_prompts::say;

use super::trial::{Trial, per_cent_more};
use super::wording::verb_ending;
use super::{Almanac, Answer};

impl Almanac<'_> {
    /// With no work named, the one that the screens show.
    pub(super) fn progress(&self, key: Option<&Name>, who: View<'_>) -> Answer {
        let done = self
            .tables
            .works
            .iter()
            .filter(|(_, it)| key.is_none() && self.world.has_bonus(&it.bonus));
        let done = self.words.listing(done.map(|(key, _)| self.words.the(key)), |list| {
            say!(self, "vila.obras_feitas", lista = list)
        });
        let Some(key) = key.or(self.world().shown_work(self.tables()).map(|(shown, _)| shown))
        else {
            return say!(self, "vila.obras_prontas").into();
        };
        let open = who.works().find(|open| open.id == key);
        let can_give =
            open.is_some_and(|it| it.missing.iter().any(|(it, _)| who.me.purse.get(it) > 0));
        Answer::from(self.work_lacks(key, who))
            .aside(done)
            .aside(can_give.then(|| say!(self, "vila.pode_doar")))
            .aside(self.work_purpose(key, who))
    }

    pub(super) fn work_cost(&self, key: &Name, who: View<'_>) -> Answer {
        let Some(work) = self.tables.works.get(key) else { return Answer::default() };
        let cost = self.words.tally(&work.cost);
        let is_untouched = who.works().any(|open| open.id == key && open.missing == work.cost);
        Answer::from(say!(self, "vila.obra_custa", coisa = self.words.the(key), custo = cost))
            .and((!is_untouched).then(|| self.work_lacks(key, who)))
    }

    pub(super) fn work_lacks(&self, key: &Name, who: View<'_>) -> String {
        let (thing, ending) = (self.words.the(key), self.words.ending(key));
        let Some(OpenWork { missing, .. }) = who.works().find(|open| open.id == key) else {
            return say!(self, "vila.obra_pronta", coisa = thing, o = ending);
        };
        let (list, verb) = (self.words.tally(&missing), verb_ending(missing.total()));
        say!(self, "vila.obra_falta", coisa = thing, m = verb, lista = list)
    }

    pub(super) fn work_purpose(&self, key: &Name, who: View<'_>) -> Answer {
        let Some(work) = self.tables.works.get(key) else { return Answer::default() };
        let both = [true, false].map(|holds| self.trial(who).midway().bonus(&work.bonus, holds));
        let told = |figure: i64| {
            let (thing, ending) = (self.words.the(key), self.words.ending(key));
            say!(self, &format!("vila.bonus_{}", work.bonus), coisa = thing, o = ending, n = figure)
        };
        let figure = || match work.bonus.as_str() {
            names::SPEED => {
                let [with, without] = both.map(Trial::speed);
                per_cent_more(with?, without?)
            }
            names::HARMONY => Some(both[0].days_later(1)?.of_common(Common::Harmony)),
            names::WATER => {
                let [with, without] = both.map(|trial| self.rainfall(trial));
                Some(with? - without?)
            }
            names::WISDOM => {
                let crop = self.tables.crops.keys().next()?;
                let [with, without] = both.map(|trial| trial.harvest(crop));
                Some(with? - without?)
            }
            _ => None,
        };
        let measured = figure().filter(|figure| *figure > 0).map(told);
        measured.unwrap_or_else(|| self.as_the_game_says(key, &work.text)).into()
    }

    /// What an empty river gains in enough days for the weather of one not to decide it.
    fn rainfall(&self, trial: Trial<'_>) -> Option<i64> {
        let dry = trial.world(|world| world.commons.water = 0);
        Some(dry.days_later(4)?.of_common(Common::Water))
    }
}
