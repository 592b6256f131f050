//! The game's events, as ours.

use std::mem::discriminant;

use pipo_engine::world::Commons;
use pipo_engine::{Action, Command, Event, Fact, PlayerId};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::lenient::{self, Misfit};

/// More than any [`Fact`] has.
const MAX_FIELDS: usize = 12;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GameEvent {
    kind: String,
    actor: Option<PlayerId>,
    commons: Commons,
    details: Map<String, Value>,
}

/// The events of an accepted command, less those of a kind that is new to us.
pub(super) fn read(command: &Command, events: Vec<GameEvent>) -> Vec<Event> {
    let mut events: Vec<_> = events.into_iter().filter_map(GameEvent::into_event).collect();
    if let Some(fact) = command.action.as_ref().ok().and_then(counted_fact)
        && events.iter().all(|event| discriminant(&event.fact) != discriminant(&fact))
    {
        events.push(Event { actor: command.by.clone(), fact, xp: 0, commons: Commons::default() });
    }
    events
}

impl GameEvent {
    fn into_event(mut self) -> Option<Event> {
        let xp = self.details.get("xp").and_then(Value::as_f64).unwrap_or_default() as i64;
        if self.details.get("para").is_some_and(|to| to == "") {
            self.details.remove("para");
        }
        Some(Event { fact: self.fact()?, actor: self.actor, xp, commons: self.commons })
    }

    fn fact(&mut self) -> Option<Fact> {
        let kind = Value::from(self.kind.as_str());
        for _ in 0..MAX_FIELDS {
            let details = serde_json::to_string(&self.details).ok()?;
            // With the tag first, serde reads the rest through us and not from a buffer.
            match lenient::read(&format!(r#"{{"tipo":{kind},"dados":{details}}}"#)) {
                Err(Misfit::Missing(field)) => self.details.insert(field.into(), Value::Null),
                fact => return fact.ok(),
            };
        }
        None
    }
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
        let events = lenient::read(&events.to_string()).unwrap();
        let events = read(&Command::parse(command.to_string()), events);
        assert_eq!(events.into_iter().map(|event| event.fact).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_event_with_missing_and_odd_parts_is_kept() {
        let events = json!([{"kind": "MINEROU", "details": {"pedra": 2.6, "ouro": [1]}}]);
        check(&json!({}), &events, &[Fact::Mined { stone: 3, rest_until_ms: 0 }]);
    }

    #[test]
    fn an_empty_reader_means_the_wall() {
        let events = json!([{"kind": "RECADO", "details": {"texto": "oi", "para": ""}}]);
        check(&json!({}), &events, &[Fact::Said { text: "oi".into(), to: None }]);
    }

    #[test]
    fn a_gift_is_counted_once_whatever_its_event_is_called() {
        let gift =
            json!({"tipo": "PRESENTEAR", "para": "bia", "recurso": "pedra", "quantidade": 2});
        let goods = Goods::Material("pedra".into());
        let gave = [Fact::Gave { to: "bia".into(), goods, amount: 2 }];
        check(&gift, &json!([{"kind": "PRESENTEOU", "details": gift}]), &gave);
        check(&gift, &json!([{"kind": "MIMOU"}]), &gave);
    }
}
