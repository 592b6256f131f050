//! What the game made of a command, and its events as ours.

use std::mem::discriminant;

use pipo_engine::world::Commons;
use pipo_engine::{Action, Command, Event, Fact, Name};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::lenient::{self, Misfit};

/// More than any [`Fact`] has.
const MAX_FIELDS: usize = 12;

pub(super) struct Answer {
    pub(super) seq: i64,
    /// The events are less those of a kind that is new to us.
    pub(super) outcome: Result<Vec<Event>, Refused>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Refused {
    pub(super) reason: String,
    /// The command's type, if the game has no rule for it. Empty for a row that was screened out.
    pub(super) unknown: Option<Name>,
}

/// Its kind, actor, change to the commons, experience and details.
type GameEvent<'a> = [&'a RawValue; 5];

impl Answer {
    /// Reads what `apply` of `host.js` gives.
    pub(super) fn read(json: &str, command: &Command) -> Result<Self, Misfit> {
        let (seq, refused, events): (&RawValue, Option<&RawValue>, Vec<GameEvent<'_>>) =
            serde_json::from_str(json).map_err(|_| Misfit::Other)?;
        let outcome = match refused {
            Some(refused) => Err(lenient::read(refused.get())?),
            None => Ok(translate(&events, command)),
        };
        Ok(Self { seq: lenient::read(seq.get())?, outcome })
    }
}

fn translate(events: &[GameEvent<'_>], command: &Command) -> Vec<Event> {
    let counted = command.action.as_ref().ok().and_then(counted_fact);
    // The facts of these have optional parts, which an event could leave out unnoticed.
    let may_be_terse = counted.is_some() || matches!(command.action, Ok(Action::Join { .. }));
    let events = events.iter().filter_map(|[kind, actor, commons, xp, details]| {
        let as_it_is =
            (!may_be_terse).then(|| serde_json::from_str(&tagged(kind, details.get())).ok());
        Some(Event {
            fact: as_it_is.flatten().or_else(|| completed(kind, details, command))?,
            actor: lenient::read(actor.get()).ok()?,
            xp: lenient::read::<Option<_>>(xp.get()).ok()?.unwrap_or_default(),
            commons: lenient::read::<Option<_>>(commons.get()).ok()?.unwrap_or_default(),
        })
    });
    let mut events: Vec<_> = events.collect();
    if let Some(fact) = counted
        && events.iter().all(|event| discriminant(&event.fact) != discriminant(&fact))
    {
        events.push(Event { actor: command.by.clone(), fact, xp: 0, commons: Commons::default() });
    }
    events
}

/// An event names its parts as the command does, and may leave some out.
fn completed(kind: &RawValue, details: &RawValue, command: &Command) -> Option<Fact> {
    let mut parts: Map<String, Value> = lenient::read(command.json()).ok()?;
    parts.append(&mut lenient::read(details.get()).ok()?);
    if parts.get("para").is_some_and(|to| to == "") {
        parts.remove("para");
    }
    for _ in 0..MAX_FIELDS {
        match lenient::read(&tagged(kind, &serde_json::to_string(&parts).ok()?)) {
            Err(Misfit::Missing(field)) => parts.insert(field.into(), Value::Null),
            fact => return fact.ok(),
        };
    }
    None
}

/// With the tag first, serde reads the rest straight from the text and not from a buffer.
fn tagged(kind: &RawValue, details: &str) -> String {
    [r#"{"tipo":"#, kind.get(), r#","dados":"#, details, "}"].concat()
}

/// Pipo's limits are counted from these, so they must outlive any change to the game's events.
fn counted_fact(action: &Action) -> Option<Fact> {
    Some(match action.clone() {
        Action::Say { text, to } => Fact::Said { text, to },
        Action::Hug { to } => Fact::Hugged { to },
        Action::Give { to, goods, amount } => Fact::Gave { to, goods, amount },
        Action::Donate { work, materials } => Fact::Donated { work, materials },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use pipo_engine::Goods;
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(command: &Value, events: &Value, expected: &[Fact]) {
        let (answer, command) = (json!([1, null, events]), Command::parse(command.to_string()));
        let events = Answer::read(&answer.to_string(), &command).unwrap().outcome.unwrap();
        assert_eq!(events.into_iter().map(|event| event.fact).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_event_with_missing_and_odd_parts_is_kept() {
        let events = json!([["MINEROU", null, null, null, {"pedra": 2.6, "ouro": [1]}]]);
        check(&json!({}), &events, &[Fact::Mined { stone: 3, rest_until_ms: 0 }]);
    }

    #[test]
    fn an_empty_reader_means_the_wall() {
        let events = json!([["RECADO", null, null, null, {"texto": "oi", "para": ""}]]);
        check(
            &json!({"tipo": "RECADO", "texto": "oi"}),
            &events,
            &[Fact::Said { text: "oi".into(), to: None }],
        );
    }

    #[test]
    fn a_message_stays_private_though_its_event_names_no_reader() {
        let events = json!([["RECADO", null, null, null, {"texto": "oi"}]]);
        let said = Fact::Said { text: "oi".into(), to: Some("bia".into()) };
        check(&json!({"tipo": "RECADO", "texto": "oi", "para": "bia"}), &events, &[said]);
    }

    #[test]
    fn a_gift_is_counted_once_whatever_its_event_is_called() {
        let gift =
            json!({"tipo": "PRESENTEAR", "para": "bia", "recurso": "pedra", "quantidade": 2});
        let goods = Goods::Material("pedra".into());
        let gave = [Fact::Gave { to: "bia".into(), goods, amount: 2 }];
        check(&gift, &json!([["PRESENTEOU", null, null, null, gift]]), &gave);
        check(&gift, &json!([["MIMOU", null, null, null, null]]), &gave);
    }
}
