//! Why a call gave no reply, sorted by whether trying again can help.

use std::time::Duration;

use serde_json::Value;

use crate::sys::net::Stopped;
use crate::text::speech::fit;

const MAX_DETAIL_UNITS: usize = 240;
const BILLING_WORDS: [&str; 5] = ["quota", "credit", "billing", "spend", "usage limit"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The key, the account or the request is wrong, until someone mends it.
    #[error("{0}")]
    Permanent(String),
    /// The provider is busy or out of reach, and did no work.
    #[error("{reason}")]
    Passing { reason: String, retry_after: Option<Duration> },
    /// The request went out and nothing readable came back, so it may have been charged.
    #[error("{0}")]
    Lost(String),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Failure {
    /// Reads an error answer, whatever the shape of its body.
    pub(super) fn from_answer(status: u64, retry_after: Option<Duration>, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let error = error_in(&json).unwrap_or(&json);
        let detail = error["message"].as_str().or(error.as_str()).unwrap_or(body);
        let detail = fit(&detail.replace(char::is_control, " "), MAX_DETAIL_UNITS);
        let reason = |what: &str, advice: &str| format!("{what} ({status}: {detail}); {advice}");
        let body = body.to_lowercase();
        let billing = retry_after.is_none() && BILLING_WORDS.iter().any(|word| body.contains(word));
        Self::Permanent(match (status, billing) {
            (401 | 403, _) => reason("o provedor recusou a chave", "confira a chave de API"),
            (402, _) | (400 | 429, true) => {
                reason("a conta do provedor está sem saldo", "confira a cobrança no site dele")
            }
            (300..400 | 404 | 405, _) => {
                reason("o provedor não conhece o modelo ou o endereço", "confira os dois")
            }
            (408 | 409 | 429 | 500.., _) => {
                let reason = reason("o provedor está ocupado ou fora do ar", "tente mais tarde");
                return Self::Passing { reason, retry_after };
            }
            _ => reason("o provedor recusou o pedido", "confira [modelo] no pipo.toml"),
        })
    }

    /// The error that some gateways put in an answer with status 200.
    pub(super) fn inside(json: &Value) -> Option<Self> {
        let error = error_in(json)?;
        let status = error["code"].as_u64().filter(|code| (400..600).contains(code));
        Some(Self::from_answer(status.unwrap_or(502), None, &error.to_string()))
    }
}

fn error_in(json: &Value) -> Option<&Value> {
    [&json["error"], &json[0]["error"], &json["choices"][0]["error"]]
        .into_iter()
        .find(|error| !error.is_null())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(status: u64, body: &str, permanent: bool, says: &str) {
        let failure = Failure::from_answer(status, None, body);
        assert_eq!(matches!(failure, Failure::Permanent(_)), permanent, "{failure}");
        assert!(failure.to_string().contains(says), "{failure}");
    }

    #[test]
    fn keys_money_and_names_fail_for_good() {
        check(401, r#"{"error":{"message":"bad key"}}"#, true, "chave (401: bad key)");
        check(400, r#"{"error":{"message":"Credit balance too low"}}"#, true, "saldo");
        check(429, r#"{"error":{"code":"insufficient_quota"}}"#, true, "saldo");
        check(404, r#"{"error":"no such model"}"#, true, "(404: no such model)");
        check(400, r#"[{"error":{"code":400,"message":"odd"}}]"#, true, "(400: odd)");
    }

    #[test]
    fn a_busy_provider_passes() {
        check(429, r#"{"error":{"message":"slow down"}}"#, false, "slow down");
        check(529, "<html>\n\x1boverloaded", false, "<html>  overloaded");
    }

    #[test]
    fn an_error_inside_a_success_is_read_by_its_code() {
        let inside = |code| Failure::inside(&json!({"error": {"code": code, "message": "x"}}));
        assert!(matches!(inside(402), Some(Failure::Permanent(_))));
        assert!(matches!(inside(7), Some(Failure::Passing { .. })));
        assert_eq!(Failure::inside(&json!({"error": null, "choices": []})), None);
    }
}
