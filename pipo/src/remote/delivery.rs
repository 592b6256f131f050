//! One attempt to hand an alert or a push to someone else's server.

use std::time::Duration;

use reqwest::header::RETRY_AFTER;
use reqwest::{RequestBuilder, Response};
use serde_json::Value;

const TIMEOUT: Duration = Duration::from_secs(8);

/// No variant holds the address, which is a secret, or the reply, which may quote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Undelivered {
    #[error("não respondeu; confira a internet e o endereço")]
    Unanswered,
    #[error("pediu menos pressa (HTTP 429)")]
    Throttled { wait: Option<Duration> },
    #[error("está fora do ar (HTTP {0})")]
    Down(u16),
    #[error("não conhece esse endereço (HTTP {0}); confira-o")]
    Gone(u16),
    #[error("recusou (HTTP {0}); confira o endereço e a chave")]
    Refused(u16),
}

pub(super) async fn attempt(request: reqwest::Result<RequestBuilder>) -> Result<(), Undelivered> {
    let sent = async { request?.timeout(TIMEOUT).send().await }.await;
    let response = sent.map_err(|_| Undelivered::Unanswered)?;
    match response.status().as_u16() {
        200..=299 => Ok(()),
        429 => Err(Undelivered::Throttled { wait: asked_wait(response).await }),
        status @ (404 | 410) => Err(Undelivered::Gone(status)),
        status @ (408 | 500..) => Err(Undelivered::Down(status)),
        status => Err(Undelivered::Refused(status)),
    }
}

/// In the header, or where Telegram puts it.
async fn asked_wait(mut response: Response) -> Option<Duration> {
    let header = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
    let seconds = match header {
        Some(seconds) => seconds,
        None => {
            let body: Value = serde_json::from_slice(&response.chunk().await.ok()??).ok()?;
            body["parameters"]["retry_after"].as_u64()?
        }
    };
    Some(Duration::from_secs(seconds))
}
