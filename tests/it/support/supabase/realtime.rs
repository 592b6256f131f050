//! The stand-in's Realtime socket, in both versions of the protocol.

use std::collections::HashMap;
use std::future;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::rest;
use super::state::{Call, Endpoint, Shared, Signal, Socket};

/// The fields are in the order of version 2's arrays, which serde reads as well as objects.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Frame {
    join_ref: Value,
    #[serde(rename = "ref")]
    reference: Value,
    topic: String,
    event: String,
    payload: Value,
}

pub(super) async fn connect(
    State(shared): State<Shared>,
    Query(query): Query<HashMap<String, String>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let call = Call { endpoint: Endpoint::Socket, arguments: json!(query) };
    rest::suffer(&shared, &call, || {
        if query.get("apikey") != Some(&shared.lock().api_key) {
            return rest::respond(&shared, rest::bad_key());
        }
        let as_arrays = query.get("vsn").is_some_and(|version| version == "2.0.0");
        let shared = shared.clone();
        upgrade.on_upgrade(move |socket| converse(shared, socket, as_arrays))
    })
    .await
}

async fn converse(shared: Shared, mut socket: WebSocket, as_arrays: bool) {
    let (signals, mut signalled) = mpsc::unbounded_channel();
    let id = {
        let mut state = shared.lock();
        state.sockets_opened += 1;
        let id = state.sockets_opened;
        state.sockets.insert(id, Socket { signals, topics: Vec::new() });
        id
    };
    loop {
        let outgoing = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(message)) => decode(&message).and_then(|frame| answer(&shared, id, frame)),
                _ => break,
            },
            signal = signalled.recv() => match signal {
                Some(Signal::Event { topic, event, payload }) => {
                    Some(Frame { topic, event, payload, ..Frame::default() })
                }
                Some(Signal::Freeze) => future::pending().await,
                Some(Signal::Cut) | None => break,
            },
        };
        if let Some(frame) = outgoing
            && socket.send(encode(&frame, as_arrays)).await.is_err()
        {
            break;
        }
    }
    shared.lock().sockets.remove(&id);
}

fn answer(shared: &Shared, id: usize, frame: Frame) -> Option<Frame> {
    let mut state = shared.lock();
    match frame.event.as_str() {
        "heartbeat" => state.heartbeats += 1,
        "phx_join" => state.sockets.get_mut(&id)?.topics.push(frame.topic.clone()),
        "phx_leave" => state.sockets.get_mut(&id)?.topics.retain(|topic| *topic != frame.topic),
        "broadcast" if state.sockets.get(&id)?.has_joined(&frame.topic) => {
            let event = frame.payload["event"].as_str()?;
            state.relay(&frame.topic, event, &frame.payload["payload"], Some(id));
            return None;
        }
        _ => return None,
    }
    let payload = json!({ "status": "ok", "response": {} });
    Some(Frame { event: "phx_reply".to_owned(), payload, ..frame })
}

fn encode(frame: &Frame, as_array: bool) -> Message {
    let Frame { join_ref, reference, topic, event, payload } = frame;
    let json =
        if as_array { json!([join_ref, reference, topic, event, payload]) } else { json!(frame) };
    Message::text(json.to_string())
}

fn decode(message: &Message) -> Option<Frame> {
    match message {
        Message::Text(text) => serde_json::from_str(text).ok(),
        Message::Binary(bytes) => decode_binary_broadcast(bytes),
        _ => None,
    }
}

/// Version 2 packs a client's broadcast: its kind, five lengths, its encoding, then the fields.
fn decode_binary_broadcast(bytes: &[u8]) -> Option<Frame> {
    let (&[3, join_ref, reference, topic, event, metadata, 1], mut rest) =
        bytes.split_first_chunk()?
    else {
        return None;
    };
    let [_, _, topic, event, _] = [join_ref, reference, topic, event, metadata]
        .map(|length| str::from_utf8(rest.split_off(..usize::from(length))?).ok());
    let payload: Value = serde_json::from_slice(rest).ok()?;
    Some(Frame {
        topic: topic?.to_owned(),
        event: "broadcast".to_owned(),
        payload: json!({ "event": event?, "payload": payload }),
        ..Frame::default()
    })
}
