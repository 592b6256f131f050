//! The dead man's switch: someone else's server tells the operator when he stops renewing it.

use anyhow::Result;
use pipo_engine::calendar::HOUR_MS;
use pipo_prompts::say;

use super::Courier;
use super::courier::digest;

use crate::storage::settings::Switch;

/// The public ntfy allows 250 messages a day, and real alerts must not lack them.
const RENEW_EVERY_MS: u64 = HOUR_MS as u64;

pub(super) fn renew(courier: &Courier<'_>) -> Result<()> {
    let Courier { home, store, settings, net, .. } = *courier;
    let (alerts, now_ms) = (&settings.alerts, courier.clock.now_ms());
    let (channels, is_ping) = match &alerts.switch {
        None => return Ok(()),
        Some(Switch::Ntfy) => (&alerts.ntfy[..], false),
        Some(Switch::Ping(channel)) => (std::slice::from_ref(channel), true),
    };
    for channel in channels {
        let id = digest(&format!("{} {}", home.address.charter.id, channel.identity()));
        let key = format!("alerts.renewed_ms.{id}");
        let is_fresh =
            store.get(&key)?.is_some_and(|renewed_ms| now_ms.abs_diff(renewed_ms) < RENEW_EVERY_MS);
        if is_fresh || courier.rests.holds(&id, now_ms) {
            continue;
        }
        let outcome = if is_ping {
            net.wait(channel.ping(net))?
        } else {
            let text = say!(courier.sentences, "alertas.parou", horas = alerts.silent_hours);
            net.wait(channel.post_later(net, &id, &text, alerts.silent_hours))?
        };
        if outcome.is_ok() {
            store.set(&key, now_ms)?;
        }
        courier.note(&id, outcome, "o destino de alertas.sinal_de_vida");
    }
    Ok(())
}
