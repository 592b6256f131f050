//! The requests that real providers refuse.

use axum::http::HeaderMap;
use serde_json::Value;

use super::Api;

type Verdict = Result<(), &'static str>;

pub(super) fn key(api: Api, headers: &HeaderMap) -> &str {
    let name = if api == Api::Anthropic { "x-api-key" } else { "authorization" };
    headers.get(name).map_or("", |value| value.to_str().unwrap().trim_start_matches("Bearer "))
}

pub(super) fn check(
    api: Api,
    headers: &HeaderMap,
    request: &Value,
    turns: &[(Value, Value)],
) -> Verdict {
    require(request["model"].as_str().is_some_and(|name| !name.is_empty()), "no model")?;
    require(request["stream"] == false, "a reply that would be streamed")?;
    require(request["tool_choice"].is_null(), "a forced tool")?;
    let sampling = ["temperature", "top_p", "thinking"];
    require(sampling.iter().all(|field| request[field].is_null()), "an unsupported field")?;
    let messages = list(&request["messages"]);
    require(messages.last().is_some_and(|last| last["role"] != "assistant"), "a prefill")?;
    continues_unchanged(request, turns)?;
    match api {
        Api::Anthropic => anthropic(headers, request),
        Api::OpenAi => openai(request),
    }
}

fn anthropic(headers: &HeaderMap, request: &Value) -> Verdict {
    require(headers.get("anthropic-version").is_some_and(|v| v == "2023-06-01"), "no version")?;
    require(request["max_tokens"].is_u64(), "no max_tokens")?;
    let is_old = request["model"].as_str().is_some_and(|name| name.contains("-4-"));
    require(!is_old || request["output_config"].is_null(), "an effort for an old model")?;
    let tools = list(&request["tools"]);
    require(tools.iter().all(|tool| tool["input_schema"]["type"] == "object"), "a tool's schema")?;
    let mut open = Vec::new();
    for (message, role) in
        list(&request["messages"]).iter().zip(["user", "assistant"].iter().cycle())
    {
        require(message["role"] == *role, "roles that do not alternate")?;
        let blocks = list(&message["content"]);
        require(message["content"].is_string() || !blocks.is_empty(), "an empty turn")?;
        let results = blocks.iter().take_while(|block| block["type"] == "tool_result");
        require(results.map(|block| &block["tool_use_id"]).eq(open), "results that match no call")?;
        open = blocks.iter().filter(|b| b["type"] == "tool_use").map(|b| &b["id"]).collect();
    }
    Ok(())
}

fn openai(request: &Value) -> Verdict {
    let limits = ["max_tokens", "max_completion_tokens"];
    require(limits.iter().filter(|field| request[field].is_u64()).count() == 1, "not one limit")?;
    let well_formed = |tool: &Value| {
        tool["type"] == "function" && tool["function"]["parameters"]["type"] == "object"
    };
    require(list(&request["tools"]).iter().all(well_formed), "a tool's schema")?;
    let roles: Vec<_> = list(&request["messages"]).iter().map(|turn| &turn["role"]).collect();
    require(!roles.windows(2).any(|it| it[0] == "tool" && it[1] == "user"), "user after tool")?;
    let mut open: Vec<&Value> = Vec::new();
    for message in list(&request["messages"]) {
        if message["role"] == "tool" {
            require(open.pop() == Some(&message["tool_call_id"]), "a result that matches no call")?;
        } else {
            require(open.is_empty(), "a call with no result")?;
            open = list(&message["tool_calls"]).iter().rev().map(|call| &call["id"]).collect();
        }
    }
    Ok(())
}

/// A request that echoes a call must be an earlier request, then its answer, to the letter.
fn continues_unchanged(request: &Value, turns: &[(Value, Value)]) -> Verdict {
    let messages = list(&request["messages"]);
    let Some(at) = messages.iter().rposition(|message| message["role"] == "assistant") else {
        return Ok(());
    };
    let continues = |(earlier, said): &(Value, Value)| {
        list(&earlier["messages"]) == &messages[..at]
            && *said == messages[at]
            && ["system", "tools"].iter().all(|field| earlier[field] == request[field])
    };
    let only_text = messages[at]["content"].is_string() && messages[at]["tool_calls"].is_null();
    require(only_text || turns.iter().any(continues), "a changed past")
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn require(holds: bool, problem: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(problem) }
}
