//! Making, listing and taking back agreements. In doubt he asks, and her "sim" decides.

use pipo_engine::Name;
use pipo_prompts::say;

use super::doubt::RELATIVES;
use super::intent::Family;
use super::{Intent, Reading, Reply, Turn, requests, terms};
use crate::facts::history::SITTING_GAP_MS;
use crate::policy::agreement::{Agreement, Agreements, Change, Objection, Term};
use crate::policy::exchange::Awaited;

/// A yes has one of these, and nothing but these and [`BESIDE_A_YES`].
const YES: &str = "sim|s|isso|pode|quero|claro|certeza|exato|exatamente|confirmo|confirmado|\
                   combinado|fechado|fechou|positivo|aceito|ok|beleza|certo|uhum|aham|esta|favor|yes";
const BESIDE_A_YES: &str = "e|eu|que|com|por|mesmo|ser|bom|bem|ai|sim|senhor|combinar|fazer|desfazer|\
                            obrigado|meu|filho|querido|👍";
/// What was agreed this lately is what "esquece" means.
const JUST_NOW_MS: i64 = SITTING_GAP_MS;

pub(super) fn agree(turn: &Turn<'_>) -> Option<Reply> {
    match turn.reading.terms(&turn.talk.scene) {
        Ok(terms) if terms.is_empty() => None,
        Ok(terms) if turn.reading.is_beyond_doubt() => Some(make(turn, &terms)),
        Ok(terms) => turn.reading.touches_on(&terms[0]).then(|| ask_to_agree(turn, terms)),
        Err(objection) => Some(object(turn, &objection)),
    }
}

/// "Não colhe minha horta e não me dá presente": each part must stand by itself.
pub(super) fn agree_to_several(turn: &mut Turn<'_>) -> Option<Reply> {
    let (scene, whole) = (turn.talk.scene, &turn.reading);
    let parts = turn.letter.text.split([',', '.', ';', '!']).flat_map(|part| part.split(" e "));
    let parts = parts.map(|part| Reading::of(part, scene.world, scene.tables));
    let mut parts: Vec<_> = parts.filter(|it| it.intent.family() == Family::Agreement).collect();
    parts.dedup_by_key(|part| part.intent);
    let is_plain = !whole.is_hedged() && !whole.has(RELATIVES) && turn.someone_else().is_none();
    if parts.len() < 2 || !is_plain || !parts.iter().all(Reading::is_beyond_doubt) {
        return None;
    }
    let mut terms = Vec::new();
    for term in
        parts.iter().map(|part| part.terms(&scene).ok()).collect::<Option<Vec<_>>>()?.concat()
    {
        terms.extend(Some(term).filter(|term| !terms.contains(term)));
    }
    turn.intent = parts[0].intent;
    Some(make(turn, &terms))
}

pub(super) fn repeal(turn: &Turn<'_>) -> Option<Reply> {
    let (standing, is_clear) = meant(turn);
    if standing.is_empty() {
        return match turn.intent {
            Intent::BackHome => Some(Reply::saying(say!(
                turn,
                "conversa.voltei",
                nome = turn.name_of(turn.writer())
            ))),
            Intent::HarvestAgain | Intent::TendAgain if !turn.reading.has("volt*|de novo") => {
                requests::help(turn)
            }
            _ => Some(Reply::saying(say!(turn, "tratos.nada_a_desfazer")).in_private()),
        };
    }
    let is_clear = is_clear && turn.reading.is_beyond_doubt();
    Some(if is_clear { undo(turn, standing) } else { ask_to_repeal(turn, &standing) })
}

pub(super) fn list(turn: &Turn<'_>) -> Option<Reply> {
    let scene = turn.talk.scene;
    let listed = standing(turn).listed(turn.writer(), scene.history, scene.tables);
    let key = if listed.is_empty() { "tratos.nenhum" } else { "combinados.lista" };
    Some(Reply::saying(say!(turn, key, lista = listed.join("; "))).in_private())
}

/// Her yes or no to what he has just asked.
pub(super) fn heed_her_word(turn: &mut Turn<'_>) -> Option<Reply> {
    let (awaited, asked) = (turn.awaited()?, turn.last?.intent());
    let (Awaited::YesToAgree(terms) | Awaited::YesToRepeal(terms)) = awaited else { return None };
    let reading = &turn.reading;
    let is_among = |list: &str, word| list.split('|').any(|listed| listed == word);
    let is_yes = (reading.has(YES) || reading.has("👍"))
        && reading.words().all(|word| is_among(YES, word) || is_among(BESIDE_A_YES, word))
        && !reading.clauses.iter().any(|clause| clause.asks);
    let amount = terms::numbers(reading).next().filter(|_| reading.words().count() <= 2);
    let reply = match (awaited, &terms[..], amount) {
        (Awaited::YesToAgree(_), [Term::Grow { crop, .. }], Some(amount))
            if !reading.has("nao") =>
        {
            let scene = turn.talk.scene;
            let level = scene.tables.level(scene.me.xp);
            match Term::parse(&format!("plantar {crop} {amount}"), scene.tables, level) {
                Ok(term) => make(turn, &[term]),
                Err(objection) => object(turn, &objection),
            }
        }
        (Awaited::YesToAgree(_), ..) if is_yes => make(turn, terms),
        _ if is_yes => {
            let hers = hers(turn).into_iter().filter(|made| terms.contains(&made.term));
            undo(turn, hers.collect())
        }
        _ if turn.intent == Intent::No => Reply::saying(say!(turn, "tratos.nao_mudo_nada")),
        _ => return None,
    };
    turn.intent = asked;
    Some(reply)
}

/// Offers to take back the agreements that stand in the way of what she asks.
pub(super) fn ask_to_repeal(turn: &Turn<'_>, standing: &[Agreement]) -> Reply {
    let question = say!(turn, "tratos.quer_desfazer", combinado = summary(turn, standing));
    let terms = standing.iter().map(|made| made.term.clone()).collect();
    Reply::asking(question, Awaited::YesToRepeal(terms)).in_private()
}

pub(super) fn hers(turn: &Turn<'_>) -> Vec<Agreement> {
    standing(turn).of(turn.writer()).cloned().collect()
}

fn make(turn: &Turn<'_>, terms: &[Term]) -> Reply {
    let (scene, mut standing) = (turn.talk.scene, standing(turn));
    let mut reply = Reply::default().in_private();
    for term in terms {
        let made = Agreement::new(turn.writer().clone(), term.clone(), scene.now_ms, scene.history);
        if let Err(objection) = standing.agree(made.clone()) {
            return object(turn, &objection);
        }
        reply.messages.push(made.confirmation(scene.tables, turn.talk.sentences));
        reply.changes.push(Change::Agree(made));
    }
    reply
}

pub(super) fn ask_to_agree(turn: &Turn<'_>, terms: Vec<Term>) -> Reply {
    let words = turn.wording();
    let wishes = terms.iter().map(|term| match term {
        Term::NoHarvest { crop: None } => say!(turn, "tratos.nao_colher"),
        Term::NoHarvest { crop: Some(crop) } => {
            say!(turn, "tratos.nao_colher_cultura", cultura = words.name(crop))
        }
        Term::NoTending => say!(turn, "tratos.nao_cuidar"),
        Term::CareForAll { days } => {
            say!(turn, "tratos.cuidar_de_tudo", dias = words.counted("dia", (*days).into()))
        }
        Term::Grow { crop, amount } => {
            say!(turn, "tratos.plantar", colheita = words.counted(crop, *amount))
        }
        Term::NoGifts => say!(turn, "tratos.sem_presentes"),
        Term::Silence { hours: None } => say!(turn, "tratos.silencio"),
        Term::Silence { hours: Some(hours) } => {
            say!(turn, "tratos.silencio_nas_horas", de = hours.from, ate = hours.until)
        }
    });
    let question = say!(turn, "tratos.quer_combinar", pedido = words.all(wishes));
    Reply::asking(question, Awaited::YesToAgree(terms))
}

fn object(turn: &Turn<'_>, objection: &Objection) -> Reply {
    Reply::saying(objection.told(turn.talk.sentences)).in_private()
}

fn undo(turn: &Turn<'_>, standing: Vec<Agreement>) -> Reply {
    let key = if standing.is_empty() { "tratos.nada_a_desfazer" } else { "tratos.desfeito" };
    let told = Reply::saying(say!(turn, key, combinado = summary(turn, &standing))).in_private();
    Reply { changes: standing.into_iter().map(Change::Repeal).collect(), ..told }
}

/// Those of her agreements that the letter would take back, and whether it leaves no choice.
fn meant(turn: &Turn<'_>) -> (Vec<Agreement>, bool) {
    let (mut hers, reading) = (hers(turn), &turn.reading);
    let crops: Vec<_> = reading.crops().map(|(crop, _)| crop).collect();
    let is_named = |crop: &Name| crops.is_empty() || crops.contains(crop);
    hers.retain(|made| match (turn.intent, &made.term) {
        (Intent::HarvestAgain | Intent::HandsOn, Term::NoHarvest { crop }) => {
            crop.as_ref().is_none_or(is_named)
        }
        (Intent::StopGrowing, Term::Grow { crop, .. }) => is_named(crop),
        (Intent::TendAgain | Intent::HandsOn, Term::NoTending)
        | (Intent::GiftsAgain, Term::NoGifts)
        | (Intent::WriteAgain, Term::Silence { .. })
        | (Intent::BackHome, Term::CareForAll { .. })
        | (Intent::Undo, _) => true,
        _ => false,
    });
    if turn.intent != Intent::Undo || hers.len() < 2 || reading.has("tudo|todos") {
        return (hers, true);
    }
    let numbered =
        terms::numbers(reading).next().and_then(|n| hers.get((n as usize).checked_sub(1)?));
    if let Some(numbered) = numbered {
        return (vec![numbered.clone()], true);
    }
    let latest_ms = hers.iter().map(|made| made.made_ms).max().unwrap_or_default();
    hers.retain(|made| made.made_ms == latest_ms);
    (hers, turn.talk.scene.now_ms - latest_ms < JUST_NOW_MS)
}

fn standing(turn: &Turn<'_>) -> Agreements {
    let mut standing = turn.talk.scene.agreements.clone();
    standing.prune(turn.talk.scene.history, turn.talk.scene.now_ms);
    standing
}

fn summary(turn: &Turn<'_>, agreements: &[Agreement]) -> String {
    let scene = turn.talk.scene;
    let each =
        agreements.iter().map(|made| format!("“{}”", made.summary(scene.history, scene.tables)));
    turn.wording().all(each)
}
