//! Reading tool calls that a model wrote loosely.

use serde_json::{Deserializer, Value, json};

use super::Call;
use crate::text::speech::without_thinking;

/// How many `{` are tried as the start of a call.
const MAX_TRIES: usize = 32;

/// The calls written as JSON in `text`: bare, fenced or in tags, but not inside thinking.
pub(super) fn calls_in_text(text: &str) -> Vec<Call> {
    let text = without_thinking(text);
    let mut calls = Vec::new();
    let mut read_to = 0;
    for (start, _) in text.match_indices('{').take(MAX_TRIES) {
        let Some(rest) = text.get(start..).filter(|_| start >= read_to) else { continue };
        let named_before = || headed_call(text.get(read_to..start)?, rest);
        if let Some((call, length)) =
            whole_call(rest).or_else(|| unclosed_call(rest)).or_else(named_before)
        {
            calls.push(call);
            read_to = start + length;
        }
    }
    calls
}

/// Arguments given as an object, as JSON text (even twice over), or not at all.
pub(super) fn arguments(given: &Value) -> Value {
    match given {
        Value::Null => json!({}),
        Value::String(text) if text.trim().is_empty() => json!({}),
        Value::String(text) => {
            serde_json::from_str(text).map_or(Value::Null, |inner| arguments(&inner))
        }
        other => other.clone(),
    }
}

/// The call at the start of `text`, and its length in bytes.
fn whole_call(text: &str) -> Option<(Call, usize)> {
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    Some((call(&values.next()?.ok()?)?, values.byte_offset()))
}

/// Small models close the arguments and forget to close the call.
fn unclosed_call(text: &str) -> Option<(Call, usize)> {
    let mut ends = text.match_indices('}').take(MAX_TRIES).map(|(at, _)| at + 1);
    ends.find_map(|end| Some((whole_call(&format!("{}}}", text.get(..end)?))?.0, end)))
}

/// Or they write the name alone, and then the arguments: `Falar {"texto": "Oi"}`.
fn headed_call(before: &str, text: &str) -> Option<(Call, usize)> {
    let name = before.trim_end().lines().last()?.trim_matches([' ', '`', ':', '(']).to_lowercase();
    let is_a_name = name != "json" && name.chars().all(|it| it.is_ascii_lowercase() || it == '_');
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    let arguments = values.next()?.ok().filter(|_| is_a_name && !name.is_empty())?;
    Some((Call { id: None, name, arguments }, values.byte_offset()))
}

fn call(json: &Value) -> Option<Call> {
    let name = json["name"].as_str()?.to_owned();
    let given =
        ["arguments", "parameters", "input"].into_iter().find_map(|field| json.get(field))?;
    Some(Call { id: None, name, arguments: arguments(given) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HUG: &str = r#"{"name": "abracar", "arguments": {"para": "Bia"}}"#;

    #[track_caller]
    fn check(text: &str, hugs: usize) {
        let hug = Call { id: None, name: "abracar".into(), arguments: json!({"para": "Bia"}) };
        assert_eq!(calls_in_text(&text.replace("HUG", HUG)), vec![hug; hugs]);
    }

    #[test]
    fn a_call_is_found_in_any_wrapping() {
        check("HUG", 1);
        check("<tool_response>HUG</tool_response>", 1);
        check("Claro {!}\n```json\n[HUG, HUG]\n```", 2);
        check(r#"{"type": "function", "function": HUG}"#, 1);
        check(r#"{"name": "abracar", "parameters": "{\"para\": \"Bia\"}"}"#, 1);
    }

    #[test]
    fn a_name_on_its_own_line_takes_the_arguments_after_it() {
        check("Abracar\n{\"para\": \"Bia\"}", 1);
        check(r#"abracar({"para": "Bia"})"#, 1);
        check(r#"Eu poderia abracar {"para": "Bia"}"#, 0);
        check("```json\n{\"para\": \"Bia\"}\n```", 0);
    }

    #[test]
    fn a_call_that_lacks_only_its_last_brace_is_read() {
        check(&format!("{}\n\nAqui o Pipo abraça.\nHUG", HUG.strip_suffix('}').unwrap()), 2);
    }

    #[test]
    fn a_call_that_was_cut_off_or_only_thought_of_is_none() {
        check(r#"{"name": "abracar", "arguments": {"para": "Bi"#, 0);
        check("<think>talvez HUG</think>", 0);
        check(r#"{"name": "Bia"}"#, 0);
        check(&"{".repeat(100_000), 0);
    }
}
