//! The door's guards on a model's text: no prying, posing, repeats or claims with nothing behind.

use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use pipo_engine::{Fact, Name, Ordem, PlayerId};
use pipo_inbox::{fold, words};

use crate::facts::history;
use crate::policy::scene::Scene;
use crate::policy::veto::Veto;
use crate::text::duration;
use crate::text::naming;
use crate::text::naming::is_named;
use crate::text::speech::{self, Claim, Deed};

const REPEAT_WINDOW_MS: i64 = 7 * DAY_MS;
const RECORD_MS: i64 = 2 * DAY_MS;
/// How long ago "just now" can be, in a message that answers no letter.
const JUST_NOW_MS: i64 = 10 * MINUTE_MS;
const JUST_NOW_WORDS: [&str; 8] =
    ["pronto", "prontinho", "feito", "agora", "acabei", "aqui", "toma", "enviado"];
/// How far after its verb a claim names the thing: "dei [mais 3 de trigo]".
const OBJECT_WORDS: usize = 4;
const LIST_WORDS: [&str; 3] = ["e", "mais", "de"];

/// A thing, and how many of it if that is said.
type Counted = (Name, Option<i64>);

/// A message, with what it answers. The acts of its own plan are already in the scene's history.
pub(super) struct Message<'a> {
    pub text: &'a str,
    pub to: Option<&'a PlayerId>,
    pub answers: &'a [Ordem],
}

pub(super) fn check(scene: &Scene<'_>, message: &Message<'_>) -> Result<(), Veto> {
    if speech::pries(message.text) {
        return Err(Veto::Prying);
    }
    if speech::poses_as_human(message.text) {
        return Err(Veto::Posing);
    }
    let folded = fold(message.text);
    let mut said = scene.history.done_since(scene.now_ms - REPEAT_WINDOW_MS);
    if said.any(|(_, fact)| matches!(fact, Fact::Said { text, .. } if fold(text) == folded)) {
        return Err(Veto::Repeated);
    }
    let words: Vec<_> = words(&folded).collect();
    let is_backed = |claim: &Claim, goods: Option<&Counted>| {
        let mut record = scene.history.done_since(scene.now_ms - RECORD_MS);
        record.any(|(deed, fact)| {
            is_what_it_says(claim, goods, fact)
                && fits_the_occasion(scene, message, &words, claim, deed, fact)
        })
    };
    for claim in speech::claims(message.text) {
        if claim.deed == Deed::Agreement {
            let mut agreed = scene.agreements.iter().map(|made| &made.person);
            if !agreed.any(|person| is_addressed(scene, message, &words, person)) {
                return Err(Veto::Unagreed(claim.verb));
            }
            continue;
        }
        let goods = named_goods(scene, &claim);
        if !is_backed(&claim, None) || !goods.iter().all(|goods| is_backed(&claim, Some(goods))) {
            return Err(Veto::Unbacked(claim.verb));
        }
    }
    Ok(())
}

fn is_what_it_says(claim: &Claim, goods: Option<&Counted>, fact: &Fact) -> bool {
    let agrees = |thing: &Name, amount: i64| {
        goods.is_none_or(|(said, count)| said == thing && count.is_none_or(|count| count == amount))
    };
    match (claim.deed, fact) {
        (Deed::Gift, Fact::Gave { goods, amount, .. }) => agrees(goods.name(), *amount),
        (Deed::Listing, Fact::Listed { item, amount, .. }) => agrees(item, *amount),
        (Deed::Donation, Fact::Donated { materials, .. }) => {
            materials.iter().any(|(material, amount)| agrees(material, amount))
        }
        (Deed::Hug, Fact::Hugged { .. })
        | (Deed::Tending, Fact::Tended { .. })
        | (Deed::Harvest, Fact::Harvested { .. })
        | (Deed::Help, Fact::Helped { .. } | Fact::Donated { .. })
        | (Deed::Planting, Fact::Planted { .. } | Fact::PlantedTree { .. }) => true,
        _ => false,
    }
}

/// An act told as "for you" must have been for the person spoken to or of. So must any act older
/// than this answer, and that cannot be passed off as new.
fn fits_the_occasion(
    scene: &Scene<'_>,
    message: &Message<'_>,
    words: &[&str],
    claim: &Claim,
    deed: &history::Deed,
    fact: &Fact,
) -> bool {
    if deed.answers.iter().any(|letter| message.answers.contains(letter)) {
        let is_theirs = |person| is_addressed(scene, message, words, person);
        return !claim.personal || fact.beneficiary().is_none_or(is_theirs);
    }
    let is_bare_gift =
        claim.deed == Deed::Gift && claim.object.is_empty() && !words.contains(&"ja");
    let sounds_new = is_bare_gift || words.iter().any(|word| JUST_NOW_WORDS.contains(word));
    let is_new = match message.answers.iter().min() {
        Some(letter) => deed.ordem > *letter,
        None => scene.now_ms - deed.at_ms <= JUST_NOW_MS,
    };
    let is_for_them = match fact.beneficiary() {
        None => true,
        Some(person) if *person == scene.me.id => {
            !claim.personal
                && !sounds_new
                && !scene.view().others().any(|other| is_named(&other.name, words))
        }
        Some(person) => is_addressed(scene, message, words, person),
    };
    is_for_them && (is_new || !sounds_new)
}

/// The thing that a claim names right after its verb, and those listed with it: "1 moeda e 20 trigos".
fn named_goods(scene: &Scene<'_>, claim: &Claim) -> Vec<Counted> {
    let (mut found, mut count) = (Vec::new(), None);
    for (place, word) in claim.object.iter().enumerate() {
        if let Ok(goods) = naming::goods(scene.tables, word) {
            found.push((goods.name().clone(), count.take()));
        } else if let Some(number) = word.parse().ok().or(duration::spelt(word).map(i64::from)) {
            count = Some(number);
        } else if !found.is_empty() && !LIST_WORDS.contains(&word.as_str()) {
            break;
        }
        if found.is_empty() && place + 1 == OBJECT_WORDS {
            break;
        }
    }
    found
}

fn is_addressed(
    scene: &Scene<'_>,
    message: &Message<'_>,
    words: &[&str],
    person: &PlayerId,
) -> bool {
    is_named(scene.world.name_of(person), words)
        || message.to.or_else(|| last_on_the_wall(scene)) == Some(person)
}

fn last_on_the_wall<'s>(scene: &Scene<'s>) -> Option<&'s PlayerId> {
    let mut news = scene.history.news.iter();
    news.rfind(|event| matches!(event.fact, Fact::Said { .. } | Fact::Felt { .. }))?.actor.as_ref()
}
