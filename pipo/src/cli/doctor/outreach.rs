//! The checks of how he reaches the operator and the family.

use anyhow::{Result, ensure};

use super::Health;
use crate::remote::js_referee::WebConfig;
use crate::resident::named_village::NamedVillage;
use crate::resident::outreach::pushes;
use crate::storage::settings::{Settings, Switch};
use crate::storage::site_record::SiteRecord;

pub(crate) const NO_ALERT_CHANNEL: &str = "não há canal de alertas, e um pedido de socorro não chegaria a você; \
     rode `pipo entrar`, ou ponha alertas.ntfy no pipo.toml e rode `pipo alertas --testar`";

pub(crate) fn alerts(settings: &Settings) -> Health {
    let alerts = &settings.alerts;
    let services: Vec<_> = alerts.channels().iter().map(|channel| channel.service()).collect();
    match alerts.switch {
        _ if services.is_empty() => Health::Doubtful(NO_ALERT_CHANNEL.to_owned()),
        Some(Switch::Ntfy) if alerts.ntfy.is_empty() => Health::Doubtful(
            "alertas.sinal_de_vida pede um tópico; ponha um em alertas.ntfy".to_owned(),
        ),
        Some(_) => Health::Fine(format!("por {}, com sinal de vida", services.join(", "))),
        None => Health::Fine(format!(
            "por {}; com alertas.sinal_de_vida você saberia também se ele parar",
            services.join(", ")
        )),
    }
}

/// `None` where the operator has set up nothing.
pub(crate) fn pushes(village: &NamedVillage) -> Option<Health> {
    let settings = &village.settings;
    let check = || {
        let ours = pushes::vapid(settings)?.public_key();
        let Some(published) = published_push_key(village)? else {
            return Ok(Health::Doubtful("as chaves servem, mas não achei VAPID_PUBLICA no jogo para comparar; rode `pipo entrar` com o link do convite".to_owned()));
        };
        ensure!(
            published.trim_end_matches('=') == ours,
            "avisos.chaves não é o par da VAPID_PUBLICA do jogo, e nenhum aviso chegaria; peça o .pipo-vapid.json certo a quem fez o jogo"
        );
        Ok(Health::Fine("as chaves são as do jogo".to_owned()))
    };
    (settings.pushes.keys.is_some() || settings.pushes.contact.is_some()).then(|| check().into())
}

/// The checkout's `VAPID_PUBLICA`, else the site's.
pub(crate) fn published_push_key(village: &NamedVillage) -> Result<Option<String>> {
    let config = match &village.settings.game {
        Some(checkout) => WebConfig::of_checkout(checkout)?,
        None => SiteRecord::read(&village.home()?.dir).map(|site| site.config),
    };
    Ok(config.and_then(|config| config.push_key))
}
