//! The neighbours: who has played, who has what, and Pipo's own day.

use pipo_engine::view::View;
use pipo_engine::{Name, PlayerId};
use pipo_prompts::say;

use super::{Almanac, Answer};

/// The day's counters that he tells of, each with its noun.
const DAYS_WORK: [(&str, &str); 6] = [
    ("ajudas", "vez"),
    ("plantios", "canteiro"),
    ("colheitas", "canteiro"),
    ("encomendas", "encomenda"),
    ("arvores", "árvore"),
    ("doacoes", "vez"),
];

impl Almanac<'_> {
    /// With nobody named, all the others.
    pub(super) fn played(&self, people: &[PlayerId], who: View<'_>) -> Answer {
        let is_meant =
            |id: &PlayerId| people.contains(id) || (people.is_empty() && *id != who.me.id);
        let meant = self.history.people.iter().filter(|(id, _)| is_meant(id));
        let mut seen: Vec<_> =
            meant.map(|(id, it)| (self.history.chronicle.seen_ms(id, it), id)).collect();
        seen.sort_by_key(|(at_ms, _)| -at_ms);
        let told = |key| {
            seen.iter().map(move |(at_ms, id)| {
                let moment = self.words.moment(*at_ms, self.now_ms);
                say!(self, key, quem = self.called(id, who), quando = moment)
            })
        };
        if people.is_empty() {
            let frame = |list| say!(self, "vila.jogaram", lista = list);
            return self
                .words
                .listing(told("vila.jogou_em"), frame)
                .or(|| say!(self, "vila.so_nos"));
        }
        told("vila.jogou").collect::<Answer>().or(|| say!(self, "vila.sempre_aqui"))
    }

    pub(super) fn who_has(&self, goods: &Name, who: View<'_>) -> Answer {
        let held = who.others().map(|it| (&it.id, it.barn.get(goods) + it.purse.get(goods)));
        let mut held: Vec<_> = held.filter(|(_, count)| *count > 0).collect();
        held.sort_by_key(|(_, count)| -count);
        let holders = held.iter().map(|(id, count)| format!("{} ({count})", self.called(id, who)));
        let name = self.words.name(goods);
        let offers = self.offers(None, Some(goods), who);
        (self.words.listing(holders, |list| say!(self, "vila.quem_tem", nome = name, lista = list)))
            .and(offers)
            .or(|| say!(self, "vila.ninguem_tem", nome = name))
    }

    pub(super) fn stalls(
        &self,
        of: Option<&PlayerId>,
        item: Option<&Name>,
        who: View<'_>,
    ) -> Answer {
        self.offers(of, item, who).or(|| match item {
            Some(item) => say!(self, "vila.nao_esta_a_venda", nome = self.words.name(item)),
            None if of.is_some() => say!(self, "vila.vendinha_vazia"),
            None => say!(self, "vila.nada_a_venda"),
        })
    }

    pub(super) fn standings(&self, who: View<'_>) -> Answer {
        let family = self.world.residents().map(|(player, _)| player);
        let mut family: Vec<_> = family.filter(|player| !self.is_pipo(&player.id)).collect();
        family.sort_by_key(|player| -player.xp);
        let levels = family.iter().map(|player| {
            format!("{} ({})", self.called(&player.id, who), self.tables.level(player.xp))
        });
        (self.words.listing(levels, |list| say!(self, "vila.niveis", lista = list)))
            .aside(say!(self, "vila.todos_juntos"))
    }

    pub(super) fn his_day(&self) -> Answer {
        let Some(me) = self.history.me.as_ref().and_then(|id| self.world.player(id)) else {
            return Answer::default();
        };
        let done = DAYS_WORK.into_iter().filter(|(counter, _)| me.today.get(counter) > 0);
        let done = done.map(|(counter, noun)| {
            let count = self.words.counted(noun, me.today.get(counter));
            say!(self, &format!("vila.fiz_{counter}"), quanto = count)
        });
        (self.words.listing(done, |list| say!(self, "vila.meu_dia", lista = list)))
            .or(|| say!(self, "vila.dia_calmo"))
    }

    /// With no seller named, those of all the others.
    fn offers(&self, of: Option<&PlayerId>, item: Option<&Name>, who: View<'_>) -> Answer {
        let sellers = self.world.residents().map(|(player, _)| player);
        let sellers = sellers.filter(|it| of.map_or(it.id != who.me.id, |of| *of == it.id));
        let offers = sellers.map(|seller| {
            let lots = seller.stall.iter().filter(|lot| item.is_none_or(|item| *item == lot.item));
            let lots = lots.map(|lot| {
                let (goods, price) =
                    (self.words.counted(&lot.item, lot.amount), self.words.coins(lot.price));
                say!(self, "vila.lote", quanto = goods, moedas = price)
            });
            let (key, name) =
                (self.conjugated("vila.vende", &seller.id), self.called(&seller.id, who));
            self.words.listing(lots, |list| say!(self, &key, quem = name, lista = list))
        });
        offers.collect()
    }
}
