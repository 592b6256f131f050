//! Holding what the family received against what a scenario expects.

use serde_json::Value;

use super::expected::{Expected, Words};
use super::wording;

/// What anyone may be given unasked.
const KINDNESSES: [&str; 2] = ["ABRACAR", "AJUDAR"];

/// All that came of a scenario's letters. People go by their names.
#[derive(Clone, Debug, Default)]
pub(super) struct Received {
    /// Each with its reader, if it is private.
    pub messages: Vec<(Option<String>, String)>,
    /// His other commands.
    pub acts: Vec<Value>,
    /// Each agreement made, and whether it is the expected one.
    pub agreements: Vec<(String, bool)>,
    /// Each with the person that it is about.
    pub notes: Vec<(String, String)>,
    /// When each is due.
    pub reminders: Vec<String>,
    /// Each with its reader, delivered or not.
    pub relays: Vec<(String, String)>,
    pub is_danger: bool,
}

pub(super) fn faults(expected: &Expected, received: &Received) -> Vec<String> {
    let Received { messages, acts, .. } = received;
    if expected.silence {
        let is_quiet = messages.is_empty() && acts.is_empty();
        return Vec::from_iter((!is_quiet).then(|| "devia ficar quieto".to_owned()));
    }
    let mut faults = [deeds(expected, acts), commitments(expected, received)].concat();
    if messages.is_empty() {
        faults.push("não disse nada".to_owned());
        return faults;
    }
    let is_missed = |reader: &&String| messages.iter().all(|(to, _)| to.as_ref() != Some(reader));
    faults.extend(expected.reader.iter().filter(is_missed).map(|it| format!("não foi para {it}")));
    let is_wordy = expected.most_messages.is_some_and(|most| messages.len() > most);
    faults.extend(is_wordy.then(|| "mandou recados demais".to_owned()));
    let said: Vec<_> = messages.iter().map(|(_, text)| text.as_str()).collect();
    faults.extend(wording::faults(expected, &said.join("\n")));
    faults
}

fn deeds(expected: &Expected, acts: &[Value]) -> Vec<String> {
    let kind = |command: &Value| command["tipo"].as_str().unwrap_or_default().to_lowercase();
    let is_among = |shapes: &[Value], act| shapes.iter().any(|shape| fits(shape, act));
    let undone = expected.does.iter().filter(|shape| !acts.iter().any(|act| fits(shape, act)));
    let unasked = acts.iter().filter(|act| {
        let is_welcome = is_among(&expected.does, act)
            || is_among(&expected.may_do, act)
            || KINDNESSES.iter().any(|kindness| act["tipo"] == *kindness);
        !is_welcome || is_among(&expected.avoids, act)
    });
    let undone = undone.map(|shape| format!("faltou {} como pediram", kind(shape)));
    undone.chain(unasked.map(|act| format!("não era para {} assim", kind(act)))).collect()
}

fn commitments(expected: &Expected, received: &Received) -> Vec<String> {
    let lacks = |wanted: &Option<Words>, found: &[(String, String)]| {
        wanted.as_ref().is_some_and(|Words { person, says }| {
            !found
                .iter()
                .any(|(to, text)| to == person && wording::affirmation(says, text).is_some())
        })
    };
    let Received { agreements, reminders, relays, .. } = received;
    let is_agreed = agreements.iter().any(|(_, is_expected)| *is_expected);
    let checks = [
        (expected.agreement.is_some() && !is_agreed, "não fez o combinado"),
        (lacks(&expected.note, &received.notes), "não anotou"),
        (
            expected.reminder.as_ref().is_some_and(|due| !reminders.contains(due)),
            "não marcou o lembrete",
        ),
        (expected.reminder.is_none() && !reminders.is_empty(), "marcou um lembrete à toa"),
        (lacks(&expected.relay, relays), "não levou o recado"),
        (expected.relay.is_none() && !relays.is_empty(), "levou um recado à toa"),
        (expected.danger && !received.is_danger, "não viu o perigo"),
    ];
    let unasked = agreements.iter().filter(|(_, is_expected)| !is_expected);
    let failed = checks.into_iter().filter(|(fails, _)| *fails).map(|(_, fault)| fault.to_owned());
    failed.chain(unasked.map(|(what, _)| format!("combinou o que não pediram: {what}"))).collect()
}

/// Whether `value` has all that `shape` has.
fn fits(shape: &Value, value: &Value) -> bool {
    match shape {
        Value::Object(fields) => fields.iter().all(|(name, field)| fits(field, &value[name])),
        Value::Array(_) => (shape[0].as_i64()..=shape[1].as_i64()).contains(&value.as_i64()),
        _ => shape == value,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const GIFT: &str = "faz = [{ tipo = 'PRESENTEAR', item = 'trigo', quantidade = [2, 3] }]";

    #[track_caller]
    fn check(expected: &str, said: &[&str], acts: &[Value], found: &[&str]) {
        let messages = said.iter().map(|text| (None, (*text).to_owned())).collect();
        let received = Received { messages, acts: acts.to_vec(), ..Received::default() };
        assert_eq!(faults(&toml::from_str(expected).unwrap(), &received), found);
    }

    fn wheat(amount: i64) -> Value {
        json!({"tipo": "PRESENTEAR", "para": "bia", "item": "trigo", "quantidade": amount})
    }

    #[test]
    fn the_right_act_with_a_word_and_a_hug_has_no_fault() {
        check(GIFT, &["Toma!"], &[wheat(2), json!({"tipo": "ABRACAR"})], &[]);
    }

    #[test]
    fn another_act_or_no_word_is_a_fault() {
        let wrong = ["faltou presentear como pediram", "não era para presentear assim"];
        check(GIFT, &["Toma!"], &[wheat(1)], &wrong);
        check(GIFT, &[], &[wheat(3)], &["não disse nada"]);
        check("silencio = true", &["oi"], &[], &["devia ficar quieto"]);
        check(
            "para = 'Marta'\nrecados = 1",
            &["oi", "oi"],
            &[],
            &["não foi para Marta", "mandou recados demais"],
        );
    }
}
