//! A stand-in for whatever is posted to: ntfy, Telegram, a webhook or a push service.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

pub(crate) struct Phone {
    pub(crate) url: String,
    state: Arc<Mutex<(StatusCode, Vec<Post>)>>,
    runtime: Option<Runtime>,
}

#[derive(Clone, Debug)]
pub(crate) struct Post {
    pub(crate) path: String,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Bytes,
    pub(crate) status: StatusCode,
}

impl Phone {
    pub(crate) fn start() -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new((StatusCode::CREATED, Vec::new())));
        let shared = Arc::clone(&state);
        let take = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
            let (status, posts) = &mut *shared.lock().unwrap();
            posts.push(Post { path: uri.to_string(), headers, body, status: *status });
            (*status, [("location", "/elsewhere")], uri.to_string())
        };
        runtime.spawn(async { axum::serve(listener, Router::new().fallback(take)).await });
        Self { url, state, runtime: Some(runtime) }
    }

    pub(crate) fn answer(&self, status: u16) {
        self.state.lock().unwrap().0 = status.try_into().unwrap();
    }

    /// Whatever it answered.
    pub(crate) fn attempts(&self) -> Vec<Post> {
        self.state.lock().unwrap().1.clone()
    }

    /// Those that it accepted.
    pub(crate) fn posts(&self) -> Vec<Post> {
        self.attempts().into_iter().filter(|post| post.status.is_success()).collect()
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        self.posts().iter().map(|post| String::from_utf8_lossy(&post.body).into_owned()).collect()
    }
}

impl Drop for Phone {
    fn drop(&mut self) {
        self.runtime.take().unwrap().shutdown_background();
    }
}
