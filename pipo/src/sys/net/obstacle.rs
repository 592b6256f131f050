//! What stood between this machine and a server, when it was not the network.

use std::error::Error;
use std::{io, iter};

/// It reads as the cause and its remedy. None quotes the proxy's address, which may hold a password.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("o proxy não atende; confira HTTPS_PROXY e ALL_PROXY")]
    DeadProxy,
    #[error("o proxy pede usuário e senha (407); ponha-os em HTTPS_PROXY")]
    ProxyLogin,
    #[error("o proxy não deixou passar; confira HTTPS_PROXY, ou ponha o endereço em NO_PROXY")]
    ProxyRefusal,
    #[error(
        "o certificado dele não é de confiança; confira a data deste computador e os certificados \
         do sistema, ou aponte SSL_CERT_FILE para o da sua rede"
    )]
    Certificate,
    #[error("a conexão segura falhou; confira se o endereço é mesmo https://")]
    Handshake,
}

impl Obstacle {
    pub(crate) fn behind(error: &reqwest::Error) -> Option<Self> {
        // The only part of a client that can fail to build is the system's store of certificates.
        if error.is_builder() {
            return Some(Self::Certificate);
        }
        iter::successors(error.source(), |&cause| cause.source()).find_map(Self::of)
    }

    fn of(cause: &(dyn Error + 'static)) -> Option<Self> {
        // `io::Error::source` skips the error that it wraps, which is where rustls puts its own.
        if let Some(wrapped) = cause.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
            return Self::of(wrapped);
        }
        match cause.downcast_ref() {
            Some(rustls::Error::InvalidCertificate(_)) => return Some(Self::Certificate),
            Some(_) => return Some(Self::Handshake),
            None => {}
        }
        // hyper-util does not export the type of this error.
        Some(match cause.to_string().strip_prefix("tunnel error: ")? {
            "proxy authorization required" => Self::ProxyLogin,
            "unsuccessful" => Self::ProxyRefusal,
            _ => Self::DeadProxy,
        })
    }
}
