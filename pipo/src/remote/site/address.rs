//! Where the game's site is, read from a link as people paste it.

use std::fmt;

use anyhow::{Context, Result, ensure};
use pipo_engine::InviteKey;
use reqwest::Url;
use serde::{Deserialize, Serialize};

use crate::sys::net;
use crate::text::pasted_key;

/// The folders of the game's pages, which stand beside its `src`.
const PAGES: [&str; 2] = ["web", "web-classico"];
/// What chat apps and editors put around a link.
const WRAPPERS: &str = "<>()[]\"'`“”‘’«»*";

/// The root of the game's site: https, or http on this machine. It has no query, so no key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SiteAddress(Url);

impl SiteAddress {
    /// The site of the link that carries `key`, else of a link to the game's page. Any other link
    /// in a pasted message names nothing.
    pub(crate) fn in_invite(text: &str, key: &InviteKey) -> Result<Option<Self>> {
        let carries_key = |link: &&Url| {
            let named = link.query_pairs().find(|(name, _)| name.eq_ignore_ascii_case("chave"));
            let typed = named.as_ref().map(|(_, value)| &**value).or(link.fragment());
            typed.is_some_and(|typed| typed.parse().as_ref() == Ok(key))
        };
        let links: Vec<_> = links(text).collect();
        let to_the_page = || links.iter().find(|link| page_depth(link).is_some());
        let link = links.iter().find(carries_key).or_else(to_the_page);
        let Some(site) = link.map(Self::of).transpose()? else { return Ok(None) };
        let shown = site.to_string();
        ensure!(
            pasted_key::hide(&shown, key) == shown,
            "o link do convite está com a chave fora do lugar; copie-o de novo do jogo"
        );
        Ok(Some(site))
    }

    /// `None` if the setting names a folder.
    pub(crate) fn in_setting(text: &str) -> Result<Option<Self>> {
        let is_address = text.contains("://") || text.contains("?chave=");
        is_address.then(|| Self::try_from(text.to_owned())).transpose()
    }

    /// The address of a file, which is named from the root.
    pub(super) fn file(&self, name: &str) -> Result<Url> {
        let url = self.0.join(name).ok().filter(|url| url.as_str().starts_with(self.0.as_str()));
        url.with_context(|| format!("o jogo pede {name:?}, que fica fora do site"))
    }

    fn of(link: &Url) -> Result<Self> {
        let is_local = link.host_str().is_some_and(net::is_loopback);
        ensure!(
            link.scheme() == "https" || (link.scheme() == "http" && is_local),
            "o endereço do site do jogo precisa começar com https:// (http:// só vale nesta máquina)"
        );
        ensure!(
            link.username().is_empty() && link.password().is_none(),
            "o endereço do site do jogo não pode levar usuário nem senha"
        );
        let steps = steps(link).take(page_depth(link).unwrap_or(usize::MAX));
        let folders = steps.filter(|step| !step.ends_with(".html"));
        let mut root = link.clone();
        root.set_path(&folders.flat_map(|folder| [folder, "/"]).collect::<String>());
        root.set_query(None);
        root.set_fragment(None);
        Ok(Self(root))
    }
}

impl TryFrom<String> for SiteAddress {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        Self::of(&links(&text).next().context("esse não é o endereço de um site")?)
    }
}

impl From<SiteAddress> for String {
    /// With its page, so that it reads back the same even if a folder of the root is named like one.
    fn from(site: SiteAddress) -> Self {
        format!("{site}{}/", PAGES[0])
    }
}

impl fmt::Display for SiteAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn links(text: &str) -> impl Iterator<Item = Url> {
    let words = text.split(|c: char| c.is_whitespace() || WRAPPERS.contains(c));
    words.filter_map(|word| {
        let word = word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '/');
        let Some((before, rest)) = word.split_once("://") else { return without_scheme(word) };
        let scheme = before.rsplit(|c: char| !c.is_ascii_alphabetic()).next()?;
        Url::parse(&format!("{scheme}://{rest}")).ok()
    })
}

/// A browser's address bar shows it so.
fn without_scheme(word: &str) -> Option<Url> {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    let plain = Url::parse(&format!("http://{word}")).ok().filter(|_| word.contains('/'))?;
    match plain.host_str()? {
        host if net::is_loopback(host) => Some(plain),
        host if host.contains('.') => Url::parse(&format!("https://{word}")).ok(),
        _ => None,
    }
}

fn steps(link: &Url) -> impl Iterator<Item = &str> {
    link.path().split('/').filter(|step| !step.is_empty())
}

/// How many folders stand above the game's page, if the link is to it.
fn page_depth(link: &Url) -> Option<usize> {
    let pages = steps(link).enumerate().filter(|(_, step)| PAGES.contains(step));
    pages.last().map(|(depth, _)| depth)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "VILA-M0GZY-8KQEA";
    const ROOT: &str = "https://tio.example/vila/";

    fn site_in(invite: &str) -> Result<Option<String>> {
        let site = SiteAddress::in_invite(&invite.replace("KEY", KEY), &KEY.parse()?)?;
        Ok(site.map(|site| site.to_string()))
    }

    #[test]
    fn the_root_is_found_however_the_link_was_pasted() {
        for invite in [
            "https://tio.example/vila/web/?chave=KEY",
            "Vem pra vila!\r\nEntra aqui:https://tio.example/vila/web/index.html?chave=KEY. 🌻",
            "*HTTPS://TIO.example/vila/web-classico/#KEY*",
            "[a vila](https://tio.example/vila/web?x=1&chave=VILA–M0GZY–8KQEA)",
            "olha https://fotos.example/web/ e _tio.example/vila/web/?chave=KEY_",
            "a chave é KEY e o jogo fica em <https://tio.example/vila/web/>",
            "https://tio.example/vila/index.html?chave=KEY",
        ] {
            assert_eq!(site_in(invite).unwrap().as_deref(), Some(ROOT), "{invite}");
        }
        let local = site_in("localhost:8000/web/?chave=KEY").unwrap();
        assert_eq!(local.as_deref(), Some("http://localhost:8000/"));
    }

    #[test]
    fn another_link_in_the_message_names_no_site() {
        for invite in ["KEY", "KEY e/ou https://video.example/ver?v=1", "em 10/03, KEY"] {
            assert_eq!(site_in(invite).unwrap(), None, "{invite}");
        }
    }

    #[test]
    fn an_unsafe_link_is_refused_without_being_quoted() {
        for invite in [
            "http://tio.example/web/?chave=KEY",
            "http://127.0.0.1.example/web/?chave=KEY",
            "ftp://tio.example/web/?chave=KEY",
            "https://eu:senha@tio.example/web/?chave=KEY",
            "https://tio.example/KEY/web/",
        ] {
            let error = site_in(invite).unwrap_err().to_string();
            assert!(!error.contains("example") && !error.contains(KEY), "{error}");
        }
    }

    #[test]
    fn a_setting_is_a_folder_or_an_address() {
        let read = |text| SiteAddress::in_setting(text).unwrap().map(|site| site.to_string());
        assert_eq!(read("jogos/vila.velha/web"), None);
        assert_eq!(read(" https://tio.example/vila").as_deref(), Some(ROOT));
    }

    #[test]
    fn a_saved_address_reads_back_the_same() {
        let site = SiteAddress::try_from("https://tio.example/web/vila/web/".to_owned()).unwrap();
        assert_eq!(SiteAddress::try_from(String::from(site.clone())).unwrap(), site);
    }

    #[test]
    fn no_file_is_outside_the_root() {
        let site = SiteAddress::try_from(ROOT.to_owned()).unwrap();
        assert!(site.file("src/engine/motor.js").is_ok());
        assert!(site.file("%2e%2e/outro/a.js").is_err() && site.file("//a.example/a.js").is_err());
    }
}
