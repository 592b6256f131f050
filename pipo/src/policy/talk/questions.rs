//! Questions about the game, which the almanac answers.

use std::mem::discriminant;

use pipo_prompts::say;

use super::{Intent, Reading, Reply, Turn, terms};
use crate::facts::almanac::{Question, Thing, Topic};
use crate::policy::exchange::Awaited;

/// In a longer question, what he cannot find is probably named, and is not of the game.
const BARE_WORDS: usize = 3;
const FOLLOW_UP_WORDS: usize = 6;
const PRONOUNS: &str = "ele|ela|eles|elas|dele|dela|isso|disso";
const HIS: &str = "voce|seu|sua|seus|suas|teu|tua|tu|senhor";
const HERS: &str = "eu|meu|minha|meus|minhas|mim|tenho|estou|comigo";

pub(super) fn answer(turn: &Turn<'_>) -> Option<Reply> {
    let Intent::Ask(topic) = turn.intent else { return None };
    if !turn.talk.door.trusts_world {
        return Some(Reply::saying(say!(turn, "conversa.regras_mudaram")).pending());
    }
    let things = subjects(turn, topic);
    let Some(question) = question(turn, topic, &things) else {
        let is_bare = turn.reading.words().count() <= BARE_WORDS;
        return is_bare.then(|| Reply::asking(say!(turn, "conversa.de_que"), Awaited::Detail));
    };
    let told = |it| turn.talk.almanac.answer(it, turn.writer()).messages(turn.talk.message_units);
    let messages = match &two_questions(turn, topic, &things) {
        Some(both) => both.iter().flat_map(|it| told(it).into_iter().take(1)).collect(),
        None => told(&question),
    };
    Some(Reply { messages, subject: things.iter().find_map(name), ..Reply::default() })
}

/// A thing alone, when no question came before it.
pub(super) fn what_about(turn: &Turn<'_>) -> Option<Reply> {
    let subject = turn.reading.things().iter().find_map(name)?;
    let question = say!(turn, "conversa.o_que_quer_saber", coisa = turn.wording().name(&subject));
    Some(Reply { subject: Some(subject), ..Reply::asking(question, Awaited::Detail) })
}

/// What the letter names, or else what it leaves understood.
fn subjects(turn: &Turn<'_>, topic: Topic) -> Vec<Thing> {
    let (reading, mut things) = (&turn.reading, turn.reading.things());
    let has_an_owner =
        matches!(topic, Topic::Holdings | Topic::Garden | Topic::Level | Topic::Stalls);
    if has_an_owner && reading.has(HIS) && !reading.has(HERS) {
        things.push(Thing::Person(turn.talk.scene.me.id.clone()));
    } else if topic == Topic::Stalls && reading.has("meu|minha|anunciei|botei|coloquei|pus") {
        things.push(Thing::Person(turn.writer().clone()));
    }
    let length = reading.words().count();
    let goes_on = length <= FOLLOW_UP_WORDS && (reading.opens_with_and() || reading.has(PRONOUNS))
        || length <= BARE_WORDS && Question::new(topic, &[]).is_none();
    let before = turn.last.and_then(|last| last.exchange.subject.as_ref());
    if let Some(before) = before.filter(|_| goes_on && things.iter().find_map(name).is_none()) {
        things.extend(turn.talk.almanac.things(before));
    }
    things
}

fn question(turn: &Turn<'_>, topic: Topic, things: &[Thing]) -> Option<Question> {
    let level = terms::numbers(&turn.reading).next().filter(|_| things.is_empty());
    match (topic, level) {
        (Topic::Unlocks | Topic::Level, Some(level)) => Some(Question::Unlocks(Some(level.into()))),
        _ if turn.reading.intent != Intent::WhatAbout => Question::new(topic, things),
        // "E o arroz?" after a question that is about no crop, such as today's missions.
        _ if things.is_empty() => Question::new(topic, things).filter(|_| turn.reading.has(HERS)),
        _ => (Question::new(topic, things)
            .filter(|it| Question::new(topic, &[]).as_ref() != Some(it)))
        .or_else(|| Question::new(Topic::About, things)),
    }
}

/// "Quanto custa o poço? E pra que serve a forja?", or "quanto demoram o milho e o arroz?".
fn two_questions(turn: &Turn<'_>, topic: Topic, things: &[Thing]) -> Option<[Question; 2]> {
    let scene = turn.talk.scene;
    let mut apart = turn.letter.text.split_inclusive('?').filter_map(|sentence| {
        let reading = Reading::of(sentence, scene.world, scene.tables);
        let named = Some(reading.things()).filter(|named| !named.is_empty());
        match reading.intent {
            Intent::Ask(topic) if reading.is_certain => {
                Question::new(topic, named.as_deref().unwrap_or(things))
            }
            Intent::WhatAbout => Question::new(topic, &named?),
            _ => None,
        }
    });
    let both = match (apart.next(), apart.next(), things) {
        (Some(first), Some(second), _) => [first, second],
        (.., [one, other]) if discriminant(one) == discriminant(other) && is_of_one(topic) => {
            [Question::new(topic, &things[..1])?, Question::new(topic, &things[1..])?]
        }
        _ => return None,
    };
    (both[0] != both[1]).then_some(both)
}

fn is_of_one(topic: Topic) -> bool {
    matches!(topic, Topic::About | Topic::Cost | Topic::Duration | Topic::Price | Topic::Season)
}

/// A name by which the almanac finds it again.
fn name(thing: &Thing) -> Option<String> {
    match thing {
        Thing::Crop(key) | Thing::Product(key) | Thing::Material(key) => Some(key.to_string()),
        Thing::Building(key) | Thing::Work(key) | Thing::Season(key) => Some(key.to_string()),
        Thing::Common(common) => Some(common.label().to_owned()),
        Thing::Tool(_) | Thing::Person(_) => None,
    }
}
