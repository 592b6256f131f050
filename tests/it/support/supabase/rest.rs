//! The stand-in's HTTP side: the gateway, the game's functions, and broadcasts.

use std::fmt::Write;
use std::time::{Instant, SystemTime};
use std::{future, io};

use axum::body::{Body, Bytes};
use axum::extract::{self, Path};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use chrono::{DateTime, TimeDelta, Utc};
use futures_util::stream;
use pipo_engine::Row;
use serde_json::{Value, json};

use super::jsonb;
use super::state::{Call, Endpoint, Fault, Shared, State, Table};

/// A status and a body.
type Answer = (u16, String);

pub(super) async fn rpc(
    extract::State(shared): extract::State<Shared>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let endpoint = match name.as_str() {
        "entrar_na_vila" => Endpoint::Find,
        "ler_comandos" => Endpoint::Read,
        "enviar_comando" => Endpoint::Send,
        "criar_vila" => Endpoint::Create,
        "ler_avisos" => Endpoint::Subscriptions,
        "apagar_aviso" => Endpoint::Unsubscribe,
        _ => return respond(&shared, no_such_function()),
    };
    serve(&shared, endpoint, &headers, &body).await
}

pub(super) async fn broadcast(
    extract::State(shared): extract::State<Shared>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    serve(&shared, Endpoint::Broadcast, &headers, &body).await
}

async fn serve(shared: &Shared, endpoint: Endpoint, headers: &HeaderMap, body: &[u8]) -> Response {
    let call = Call { endpoint, arguments: serde_json::from_slice(body).unwrap_or_default() };
    suffer(shared, &call, || {
        let began = Instant::now();
        let mut state = shared.lock();
        let answer = authorize(&state, headers).and_then(|()| work(&mut state, &call));
        state.time_working += began.elapsed();
        drop(state);
        respond(shared, answer.unwrap_or_else(|refusal| refusal))
    })
    .await
}

/// Does `work`, with whatever fault the hook chooses.
pub(super) async fn suffer(
    shared: &Shared,
    call: &Call,
    work: impl FnOnce() -> Response,
) -> Response {
    let Some(fault) = shared.admit(call).await else { return work() };
    if let Fault::Delay(delay) = fault {
        let response = work();
        tokio::time::sleep(delay).await;
        return response;
    }
    if matches!(fault, Fault::CutAfter | Fault::StallAfter) {
        work();
    }
    match fault {
        Fault::Reply(status, body) => respond(shared, (status, body)),
        Fault::CutBefore | Fault::CutAfter => {
            let broken = stream::iter([Err::<Bytes, _>(io::Error::other("cut"))]);
            Response::new(Body::from_stream(broken))
        }
        _ => future::pending().await,
    }
}

pub(super) fn respond(shared: &Shared, (status, body): Answer) -> Response {
    let mut state = shared.lock();
    state.bytes_served += body.len();
    let now = DateTime::<Utc>::from(SystemTime::now());
    let date = now + TimeDelta::milliseconds(state.clock_skew_ms);
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, "application/json; charset=utf-8")
        .header(header::DATE, date.format("%a, %d %b %Y %H:%M:%S GMT").to_string())
        .body(body.into())
        .unwrap()
}

pub(super) fn bad_key() -> Answer {
    (401, json!({ "message": "Invalid API key" }).to_string())
}

/// A legacy key must also come as the bearer. supabase-js sends any key that way.
fn authorize(state: &State, headers: &HeaderMap) -> Result<(), Answer> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let bearer_fits = match header("authorization") {
        Some(bearer) => bearer.strip_prefix("Bearer ") == Some(&state.api_key),
        None => !state.api_key.starts_with("eyJ"),
    };
    if bearer_fits && header("apikey") == Some(&state.api_key) { Ok(()) } else { Err(bad_key()) }
}

fn work(state: &mut State, Call { endpoint, arguments }: &Call) -> Result<Answer, Answer> {
    if !arguments.is_object() {
        return Err(error(400, "PGRST102", "Empty or invalid json"));
    }
    let text = |name| arguments[name].as_str().ok_or_else(no_such_function);
    let body = match endpoint {
        Endpoint::Find => json!(Vec::from_iter(opened_by(state, text("p_chave")?))).to_string(),
        Endpoint::Read => {
            let after = arguments["p_desde"].as_u64().ok_or_else(no_such_function)?;
            let page_rows = state.page_rows;
            let rows = table(state, text("p_vila")?)?.rows.get(after as usize..).unwrap_or(&[]);
            page(&rows[..rows.len().min(page_rows)])
        }
        Endpoint::Send => send(table(state, text("p_vila")?)?, &arguments["p_cmd"])?,
        Endpoint::Create => {
            if opened_by(state, text("p_chave")?).is_some() {
                return Err(error(400, "P0001", "chave_em_uso"));
            }
            let charter = state.new_charter(text("p_nome")?, text("p_semente")?);
            state.host(text("p_chave")?, charter.clone());
            json!(charter.id).to_string()
        }
        Endpoint::Subscriptions | Endpoint::Unsubscribe => return Err(no_such_function()),
        Endpoint::Broadcast | Endpoint::Socket => return relay(state, &arguments["messages"]),
    };
    Ok((200, body))
}

fn opened_by<'a>(state: &'a State, invite_key: &str) -> Option<&'a pipo_engine::Charter> {
    state.villages.values().find(|table| table.invite_key == invite_key).map(|table| &table.charter)
}

fn table<'a>(state: &'a mut State, id: &str) -> Result<&'a mut Table, Answer> {
    state.villages.get_mut(id).ok_or_else(|| error(400, "P0001", "vila_nao_encontrada"))
}

fn page(rows: &[Row]) -> String {
    let mut page = String::from("[");
    for (index, Row { ordem, id, dados }) in rows.iter().enumerate() {
        let comma = if index == 0 { "" } else { ", \n " };
        write!(page, r#"{comma}{{"ordem":{ordem},"id":{},"dados":{dados}}}"#, json!(id)).unwrap();
    }
    page + "]"
}

fn send(table: &mut Table, command: &Value) -> Result<String, Answer> {
    let id = command["id"].as_str().ok_or_else(|| error(400, "23502", "null value in id"))?;
    let dados = jsonb::text(command)
        .ok_or_else(|| error(400, "22P05", "unsupported Unicode escape sequence"))?;
    Ok(table.store(id, dados).to_string())
}

fn relay(state: &mut State, messages: &Value) -> Result<Answer, Answer> {
    let invalid = || (422, json!({ "message": "invalid messages" }).to_string());
    for message in messages.as_array().ok_or_else(invalid)? {
        let topic = message["topic"].as_str().ok_or_else(invalid)?;
        let event = message["event"].as_str().ok_or_else(invalid)?;
        state.relay(&format!("realtime:{topic}"), event, &message["payload"], None);
    }
    Ok((202, String::new()))
}

fn no_such_function() -> Answer {
    error(404, "PGRST202", "Could not find the function in the schema cache")
}

fn error(status: u16, code: &str, message: &str) -> Answer {
    (status, json!({ "code": code, "message": message, "details": null, "hint": null }).to_string())
}
