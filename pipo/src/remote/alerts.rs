//! The ways to the operator's phone: ntfy, Telegram and webhooks.

use std::fmt;

use reqwest::{RequestBuilder, Url};
use serde_json::json;

use super::delivery::{self, Undelivered};
use crate::sys::net::Net;

pub(crate) const PUBLIC_NTFY: &str = "https://ntfy.sh";

/// Its address is a secret, which `Debug` leaves out.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Channel {
    url: Url,
    service: Service,
}

#[derive(Clone, PartialEq, Eq)]
enum Service {
    Ntfy,
    Telegram { chat: String },
    Webhook,
}

impl Channel {
    /// A topic's address, or a bare topic on the public server.
    pub(crate) fn ntfy(typed: &str) -> Result<Self, &'static str> {
        let is_topic = |name: &str| {
            (1..=64).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        let typed = typed.trim().trim_end_matches('/');
        let url = if is_topic(typed) {
            address(&format!("{PUBLIC_NTFY}/{typed}"))
        } else {
            address(typed)
        };
        let url = url.filter(|url| url.path().rsplit('/').next().is_some_and(is_topic));
        let url = url.ok_or("use o endereço do tópico, como https://ntfy.sh/um-nome-dificil")?;
        Ok(Self { url, service: Service::Ntfy })
    }

    /// The bot's address with the chat in its query, with or without `/sendMessage`.
    pub(crate) fn telegram(typed: &str) -> Result<Self, &'static str> {
        let read = || {
            let mut url = address(typed).filter(|url| url.path().contains("/bot"))?;
            let chat = url.query_pairs().find(|(name, _)| name == "chat_id")?.1.trim().to_owned();
            let bot = url.path().trim_end_matches('/').trim_end_matches("/sendMessage").to_owned();
            url.set_path(&format!("{bot}/sendMessage"));
            url.set_query(None);
            (!chat.is_empty()).then_some(Self { url, service: Service::Telegram { chat } })
        };
        read().ok_or("escreva como https://api.telegram.org/botTOKEN/sendMessage?chat_id=NÚMERO")
    }

    pub(crate) fn webhook(typed: &str) -> Result<Self, &'static str> {
        let url = address(typed).ok_or("use um endereço que comece com https://")?;
        Ok(Self { url, service: Service::Webhook })
    }

    /// As its setting is named.
    pub(crate) fn service(&self) -> &'static str {
        match self.service {
            Service::Ntfy => "ntfy",
            Service::Telegram { .. } => "telegram",
            Service::Webhook => "webhook",
        }
    }

    /// As its setting is written.
    pub(crate) fn address(&self) -> String {
        let mut url = self.url.clone();
        if let Service::Telegram { chat } = &self.service {
            url.query_pairs_mut().append_pair("chat_id", chat);
        }
        url.into()
    }

    /// What tells it from any other channel. It is a secret too.
    pub(crate) fn identity(&self) -> String {
        match &self.service {
            Service::Telegram { chat } => format!("{} {chat}", self.url),
            Service::Ntfy | Service::Webhook => self.url.to_string(),
        }
    }

    pub(crate) async fn post(
        &self,
        net: &Net,
        text: &str,
        is_urgent: bool,
    ) -> Result<(), Undelivered> {
        let dress = |request: RequestBuilder| match &self.service {
            Service::Ntfy => {
                request.header("Priority", if is_urgent { "5" } else { "3" }).body(text.to_owned())
            }
            Service::Telegram { chat } => request.json(&json!({"chat_id": chat, "text": text})),
            // Slack reads the first, and Discord the second.
            Service::Webhook => request.json(&json!({"text": text, "content": text})),
        };
        delivery::attempt(net.client(&self.url).map(|client| dress(client.post(self.url.clone()))))
            .await
    }

    /// Has ntfy deliver `text` in `hours`, unless a later call with the same `id` replaces it.
    pub(crate) async fn post_later(
        &self,
        net: &Net,
        id: &str,
        text: &str,
        hours: u8,
    ) -> Result<(), Undelivered> {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/{id}", self.url.path()));
        let request = net.client(&self.url).map(|client| {
            client
                .post(url)
                .header("In", format!("{hours}h"))
                .header("Priority", "4")
                .body(text.to_owned())
        });
        delivery::attempt(request).await
    }

    /// Tells a service such as Healthchecks that he is alive.
    pub(crate) async fn ping(&self, net: &Net) -> Result<(), Undelivered> {
        delivery::attempt(net.client(&self.url).map(|client| client.get(self.url.clone()))).await
    }
}

impl fmt::Debug for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.service())
    }
}

/// People leave out the `https://`.
fn address(typed: &str) -> Option<Url> {
    let typed = typed.trim();
    let lacks_scheme = !typed.contains("://") && typed.contains('/');
    let url = Url::parse(&if lacks_scheme { format!("https://{typed}") } else { typed.to_owned() });
    url.ok().filter(|url| ["https", "http"].contains(&url.scheme()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_is_the_same_however_it_is_typed() {
        for typed in ["vila_7-x", "ntfy.sh/vila_7-x", " https://ntfy.sh/vila_7-x/ "] {
            assert_eq!(Channel::ntfy(typed).unwrap().identity(), "https://ntfy.sh/vila_7-x");
        }
        for typed in ["https://ntfy.sh", "ntfy.sh", "meu tópico", "ftp://ntfy.sh/a"] {
            assert!(Channel::ntfy(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_bot_needs_its_chat() {
        let bot = |rest: &str| Channel::telegram(&format!("https://api.telegram.org/bot1:A{rest}"));
        assert_eq!(bot("?chat_id=-5"), bot("/sendMessage?chat_id=-5"));
        assert_ne!(bot("?chat_id=-5"), bot("?chat_id=6"));
        assert!(bot("/sendMessage").is_err());
    }
}
