//! The WebSocket under a channel.

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use reqwest::{StatusCode, Upgraded, Version, header};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::frame::Incoming;
use crate::remote::log::supabase::Server;
use crate::sys::net::Net;

/// The default is 128 KB each way, for every village.
const BUFFER_BYTES: usize = 4 * 1024;
/// A larger frame ends the connection, and the log is read on rejoining.
const MAX_FRAME_BYTES: usize = 256 * 1024;
const CUT: &str = "a conexão caiu";

pub(super) struct Socket(WebSocketStream<Upgraded>);

impl Socket {
    /// The handshake goes through the HTTP client, to share its certificates and proxy settings.
    pub(super) async fn open(net: &Net, server: &Server) -> Result<Self> {
        let mut url = server.endpoint("realtime/v1/websocket");
        url.query_pairs_mut().extend_pairs([("apikey", server.key().expose()), ("vsn", "1.0.0")]);
        let request = net
            .client(&url)?
            .get(url)
            .version(Version::HTTP_11)
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        // reqwest's error quotes the address, and the key is in it.
        let response = request.send().await.map_err(|_| anyhow!("não consegui conectar"))?;
        let status = response.status();
        ensure!(status == StatusCode::SWITCHING_PROTOCOLS, "HTTP {}", status.as_u16());
        let stream = response.upgrade().await.map_err(|_| anyhow!(CUT))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(BUFFER_BYTES)
            .write_buffer_size(BUFFER_BYTES)
            .max_frame_size(Some(MAX_FRAME_BYTES))
            .max_message_size(Some(MAX_FRAME_BYTES));
        Ok(Self(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await))
    }

    pub(super) async fn send(&mut self, frame: String) -> Result<()> {
        self.0.send(Message::text(frame)).await.context(CUT)
    }

    /// Safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Incoming> {
        match self.0.next().await.context(CUT)?.context(CUT)? {
            Message::Text(text) => Ok(Incoming::read(&text)),
            Message::Close(_) => bail!("o servidor fechou a conexão"),
            _ => Ok(Incoming::Other),
        }
    }
}
