//! Keeps other sites, and strangers on the network, out of the panel.

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http::header::{self, AsHeaderName};
use http::uri::Authority;
use http::{HeaderMap, HeaderValue, StatusCode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::page;
use crate::sys::hex::hex;
use crate::sys::net;
use crate::sys::secret::Secret;

const COOKIE: &str = "pipo_painel=";
const COOKIE_DAYS: u32 = 30;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(&str, &str); 6] = [
    ("content-security-policy", POLICY),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, the page's own forms would come with `Origin: null`.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

#[derive(Clone)]
pub(super) struct Guard {
    /// The token's digest, which is also what a browser keeps in its cookie.
    ticket: Option<String>,
}

impl Guard {
    pub(super) fn new(token: Option<Secret>) -> Self {
        Self { ticket: token.map(|token| ticket_of(token.expose())) }
    }

    pub(super) fn asks_for_a_token(&self) -> bool {
        self.ticket.is_some()
    }

    /// The `Set-Cookie` value for someone who typed the right token.
    pub(super) fn cookie_for(&self, typed: &Secret) -> Option<String> {
        let (ticket, max_age_s) = (ticket_of(typed.expose()), COOKIE_DAYS * 24 * 60 * 60);
        let flags = format!("Path=/; Max-Age={max_age_s}; HttpOnly; SameSite=Strict");
        self.accepts(&ticket).then(|| format!("{COOKIE}{ticket}; {flags}"))
    }

    fn accepts(&self, offered: &str) -> bool {
        self.ticket.as_ref().is_none_or(|ticket| ticket.as_bytes().ct_eq(offered.as_bytes()).into())
    }

    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let headers = request.headers();
        let host = text(headers, header::HOST).unwrap_or_default();
        // A site that points its own name at this machine has no token and no cookie.
        if self.ticket.is_none() && !is_loopback(host) {
            return Some("Sem senha, o painel só atende em localhost ou 127.0.0.1.");
        }
        let is_ours = match text(headers, header::ORIGIN) {
            Some(origin) => origin.split_once("://").is_some_and(|(_, from)| from == host),
            None => request.method().is_safe(),
        };
        (!is_ours).then_some("O painel só aceita pedidos da sua própria página.")
    }
}

/// Around every route.
pub(super) async fn same_site(
    State(guard): State<Guard>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.refusal(&request) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Around whatever tells of a village or acts in it.
pub(super) async fn signed_in(
    State(guard): State<Guard>,
    request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let bearer = text(headers, header::AUTHORIZATION).and_then(|said| said.strip_prefix("Bearer "));
    let mut cookies = text(headers, header::COOKIE).unwrap_or_default().split(';');
    let cookie = cookies.find_map(|cookie| cookie.trim().strip_prefix(COOKIE));
    if guard.accepts(&bearer.map_or_else(|| cookie.unwrap_or_default().to_owned(), ticket_of)) {
        return next.run(request).await;
    }
    let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
    let form =
        page::sign_in("Este painel pede senha. Se você já tinha entrado, ela mudou ou venceu.");
    (StatusCode::UNAUTHORIZED, challenge, form).into_response()
}

fn ticket_of(token: &str) -> String {
    hex(Sha256::new_with_prefix(COOKIE).chain_update(token).finalize())
}

/// On any port, since an SSH tunnel changes it.
fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| net::is_loopback(authority.host()))
}

fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    std::str::from_utf8(headers.get(name)?.as_bytes()).ok()
}
