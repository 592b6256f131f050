//! A family with pushes. Its keys are those of RFC 8291's example.

use serde_json::{Value, json};

pub(crate) const SENDER_KEY: &str =
    "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8";
const SENDER_SECRET: &str = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw";
const BROWSER_KEY: &str =
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
pub(crate) const BROWSER_SECRET: &str = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
pub(crate) const AUTH: &str = "BTBZMqHH6r4Tts7J_aSIgg";
pub(crate) const SETTINGS: &str =
    "avisos.chaves = 'vapid.json'\navisos.contato = 'ana@example.com'\n";

/// Writes the file that [`SETTINGS`] names.
pub(crate) fn write_keys(data_dir: &std::path::Path) {
    let keys = json!({"publicKey": SENDER_KEY, "privateKey": SENDER_SECRET});
    std::fs::write(data_dir.join("vapid.json"), keys.to_string()).unwrap();
}

/// A row of `ler_avisos`.
pub(crate) fn subscription(player: &str, endpoint: &str) -> Value {
    let keys = json!({"p256dh": BROWSER_KEY, "auth": AUTH});
    json!({"jogador": player, "inscricao": {"endpoint": endpoint, "expirationTime": null, "keys": keys}})
}
