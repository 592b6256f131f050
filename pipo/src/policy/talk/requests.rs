//! Simple favours. Each is tried at the door first, and he says only what then happens.

use pipo_engine::world::Player;
use pipo_engine::{Action, Aid, Fact, Goods, Refusal, Tally, calendar, names};
use pipo_prompts::say;

use super::doubt::{HARVESTING, RELATIVES, TENDING};
use super::{Intent, Reply, Turn, agreements};
use crate::facts::almanac::Thing;
use crate::policy::agreement::Term;
use crate::policy::exchange::Awaited;
use crate::policy::veto::Veto;
use crate::text::duration;

/// What he gives or donates when she does not say how much.
const USUAL_AMOUNT: i64 = 3;
const USUAL_COINS: i64 = 10;
const MAX_TREES: i64 = 3;
/// With any of these, the favour is not wanted, or not now.
const NOT_NOW: &str = "amanha|mais tarde|de noite|que vem|nao me|nao precisa|nao quero|pra de|pare|\
                       nao colh*|nao reg*|nao compr*|nao plant*|nao do*|nao abra*|sem abra*|chega de";

pub(super) fn hug(turn: &Turn<'_>) -> Option<Reply> {
    let to = beneficiary(turn)?;
    let (name, whose) = (turn.name_of(&to.id), whose(turn, to));
    Some(match turn.feasible(vec![Action::Hug { to: to.id.clone() }])? {
        Ok(hug) => {
            Reply::saying(say!(turn, &format!("pedidos.abracei{whose}"), nome = name)).after(hug)
        }
        Err(Veto::RulesChanged) => cannot(turn, &Veto::RulesChanged),
        Err(_) if turn.talk.scene.me.hugs.get(&to.id) == Some(&turn.talk.scene.world.tick) => {
            Reply::saying(say!(turn, &format!("pedidos.ja_abracei{whose}"), nome = name))
        }
        Err(veto) => cannot(turn, &veto),
    })
}

pub(super) fn give(turn: &Turn<'_>) -> Option<Reply> {
    let (scene, words, to) = (turn.talk.scene, turn.wording(), beneficiary(turn)?);
    let Some((goods, asked)) = wanted(turn) else {
        let is_open = turn.reading.has("present*|alguma coisa|algo");
        return is_open.then(|| Reply::asking(say!(turn, "pedidos.o_que"), Awaited::Detail));
    };
    let (key, most) = (goods.name().clone(), turn.talk.door.limits.largest_gift(&scene, &goods));
    let amount = asked.unwrap_or(usual(&goods)).min(most).max(1);
    let (thing, given) = (words.name(&key), words.counted(&key, amount));
    let (name, whose) = (turn.name_of(&to.id), whose(turn, to));
    let say =
        |key: &str| Reply::saying(say!(turn, key, coisa = thing, presente = given, nome = name));
    let is_out_of_it = scene.me.holds(&goods) == 0;
    let reply = match turn.feasible(vec![Action::Give { to: to.id.clone(), goods, amount }])? {
        Ok(gift) if asked.is_some_and(|asked| asked > amount) => {
            say(&format!("pedidos.dei_menos{whose}")).after(gift)
        }
        Ok(gift) => say(&format!("pedidos.dei{whose}")).after(gift),
        Err(Veto::Agreement(_)) if whose.is_empty() => blocked(turn, |term| *term == Term::NoGifts),
        Err(Veto::GiftTooSoon(_)) => say(&format!("pedidos.ja_dei{whose}")),
        Err(Veto::TooGenerous { .. }) => say("pedidos.tenho_pouco"),
        Err(Veto::Rules(_)) if is_out_of_it => say("pedidos.nao_tenho"),
        Err(veto) => cannot(turn, &veto),
    };
    Some(Reply { subject: Some(key.to_string()), ..reply })
}

/// Tends or harvests, now, the beds that need it.
pub(super) fn help(turn: &Turn<'_>) -> Option<Reply> {
    let (scene, reading, owner) = (turn.talk.scene, &turn.reading, beneficiary(turn)?);
    let is_harvest = matches!(turn.intent, Intent::Harvest | Intent::HarvestAgain);
    let does_both = reading.has(HARVESTING) && reading.has(TENDING) && !reading.has("nao|sem|so");
    let crops: Vec<_> = reading.crops().map(|(crop, _)| crop).collect();
    let beds = scene.world.farm(&owner.farm)?.beds();
    let beds = beds.filter(|bed| crops.is_empty() || crops.contains(&bed.plant.crop));
    let chores = beds.filter_map(|bed| {
        let ripe = bed.plant.is_ripe(scene.tables).then_some(Aid::Harvest);
        let aid = bed.plant.problem.as_ref().map(|_| Aid::Tend).or(ripe)?;
        let chore = Action::Help { farm: owner.farm.clone(), tile: bed.tile, aid };
        (does_both || is_harvest == (aid == Aid::Harvest)).then_some(chore)
    });
    let chores: Vec<_> = chores.collect();
    let (needed, whose) = (chores.len(), whose(turn, owner));
    let farm = say!(turn, &format!("pedidos.horta{whose}"), nome = turn.name_of(&owner.id));
    Some(match turn.feasible(chores)? {
        _ if !turn.talk.door.trusts_world => cannot(turn, &Veto::RulesChanged),
        Ok(none) if none.is_empty() => {
            let key = if is_harvest { "pedidos.nada_maduro" } else { "pedidos.nada_a_cuidar" };
            let named = crops.iter().map(|crop| turn.wording().name(crop));
            let of = (!crops.is_empty()).then(|| format!(" de {}", turn.wording().all(named)));
            Reply::saying(say!(turn, key, horta = farm, de = of.unwrap_or_default()))
        }
        Ok(done) => {
            let key =
                if done.len() < needed { "pedidos.ajudei_em_parte" } else { "pedidos.ajudei" };
            Reply::saying(say!(turn, key, feito = deeds(turn, &done), horta = farm)).after(done)
        }
        Err(Veto::Agreement(_)) if whose.is_empty() => blocked(turn, |term| match term {
            Term::NoHarvest { .. } => is_harvest,
            term => *term == Term::NoTending && !is_harvest,
        }),
        Err(veto) => cannot(turn, &veto),
    })
}

/// One lot a day from each person, at no more than he could give her in coins.
pub(super) fn buy(turn: &Turn<'_>) -> Option<Reply> {
    let (scene, words, seller) = (turn.talk.scene, turn.wording(), beneficiary(turn)?);
    let named = wanted(turn).map(|(goods, _)| goods).filter(|it| matches!(it, Goods::Item(_)));
    let lots =
        seller.stall.iter().filter(|lot| named.as_ref().is_none_or(|it| *it.name() == lot.item));
    let Some(lot) = lots.min_by_key(|lot| lot.price) else {
        return Some(Reply::saying(say!(turn, "pedidos.sem_lote")));
    };
    let most = turn.talk.door.limits.largest_gift(&scene, &Goods::Material(names::COINS.into()));
    let mut today = scene.history.done_since(calendar::midnight_ms(scene.now_ms));
    let (goods, price) =
        (words.counted(&lot.item, lot.amount), words.counted(names::COINS, lot.price));
    let say = |key| Reply::saying(say!(turn, key, lote = goods, preco = price));
    if today
        .any(|(_, fact)| matches!(fact, Fact::Bought { seller: from, .. } if *from == seller.id))
    {
        return Some(say("pedidos.ja_comprei"));
    }
    if lot.price > most {
        return Some(say("pedidos.caro"));
    }
    Some(match turn.feasible(vec![Action::Buy { seller: seller.id.clone(), lot: lot.id }])? {
        Ok(purchase) => say("pedidos.comprei").after(purchase),
        Err(veto) => cannot(turn, &veto),
    })
}

pub(super) fn plant_trees(turn: &Turn<'_>) -> Option<Reply> {
    let asked = turn.reading.mentions().iter().find_map(|mention| mention.count).unwrap_or(1);
    let trees = vec![Action::PlantTree; asked.clamp(1, MAX_TREES) as usize];
    Some(match turn.feasible(trees).filter(|_| !turn.reading.has(NOT_NOW))? {
        Ok(trees) => {
            let planted = turn.wording().counted("árvore", trees.len() as i64);
            Reply::saying(say!(turn, "pedidos.plantei", arvores = planted)).after(trees)
        }
        Err(Veto::Rules(_)) if turn.talk.scene.me.purse.get(names::WOOD) == 0 => {
            Reply::saying(say!(turn, "pedidos.sem_muda"))
        }
        Err(veto) => cannot(turn, &veto),
    })
}

/// To the work that she names, or else to the one that lacks least.
pub(super) fn donate(turn: &Turn<'_>) -> Option<Reply> {
    let (scene, limits, things) = (turn.talk.scene, &turn.talk.door.limits, turn.reading.things());
    let names_one = things.iter().any(|thing| matches!(thing, Thing::Work(_)));
    let works = scene
        .view()
        .works()
        .filter(|it| !names_one || things.contains(&Thing::Work(it.id.clone())));
    let Some(open) = works.min_by_key(|open| open.missing.total()) else {
        return Some(Reply::saying(say!(turn, "pedidos.obra_pronta")));
    };
    let wanted = wanted(turn).filter(|_| !turn.reading.has(NOT_NOW));
    let offers = open.missing.iter().filter_map(|(material, _)| {
        let goods = Goods::Material(material.clone());
        let asked = match &wanted {
            Some((named, count)) => (*named == goods).then_some(*count)?,
            None => None,
        };
        let most = limits.largest_donation(&scene, open.id, material);
        let amount =
            asked.unwrap_or(usual(&goods)).min(most).min(limits.largest_gift(&scene, &goods));
        (amount > 0).then_some((material.as_str(), amount))
    });
    let (materials, work) = (offers.take(1).collect::<Tally>(), turn.wording().the(open.id));
    if materials.is_empty() {
        return Some(Reply::saying(say!(turn, "pedidos.nada_a_doar", obra = work)));
    }
    let told = say!(turn, "pedidos.doei", doacao = turn.wording().tally(&materials), obra = work);
    let donation = vec![Action::Donate { work: open.id.clone(), materials }];
    Some(match turn.feasible(donation).filter(|_| !turn.reading.has(NOT_NOW))? {
        Ok(donation) => Reply::saying(told).after(donation),
        Err(veto) => cannot(turn, &veto),
    })
}

/// Whom the favour is for. `None` if that is not clear, or it is not wanted now.
fn beneficiary<'a>(turn: &Turn<'a>) -> Option<&'a Player> {
    let reading = &turn.reading;
    let is_for_herself = reading.has("me|minha horta|minhas plantas|meu cultura|minha cultura");
    match turn.someone_else() {
        _ if reading.has(NOT_NOW) => None,
        Some(other) if !is_for_herself => Some(other),
        None if reading.has(RELATIVES) && !is_for_herself => None,
        _ => turn.talk.scene.world.player(turn.writer()),
    }
}

/// What ends the key of a sentence about `person`.
fn whose(turn: &Turn<'_>, person: &Player) -> &'static str {
    if person.id == *turn.writer() { "" } else { "_alguem" }
}

/// The goods that she names or has just spoken of, and how many.
fn wanted(turn: &Turn<'_>) -> Option<(Goods, Option<i64>)> {
    let mentions = turn.reading.mentions();
    let named = mentions.iter().find_map(|it| Some((it.thing.goods()?, it.count)));
    named.or_else(|| {
        let before =
            turn.last?.exchange.subject.as_ref().filter(|_| turn.reading.words().count() <= 4)?;
        let count = turn
            .reading
            .words()
            .find_map(|word| word.parse().ok().or(duration::spelt(word).map(i64::from)));
        Some((turn.talk.scene.tables.goods(before)?, count))
    })
}

fn usual(goods: &Goods) -> i64 {
    if *goods.name() == names::COINS { USUAL_COINS } else { USUAL_AMOUNT }
}

/// "cuidei de 2 canteiros e colhi 1 canteiro".
fn deeds(turn: &Turn<'_>, done: &[Action]) -> String {
    let kinds = [(Aid::Tend, "pedidos.cuidei"), (Aid::Harvest, "pedidos.colhi")];
    turn.wording().all(kinds.into_iter().filter_map(|(kind, key)| {
        let beds = done.iter().filter(|it| matches!(it, Action::Help { aid, .. } if *aid == kind));
        let beds = Some(beds.count() as i64).filter(|beds| *beds > 0)?;
        Some(say!(turn, key, canteiros = turn.wording().counted("canteiro", beds)))
    }))
}

fn blocked(turn: &Turn<'_>, forbids: impl Fn(&Term) -> bool) -> Reply {
    let mut standing = agreements::hers(turn);
    standing.retain(|made| forbids(&made.term));
    agreements::ask_to_repeal(turn, &standing)
}

/// Another person's agreement is her own business, so it is not given as the reason.
fn cannot(turn: &Turn<'_>, veto: &Veto) -> Reply {
    match veto {
        Veto::RulesChanged => Reply::saying(say!(turn, "conversa.regras_mudaram")).pending(),
        Veto::Rules(Refusal::RiverTooLow) => Reply::saying(say!(turn, "pedidos.rio_baixo")),
        Veto::Rules(why) => Reply::saying(say!(turn, "pedidos.o_jogo_nao_deixa", motivo = why)),
        _ => Reply::saying(say!(turn, "pedidos.nao_posso")),
    }
}
