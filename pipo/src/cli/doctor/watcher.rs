//! Whether he is running, and when he last worked. It asks nothing of the server.

use anyhow::Result;
use pipo_engine::calendar::{self, HOUR_MS, MINUTE_MS};

use super::Health;
use crate::cli::service::{Recipe, Scheduler};
use crate::resident::named_village::NamedVillage;
use crate::storage::presence::{Presence, Watcher};

pub(crate) fn watcher(target: &NamedVillage) -> Result<Health> {
    let Some(home) = target.known()? else {
        return Ok(Health::Skipped("ele ainda não esteve nesta vila"));
    };
    let (presence, now_ms) = (Presence::in_folder(&home.dir), target.clock.now_ms());
    let worked = presence.worked_ms.map_or_else(
        || "ainda não trabalhou nesta máquina".to_owned(),
        |at_ms| format!("trabalhou pela última vez {}", ago(at_ms, now_ms)),
    );
    let service = Recipe::installed(&target.settings.data_dir);
    let is_crons = service.as_ref().is_some_and(|it| it.scheduler == Scheduler::Cron);
    let remedy = match service {
        _ if home.is_local() => "para brincar com ele: pipo painel",
        Some(_) => "o serviço parou; para religá-lo: pipo servico --instalar",
        None if target.settings.provider.is_some() => {
            "para ligá-lo: pipo servico --instalar --painel --cerebro (ou, só por agora, pipo rotina --vigiar --cerebro)"
        }
        None => {
            "para ligá-lo: pipo servico --instalar --painel (ou, só por agora, pipo rotina --vigiar)"
        }
    };
    Ok(match (presence.watcher, presence.has_worked_lately(now_ms)) {
        (Some(Watcher::Working), true) => Health::Fine(format!("está ligado, e {worked}")),
        (Some(Watcher::Working), false) => Health::Doubtful(format!(
            "está ligado, mas {worked}; veja o que o impede nas outras linhas do `pipo doutor`"
        )),
        (Some(Watcher::Listening), _) => Health::Doubtful(format!(
            "só está recolhendo as cartas, e {worked}; para ele trabalhar: pipo rotina --vigiar --painel"
        )),
        (None, true) if is_crons => Health::Fine(format!("é chamado pelo cron, e {worked}")),
        (None, _) => Health::Doubtful(format!("não está ligado, e {worked}; {remedy}")),
    })
}

fn ago(at_ms: i64, now_ms: i64) -> String {
    match now_ms - at_ms {
        elapsed_ms if elapsed_ms.abs() < 2 * MINUTE_MS => "agora há pouco".to_owned(),
        elapsed_ms @ 0..HOUR_MS => format!("há {} minutos", elapsed_ms / MINUTE_MS),
        _ => calendar::local(at_ms).format("em %d/%m/%Y, às %H:%M").to_string(),
    }
}
