//! RFC 8291: a push as one `aes128gcm` record that only its browser can read.

use ring::aead::{AES_128_GCM, Aad, LessSafeKey, Nonce, UnboundKey};
use ring::agreement::{self, ECDH_P256, EphemeralPrivateKey, UnparsedPublicKey};
use ring::error::Unspecified;
use ring::hkdf::{HKDF_SHA256, Salt};
use ring::rand::{self, SystemRandom};

const RECORD_BYTES: u32 = 4096;
/// Ends the text of the last record.
const DELIMITER: u8 = 2;

/// What the two ends know once they have agreed on a secret.
struct Agreed<'a> {
    secret: &'a [u8],
    auth: &'a [u8],
    browser_key: &'a [u8],
    sender_key: &'a [u8],
}

pub(super) fn seal(browser_key: &[u8], auth: &[u8], text: &[u8]) -> Result<Vec<u8>, Unspecified> {
    let random = SystemRandom::new();
    let ephemeral = EphemeralPrivateKey::generate(&ECDH_P256, &random)?;
    let (sender_key, salt) = (ephemeral.compute_public_key()?, rand::generate(&random)?.expose());
    agreement::agree_ephemeral(
        ephemeral,
        &UnparsedPublicKey::new(&ECDH_P256, browser_key),
        |secret| {
            Agreed { secret, auth, browser_key, sender_key: sender_key.as_ref() }.record(salt, text)
        },
    )?
}

impl Agreed<'_> {
    fn record(&self, salt: [u8; 16], text: &[u8]) -> Result<Vec<u8>, Unspecified> {
        let parties = [b"WebPush: info\0", self.browser_key, self.sender_key];
        let material: [u8; 32] = derive(self.auth, self.secret, &parties)?;
        let key: [u8; 16] = derive(&salt, &material, &[b"Content-Encoding: aes128gcm\0"])?;
        let nonce = derive(&salt, &material, &[b"Content-Encoding: nonce\0"])?;

        let mut sealed = [text, &[DELIMITER]].concat();
        let cipher = LessSafeKey::new(UnboundKey::new(&AES_128_GCM, &key)?);
        cipher.seal_in_place_append_tag(
            Nonce::assume_unique_for_key(nonce),
            Aad::empty(),
            &mut sealed,
        )?;
        let key_bytes = [self.sender_key.len() as u8];
        Ok([&salt[..], &RECORD_BYTES.to_be_bytes(), &key_bytes, self.sender_key, &sealed].concat())
    }
}

/// HKDF's shorter outputs are the start of its longer ones.
fn derive<const N: usize>(
    salt: &[u8],
    secret: &[u8],
    info: &[&[u8]],
) -> Result<[u8; N], Unspecified> {
    let mut block = [0; 32];
    Salt::new(HKDF_SHA256, salt).extract(secret).expand(info, HKDF_SHA256)?.fill(&mut block)?;
    block.first_chunk().copied().ok_or(Unspecified)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_of_the_rfc_comes_out_byte_for_byte() {
        let bytes = |text| super::super::decoded(text).unwrap();
        let agreed = Agreed {
            secret: &bytes("kyrL1jIIOHEzg3sM2ZWRHDRB62YACZhhSlknJ672kSs"),
            auth: &bytes("BTBZMqHH6r4Tts7J_aSIgg"),
            browser_key: &bytes(
                "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
            ),
            sender_key: &bytes(
                "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8",
            ),
        };
        let salt = bytes("DGv6ra1nlYgDCS1FRnbzlw").try_into().unwrap();
        let expected = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLoc\
                        InmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLV\
                        WGNWQexSgSxsj_Qulcy4a-fN";
        assert_eq!(
            agreed.record(salt, b"When I grow up, I want to be a watermelon"),
            Ok(bytes(expected))
        );
    }
}
