//! What can go wrong with Supabase, each with what to do about it.

use serde_json::Value;

use crate::sys::net::Obstacle;

const MAX_DETAIL_CHARS: usize = 160;

/// Why a request failed. No variant holds a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("não consegui conectar ao servidor da vila ({0}); confira a internet e SUPABASE_URL")]
    Unreachable(String),
    #[error(
        "não consegui uma conexão segura com o servidor da vila ({0}); confira SUPABASE_URL, a \
         data deste computador e os certificados do sistema"
    )]
    Insecure(String),
    #[error("o servidor da vila não respondeu a tempo; confira a internet e tente de novo")]
    TimedOut,
    #[error("a conexão com o servidor da vila caiu; confira a internet e tente de novo")]
    Cut,
    #[error("o Supabase recusou a chave de acesso; confira SUPABASE_KEY no web/config.js do jogo")]
    BadKey,
    #[error(
        "a cota do projeto no Supabase acabou; espere o próximo ciclo ou mude de plano em \
         supabase.com/dashboard"
    )]
    OutOfQuota,
    #[error("o projeto está pausado no Supabase; reative-o em supabase.com/dashboard")]
    Paused,
    #[error(
        "este projeto do Supabase não tem as funções do jogo; confira SUPABASE_URL e se o SQL do \
         jogo foi instalado nele"
    )]
    NoFunctions,
    #[error("a vila não foi encontrada neste servidor; confira a chave da vila e SUPABASE_URL")]
    NoVillage,
    #[error("o banco de dados da vila demorou demais e desistiu; tente de novo daqui a pouco")]
    SlowDatabase,
    #[error("o servidor da vila está fora do ar (HTTP {0}); tente de novo daqui a pouco")]
    Down(u16),
    #[error("o servidor da vila pediu menos pressa (HTTP 429); tente de novo daqui a pouco")]
    Throttled,
    #[error("este endereço não responde como um Supabase (HTTP {0}); confira SUPABASE_URL")]
    NotSupabase(u16),
    #[error(
        "o servidor da vila recusou o pedido (HTTP {status}: {detail}); mostre isto a quem cuida \
         do jogo"
    )]
    Rejected { status: u16, detail: String },
    #[error(
        "não entendi a resposta do servidor da vila; confira SUPABASE_URL e se a rede não está \
         pedindo login"
    )]
    Garbled,
    #[error("a resposta do servidor da vila passa do limite de {0} MB; confira SUPABASE_URL")]
    TooLarge(usize),
}

impl Failure {
    /// Reads an error reply: PostgREST's JSON, or whatever a gateway wrote.
    pub(super) fn of_reply(status: u16, body: &[u8], scrub: impl Fn(&str) -> String) -> Self {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let field = |name| body.get(name).and_then(Value::as_str).unwrap_or_default();
        match (status, field("code"), field("message")) {
            (_, _, message) if message.contains("vila_nao_encontrada") => Self::NoVillage,
            (_, "PGRST202", _) => Self::NoFunctions,
            (_, "57014", _) => Self::SlowDatabase,
            (401 | 403, ..) => Self::BadKey,
            (402, ..) => Self::OutOfQuota,
            (408, ..) => Self::TimedOut,
            (429, ..) => Self::Throttled,
            (540, ..) => Self::Paused,
            (500.., ..) => Self::Down(status),
            (300..=399 | 404 | 405, ..) | (_, _, "") => Self::NotSupabase(status),
            (_, _, message) => Self::Rejected { status, detail: one_line(&scrub(message)) },
        }
    }

    pub(super) fn of_transport(error: &reqwest::Error, host: &str) -> Self {
        match Obstacle::behind(error) {
            _ if error.is_timeout() && !error.is_connect() => Self::TimedOut,
            Some(Obstacle::Certificate | Obstacle::Handshake) => Self::Insecure(host.to_owned()),
            Some(proxy) => Self::Unreachable(format!("{host}: {proxy}")),
            None if error.is_connect() => Self::Unreachable(host.to_owned()),
            None => Self::Cut,
        }
    }

    /// Whether the same request may work a moment later.
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(_)
                | Self::TimedOut
                | Self::Cut
                | Self::SlowDatabase
                | Self::Down(_)
                | Self::Throttled
        )
    }
}

fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MAX_DETAIL_CHARS).collect()
}
