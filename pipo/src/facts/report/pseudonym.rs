//! Names for a report that will be shared: the same on every machine, and no way back.

use hmac::{Hmac, KeyInit, Mac};
use pipo_engine::{Charter, PlayerId};
use sha2::{Digest, Sha256};

const BYTES_SHOWN: usize = 5;

/// Keyed by the village's id and seed, which only someone who can read the whole log has.
#[derive(Clone)]
pub(super) struct Pseudonyms(Hmac<Sha256>);

impl Pseudonyms {
    pub(super) fn new(charter: &Charter) -> Self {
        let secret = Sha256::digest(format!("pseudonyms\n{}\n{}", charter.id, charter.seed));
        // HMAC pads a short key with zeros, and only a whole block makes this infallible.
        let mut key = hmac::digest::Key::<Hmac<Sha256>>::default();
        key[..secret.len()].copy_from_slice(&secret);
        Self(Hmac::new(&key))
    }

    pub(super) fn of(&self, player: &PlayerId) -> String {
        let tag = self.0.clone().chain_update(player.as_bytes()).finalize().into_bytes();
        let number = tag.iter().take(BYTES_SHOWN).fold(0, |sum, byte| sum << 8 | u64::from(*byte));
        format!("p-{number:010x}")
    }
}
