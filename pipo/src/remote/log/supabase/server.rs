//! A Supabase project's address and key, read as people paste them.

use anyhow::{Context, Result, ensure};
use reqwest::Url;

use crate::sys::net;
use crate::sys::secret::Secret;

const SERVICES: [&str; 2] = ["/rest/v1", "/realtime/v1"];

/// Where a village's log is kept, and the key that the server asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server {
    url: Url,
    key: Secret,
}

impl Server {
    /// No error quotes `url`, which may be a key pasted in the wrong place.
    pub fn new(url: &str, key: Secret) -> Result<Self> {
        let pasted = url.trim_matches(|c: char| c.is_whitespace() || "\"'`<>;,".contains(c));
        ensure!(
            !pasted.starts_with("sb_") && !pasted.starts_with("eyJ"),
            "SUPABASE_URL contém uma chave, e não um endereço; veja se não trocou de lugar com \
             SUPABASE_KEY"
        );
        let url = project_url(pasted).context(
            "SUPABASE_URL não é um endereço válido; copie do web/config.js do jogo, no formato \
             https://projeto.supabase.co",
        )?;
        ensure!(
            !key.expose().is_empty(),
            "SUPABASE_KEY está vazia; copie a chave do web/config.js do jogo"
        );
        ensure!(
            key.expose().bytes().all(|byte| byte.is_ascii_graphic()),
            "SUPABASE_KEY tem espaço, acento ou quebra de linha no meio; copie de novo do \
             web/config.js do jogo"
        );
        Ok(Self { url, key })
    }

    /// The project's root. Its path ends in `/`.
    pub fn url(&self) -> &Url {
        &self.url
    }

    pub fn key(&self) -> &Secret {
        &self.key
    }

    /// Whether the server is on this machine.
    pub(crate) fn is_loopback(&self) -> bool {
        is_loopback(&self.url)
    }

    /// The address of `path`, which is relative to the project's root.
    pub(crate) fn endpoint(&self, path: &str) -> Url {
        let mut url = self.url.clone();
        url.set_path(&format!("{}{path}", self.url.path()));
        url
    }
}

fn project_url(pasted: &str) -> Option<Url> {
    let mut url = if pasted.contains("://") {
        Url::parse(pasted).ok()?
    } else {
        let plain = Url::parse(&format!("http://{pasted}")).ok().filter(is_loopback);
        plain.or_else(|| Url::parse(&format!("https://{pasted}")).ok())?
    };
    let has_login = !url.username().is_empty() || url.password().is_some();
    if has_login || !matches!(url.scheme(), "http" | "https") {
        return None;
    }
    if url.host_str()? == "supabase.com" {
        let project = url.path().strip_prefix("/dashboard/project/")?.split('/').next()?;
        return Url::parse(&format!("https://{project}.supabase.co")).ok();
    }
    let root = SERVICES.iter().find_map(|service| Some(url.path().split_once(service)?.0));
    url.set_path(&format!("{}/", root.unwrap_or(url.path()).trim_end_matches('/')));
    url.set_query(None);
    url.set_fragment(None);
    Some(url)
}

fn is_loopback(url: &Url) -> bool {
    url.host_str().is_some_and(net::is_loopback)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn server(url: &str, key: &str) -> Result<Server> {
        Server::new(url, Secret::from(key.to_owned()))
    }

    #[test]
    fn an_address_is_read_as_people_paste_it() {
        for pasted in [
            "https://abc.supabase.co",
            " 'https://abc.supabase.co/';\r\n",
            "abc.supabase.co",
            "HTTPS://ABC.supabase.co//",
            "https://abc.supabase.co/rest/v1/",
            "https://abc.supabase.co/rest/v1/rpc/ler_comandos?apikey=x#y",
            "https://supabase.com/dashboard/project/abc/settings/api",
        ] {
            assert_eq!(server(pasted, "k").unwrap().url().as_str(), "https://abc.supabase.co/");
        }
    }

    #[test]
    fn a_proxy_keeps_its_path() {
        let server = server("localhost:8000/vila", "k").unwrap();
        assert_eq!(server.endpoint("rest/v1").as_str(), "http://localhost:8000/vila/rest/v1");
    }

    #[test]
    fn only_this_machine_is_loopback() {
        let check = |url| server(url, "k").unwrap().is_loopback();
        assert!(check("http://127.0.0.1:1") && check("http://[::1]:1") && check("localhost"));
        assert!(!check("http://localhost.example") && !check("http://127.0.0.1.example"));
    }

    #[test]
    fn what_is_no_address_is_refused_without_being_quoted() {
        for pasted in ["", "a senha", "postgres://u:senha@db", "https://u:senha@a", "sb_senha"] {
            let error = format!("{:#}", server(pasted, "k").unwrap_err());
            assert!(error.contains("SUPABASE_URL") && !error.contains("senha"), "{error}");
        }
    }

    #[test]
    fn a_key_that_cannot_be_a_header_is_refused() {
        for key in ["", "sb_a\nb", "sb_a b", "sb_ã"] {
            assert!(server("localhost", key).unwrap_err().to_string().contains("SUPABASE_KEY"));
        }
    }
}
