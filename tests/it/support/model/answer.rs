//! What the stand-in model answers, in each API's shape.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::Api;

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Turn(Turn),
    /// An error in the API's own shape.
    Error {
        status: u16,
        retry_after_s: Option<u64>,
        message: String,
    },
    /// Any status and body.
    Raw(u16, String),
    Never,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    text: String,
    calls: Vec<(String, Value)>,
    cut_off: bool,
    declined: bool,
    no_usage: bool,
}

impl Answer {
    /// Every turn reports this usage.
    pub(crate) const TOKENS_IN: u64 = 2000;
    pub(crate) const TOKENS_OUT: u64 = 100;

    pub(crate) fn text(text: &str) -> Self {
        Self::Turn(Turn { text: text.into(), ..Turn::default() })
    }

    pub(crate) fn call(tool: &str, arguments: Value) -> Self {
        Self::text("").and(tool, arguments)
    }

    pub(crate) fn say(text: &str) -> Self {
        Self::call("falar", json!({"texto": text}))
    }

    pub(crate) fn silence() -> Self {
        Self::call("nada", json!({}))
    }

    pub(crate) fn status(status: u16) -> Self {
        Self::Error { status, retry_after_s: None, message: "stand-in failure".into() }
    }

    pub(crate) fn busy_for(seconds: u64) -> Self {
        Self::Error { status: 429, retry_after_s: Some(seconds), message: "slow down".into() }
    }

    /// One more call in the same turn.
    pub(crate) fn and(self, tool: &str, arguments: Value) -> Self {
        self.with(|turn| turn.calls.push((tool.into(), arguments)))
    }

    pub(crate) fn and_say(self, text: &str) -> Self {
        self.and("falar", json!({"texto": text}))
    }

    pub(crate) fn cut_off(self) -> Self {
        self.with(|turn| turn.cut_off = true)
    }

    pub(crate) fn declined(self) -> Self {
        self.with(|turn| turn.declined = true)
    }

    pub(crate) fn without_usage(self) -> Self {
        self.with(|turn| turn.no_usage = true)
    }

    fn with(mut self, change: impl FnOnce(&mut Turn)) -> Self {
        let Self::Turn(turn) = &mut self else { panic!("{self:?} is not a turn") };
        change(turn);
        self
    }

    /// The response, and the turn in it as a client must send it back.
    pub(super) async fn render(self, api: Api, request: &Value) -> (Response, Option<Value>) {
        match self {
            Self::Never => std::future::pending().await,
            Self::Raw(status, body) => ((code(status), body).into_response(), None),
            Self::Error { status, retry_after_s, message } => {
                let mut response = error(api, status, &message).into_response();
                if let Some(seconds) = retry_after_s {
                    response.headers_mut().insert("retry-after", seconds.into());
                }
                (response, None)
            }
            Self::Turn(turn) => {
                let round = request["messages"].as_array().unwrap().len();
                let (mut body, said) = match api {
                    Api::Anthropic => turn.anthropic(round),
                    Api::OpenAi => turn.openai(round),
                };
                if turn.no_usage {
                    body.as_object_mut().unwrap().remove("usage");
                }
                (Json(body).into_response(), Some(said))
            }
        }
    }
}

impl Turn {
    fn anthropic(&self, round: usize) -> (Value, Value) {
        let mut content = vec![json!({"type": "thinking", "thinking": "hmm", "signature": "c2ln"})];
        content.extend((!self.text.is_empty()).then(|| json!({"type": "text", "text": self.text})));
        content.extend(self.calls.iter().enumerate().map(|(n, (name, input))| {
            json!({"type": "tool_use", "id": format!("toolu_{round}_{n}"), "name": name, "input": input})
        }));
        let usage = json!({
            "input_tokens": Answer::TOKENS_IN - 500, "cache_read_input_tokens": 500,
            "cache_creation_input_tokens": null, "output_tokens": Answer::TOKENS_OUT,
        });
        let stop = self.stop(["max_tokens", "refusal", "end_turn", "tool_use"]);
        let body =
            json!({"role": "assistant", "content": content, "stop_reason": stop, "usage": usage});
        (body, json!({"role": "assistant", "content": content}))
    }

    fn openai(&self, round: usize) -> (Value, Value) {
        let mut message = json!({"role": "assistant", "content": self.text});
        if !self.calls.is_empty() {
            let calls = self.calls.iter().enumerate().map(|(n, (name, arguments))| {
                json!({
                    "id": format!("call_{round}_{n}"), "type": "function",
                    "function": {"name": name, "arguments": arguments.to_string()},
                    "extra_content": {"google": {"thought_signature": "c2ln"}},
                })
            });
            message["tool_calls"] = calls.collect();
        }
        let stop = self.stop(["length", "content_filter", "stop", "tool_calls"]);
        let usage =
            json!({"prompt_tokens": Answer::TOKENS_IN, "completion_tokens": Answer::TOKENS_OUT});
        (json!({"choices": [{"message": message, "finish_reason": stop}], "usage": usage}), message)
    }

    fn stop(&self, [cut_off, declined, spoke, called]: [&'static str; 4]) -> &'static str {
        match self {
            Self { cut_off: true, .. } => cut_off,
            Self { declined: true, .. } => declined,
            Self { calls, .. } if calls.is_empty() => spoke,
            _ => called,
        }
    }
}

pub(super) fn error(api: Api, status: u16, message: &str) -> impl IntoResponse + use<> {
    let body = match api {
        Api::Anthropic => {
            json!({"type": "error", "error": {"type": "api_error", "message": message}})
        }
        Api::OpenAi => json!({"error": {"code": status, "message": message}}),
    };
    (code(status), Json(body))
}

fn code(status: u16) -> StatusCode {
    StatusCode::from_u16(status).unwrap()
}
