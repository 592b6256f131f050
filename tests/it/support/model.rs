//! A stand-in model server on loopback. It speaks both APIs, and refuses what the real ones do.

mod answer;
mod strict;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub(crate) use self::answer::Answer;

pub(crate) const MODEL_KEY: &str = "sk-stand-in-0123456789";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    Anthropic,
    OpenAi,
}

/// Runs `test` once for each API.
pub(crate) fn on_both_apis(test: impl Fn(Api)) {
    [Api::Anthropic, Api::OpenAi].into_iter().for_each(test);
}

/// It answers `nada` until told otherwise. Dropping it fails the test if a request was malformed.
pub(crate) struct FakeModel {
    api: Api,
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    runtime: Option<Runtime>,
}

type Mind = Arc<dyn Fn(&Value) -> Answer + Send + Sync>;

struct State {
    mind: Mind,
    requests: Vec<Value>,
    /// Each request that was answered, with the turn that answered it.
    turns: Vec<(Value, Value)>,
    malformed: Vec<String>,
    /// The workspace that the key needs.
    workspace: Option<&'static str>,
}

impl FakeModel {
    pub(crate) fn start(api: Api) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let mind: Mind = Arc::new(|_| Answer::silence());
        let state =
            State { mind, requests: vec![], turns: vec![], malformed: vec![], workspace: None };
        let state = Arc::new(Mutex::new(state));
        let shared = state.clone();
        let path = if api == Api::Anthropic { "/v1/messages" } else { "/v1/chat/completions" };
        let route = post(move |headers, body| serve(api, shared, headers, body));
        let list = get(move |headers| async move { catalogue(api, &headers) });
        let routes = Router::new().route(path, route).route("/v1/models", list);
        runtime.spawn(async move { axum::serve(listener, routes).await });
        Self { api, address, state, runtime: Some(runtime) }
    }

    /// The base address, as its API's users write it.
    pub(crate) fn url(&self) -> String {
        format!("http://{}{}", self.address, if self.api == Api::OpenAi { "/v1" } else { "" })
    }

    /// The variables that point Pipo here.
    pub(crate) fn env(&self) -> [(&'static str, String); 2] {
        match self.api {
            Api::Anthropic => {
                [("ANTHROPIC_BASE_URL", self.url()), ("ANTHROPIC_API_KEY", MODEL_KEY.into())]
            }
            Api::OpenAi => [("OPENAI_BASE_URL", self.url()), ("OPENAI_API_KEY", MODEL_KEY.into())],
        }
    }

    /// Gives these answers in order, and then the last one for ever.
    pub(crate) fn script(&self, answers: impl IntoIterator<Item = Answer>) {
        let answers = Mutex::new(answers.into_iter().collect::<VecDeque<_>>());
        self.think(move |_| {
            let mut answers = answers.lock().unwrap();
            if answers.len() > 1 { answers.pop_front().unwrap() } else { answers[0].clone() }
        });
    }

    /// Answers by the request's body. `mind` may block, or write to a village meanwhile.
    pub(crate) fn think(&self, mind: impl Fn(&Value) -> Answer + Send + Sync + 'static) {
        self.state.lock().unwrap().mind = Arc::new(mind);
    }

    /// Makes the key one of a whole organisation.
    pub(crate) fn require_workspace(&self, id: &'static str) {
        self.state.lock().unwrap().workspace = Some(id);
    }

    /// The body of every request so far, failed ones included.
    pub(crate) fn requests(&self) -> Vec<Value> {
        self.state.lock().unwrap().requests.clone()
    }

    pub(crate) fn calls(&self) -> usize {
        self.state.lock().unwrap().requests.len()
    }
}

impl Drop for FakeModel {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
        if !std::thread::panicking() {
            assert_eq!(self.state.lock().unwrap().malformed, [""; 0]);
        }
    }
}

/// The list of models. It is free, so it does not count as a call.
fn catalogue(api: Api, headers: &HeaderMap) -> Response {
    let key = strict::key(api, headers);
    if key != MODEL_KEY {
        return answer::error(api, 401, &format!("Incorrect API key: {key}")).into_response();
    }
    let models = ["claude-haiku-5-5", "gpt-6-luna"].map(|id| serde_json::json!({ "id": id }));
    axum::Json(serde_json::json!({ "data": models })).into_response()
}

async fn serve(api: Api, state: Arc<Mutex<State>>, headers: HeaderMap, body: String) -> Response {
    let request: Value = serde_json::from_str(&body).unwrap_or_default();
    let mind = {
        let mut state = state.lock().unwrap();
        state.requests.push(request.clone());
        let key = strict::key(api, &headers);
        if key != MODEL_KEY {
            return answer::error(api, 401, &format!("Incorrect API key: {key}")).into_response();
        }
        if state.workspace != headers.get("anthropic-workspace-id").map(|id| id.to_str().unwrap()) {
            return answer::error(api, 400, "anthropic-workspace-id is required").into_response();
        }
        if let Err(problem) = strict::check(api, &headers, &request, &state.turns) {
            state.malformed.push(problem.into());
            return answer::error(api, 400, problem).into_response();
        }
        state.mind.clone()
    };
    let seen = request.clone();
    let answer = tokio::task::spawn_blocking(move || mind(&seen)).await.unwrap();
    let (response, turn) = answer.render(api, &request).await;
    state.lock().unwrap().turns.extend(turn.map(|turn| (request, turn)));
    response
}
