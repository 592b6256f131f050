//! The frames of Realtime's protocol, version 1.0.0.

use serde::Deserialize;
use serde_json::json;

/// What a frame from the server means. A socket carries one channel only.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Incoming {
    Joined,
    /// The answer to a heartbeat.
    Pulse,
    /// A `cmd` broadcast.
    Command,
    /// The channel was refused or closed.
    Ended,
    Other,
}

impl Incoming {
    pub(super) fn read(text: &str) -> Self {
        let Frame { topic, event, payload } = serde_json::from_str(text).unwrap_or_default();
        let payload = payload.unwrap_or_default();
        match (event.as_str(), payload.status.as_str()) {
            ("phx_reply", _) if topic == "phoenix" => Self::Pulse,
            ("phx_reply", "ok") => Self::Joined,
            ("phx_reply" | "phx_close" | "phx_error", _) | ("system", "error") => Self::Ended,
            ("broadcast", _) if payload.event == "cmd" => Self::Command,
            _ => Self::Other,
        }
    }
}

pub(super) fn join(village_id: &str) -> String {
    let config = json!({
        "broadcast": { "self": false, "ack": false },
        "presence": { "key": "" },
        "private": false,
    });
    json!({
        "topic": format!("realtime:vila:{village_id}"),
        "event": "phx_join",
        "ref": "1",
        "join_ref": "1",
        "payload": { "config": config },
    })
    .to_string()
}

/// `number` counts from 1.
pub(super) fn heartbeat(number: u64) -> String {
    let reference = (number + 1).to_string();
    json!({ "topic": "phoenix", "event": "heartbeat", "ref": reference, "payload": {} }).to_string()
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Frame {
    topic: String,
    event: String,
    payload: Option<Payload>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload {
    status: String,
    event: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(event: &str, payload: &str, expected: Incoming) {
        let frame =
            format!(r#"{{"topic":"realtime:vila:1","event":"{event}","payload":{payload}}}"#);
        assert_eq!(Incoming::read(&frame), expected);
    }

    #[test]
    fn a_command_is_a_hint_whatever_it_holds() {
        check("broadcast", r#"{"event":"cmd","payload":{"texto":"\ud83d"}}"#, Incoming::Command);
        let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
        check("broadcast", &format!(r#"{{"event":"cmd","payload":{deep}}}"#), Incoming::Command);
    }

    #[test]
    fn an_error_ends_the_channel() {
        check("phx_reply", r#"{"status":"error"}"#, Incoming::Ended);
        check("system", r#"{"status":"error"}"#, Incoming::Ended);
        check("phx_close", "null", Incoming::Ended);
    }

    #[test]
    fn anything_else_is_ignored() {
        check("system", r#"{"status":"ok"}"#, Incoming::Other);
        check("broadcast", r#"{"event":"digitando"}"#, Incoming::Other);
        check("presence_diff", "{}", Incoming::Other);
        check("broadcast", "<html>", Incoming::Other);
    }
}
