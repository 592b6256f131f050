//! Proxies and certificates that stand in the way of a server. All of them are on loopback.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection};

use crate::brain::Lab;
use crate::support::model::Api;
use crate::support::net;
use crate::support::stage::{MARTA, Run, Stage};

/// A self-signed certificate and its key, which protect nothing.
const UNTRUSTED: &[u8] = include_bytes!("untrusted.pem");

/// Gives the address of a server that hands each connection to `serve`.
fn listen(serve: impl Fn(TcpStream) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().flatten().for_each(serve));
    address
}

fn proxy(answer: &'static str) -> String {
    let address = listen(move |mut stream| {
        let _ = stream.read(&mut [0; 1024]).and_then(|_| stream.write_all(answer.as_bytes()));
    });
    format!("http://eu:senha-do-proxy@{address}")
}

fn untrusted() -> String {
    // It installs the cryptography that the server needs too.
    net();
    let (certificate, key) =
        (CertificateDer::from_pem_slice(UNTRUSTED), PrivateKeyDer::from_pem_slice(UNTRUSTED));
    let provider = CryptoProvider::get_default().unwrap().clone();
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config =
        Arc::new(config.with_single_cert(vec![certificate.unwrap()], key.unwrap()).unwrap());
    let address = listen(move |mut stream| {
        let _ = ServerConnection::new(config.clone()).unwrap().complete_io(&mut stream);
    });
    format!("https://{address}")
}

#[test]
fn a_proxy_or_a_certificate_in_the_models_way_is_named() {
    let server = untrusted();
    for (proxy, cause) in [
        (proxy(""), "o proxy não atende"),
        (proxy("HTTP/1.1 407 Who are you\r\n\r\n"), "usuário e senha (407)"),
        (proxy("HTTP/1.1 403 No\r\n\r\n"), "NO_PROXY"),
        (String::new(), "certificado"),
    ] {
        let lab = Lab::new(Api::OpenAi);
        lab.say(MARTA, "Pipo, que tal um causo de pescador?");
        let mut command = lab.command(&["pensar"]);
        command.env("OPENAI_BASE_URL", &server).env("HTTPS_PROXY", proxy);
        assert!(!Run::of(&mut command).fails(1, cause).err.contains("senha-do-proxy"));
    }
}

#[test]
fn a_proxy_in_the_villages_way_is_named_too() {
    let stage = Stage::new();
    let mut command = stage.command(&["rotina"]);
    command.env("SUPABASE_URL", untrusted()).env("HTTPS_PROXY", proxy("HTTP/1.1 407 Who\r\n\r\n"));
    Run::of(&mut command).fails(1, "o proxy pede usuário e senha");
}
