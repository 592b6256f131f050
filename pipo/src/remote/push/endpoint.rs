//! Where a push may go. Whoever has the invite key chooses the endpoint, and must not be able to
//! aim Pipo at the operator's own network.

use std::net::{IpAddr, Ipv4Addr};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::{Client, Url, redirect};

use crate::sys::net::is_loopback;

/// The IPv4 ranges that the internet does not route: each one's start, and its prefix's length.
const NOT_PUBLIC: [([u8; 4], u32); 13] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

/// A name is only judged here by its form. [`client`] judges the addresses that it stands for.
pub(super) fn allowed(endpoint: &str, allows_loopback: bool) -> Option<Url> {
    let url = Url::parse(endpoint)
        .ok()
        .filter(|url| url.username().is_empty() && url.password().is_none())?;
    let host = url.host_str()?;
    let is_allowed = match (url.scheme(), host.trim_matches(['[', ']']).parse()) {
        ("http" | "https", _) if is_loopback(host) => allows_loopback,
        ("https", Ok(address)) => is_public(address),
        ("https", Err(_)) => host.trim_end_matches('.').contains('.'),
        _ => false,
    };
    is_allowed.then_some(url)
}

/// It uses no proxy, which would look names up out of its sight.
pub(super) fn client(allows_loopback: bool) -> reqwest::Result<Client> {
    Client::builder()
        .no_proxy()
        .redirect(redirect::Policy::none())
        .dns_resolver(PublicOnly { allows_loopback })
        .build()
}

struct PublicOnly {
    allows_loopback: bool,
}

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        let is_local = self.allows_loopback && is_loopback(name.as_str());
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str().to_owned(), 0)).await?;
            Ok(Box::new(found.filter(move |found| is_local || is_public(found.ip()))) as Addrs)
        })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => NOT_PUBLIC.iter().all(|(start, bits)| {
            (address.to_bits() ^ Ipv4Addr::from(*start).to_bits()).leading_zeros() < *bits
        }),
        // Global unicast, less documentation and the tunnels that wrap an IPv4 address.
        IpAddr::V6(address) => {
            matches!(address.segments(), [0x2001, 0x200..=0xdb7 | 0xdb9.., ..] | [0x2003..=0x3ffe, ..])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(endpoints: &[&str], allows_loopback: bool, expected: bool) {
        for endpoint in endpoints {
            assert_eq!(allowed(endpoint, allows_loopback).is_some(), expected, "{endpoint}");
        }
    }

    #[test]
    fn only_https_on_a_public_host_is_allowed() {
        check(
            &["https://push.example.com/a", "https://8.8.8.8/", "https://[2600::1]/"],
            false,
            true,
        );
        check(
            &[
                "http://push.example.com/",
                "https://roteador/",
                "https://a:b@example.com/",
                "file:///a",
            ],
            true,
            false,
        );
    }

    #[test]
    fn a_private_address_is_refused_in_any_spelling() {
        check(
            &[
                "https://10.1.2.3/",
                "https://172.31.0.1/",
                "https://0xc0a80001/",
                "https://169.254.1.1/",
            ],
            true,
            false,
        );
        check(
            &[
                "https://[fd00::1]/",
                "https://[::ffff:10.0.0.1]/",
                "https://[2002:a00:1::]/",
                "https://0.0.0.0/",
            ],
            true,
            false,
        );
    }

    #[test]
    fn loopback_is_for_a_village_on_loopback() {
        let local =
            ["http://127.0.0.1:9/", "https://localhost/", "http://[::1]/", "http://2130706433/"];
        check(&local, true, true);
        check(&local, false, false);
    }
}
