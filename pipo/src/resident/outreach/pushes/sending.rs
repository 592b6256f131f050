//! Emptying the queue of pushes. One is repeated only if the service's answer was lost.

use anyhow::Result;
use pipo_engine::calendar::DAY_MS;
use pipo_prompts::say;
use serde_json::json;

use super::{PUSHED, vapid};
use crate::policy::push::{Leave, NotNow, Push, Pushed};
use crate::remote::delivery::Undelivered;
use crate::remote::push::{Pusher, Subscription, Unpushed};
use crate::resident::outreach::Courier;
use crate::resident::outreach::courier::{GRACE, digest};
use crate::resident::village::Village;
use crate::storage::store::dispatches::{Content, Dispatch};
use crate::sys::net::is_loopback;
use crate::text::plain::plain;

const SHELF_LIFE_MS: i64 = DAY_MS;

/// What became of a push at one of its reader's browsers.
pub(crate) type Outcome = (Push, Result<(), Unpushed>);

pub(crate) fn send(village: &Village) -> Result<Vec<Outcome>> {
    if ready(village)?.is_empty() {
        return Ok(Vec::new());
    }
    let Some(_lock) = Courier::of(village).lock()? else { return Ok(Vec::new()) };
    let subscriptions = village.log().subscriptions(&village.home.address.key)?.unwrap_or_default();
    let mut outcomes = Vec::new();
    for (dispatch, push) in ready(village)? {
        // One that has just gone to the same person may hold this one back.
        if dispatch.reached.is_empty() && check(village, &push)?.is_err() {
            continue;
        }
        let mut is_done = true;
        for browser in subscriptions.iter().filter(|it| it.player == push.to) {
            let digest = digest(browser.endpoint());
            if village.outreach.rests.holds(&digest, village.clock.now_ms()) {
                is_done = false;
            } else if !dispatch.reached.contains(&digest) {
                let outcome = deliver(village, dispatch.id, &push, browser, &digest)?;
                is_done &= !matches!(outcome, Err(Unpushed::Undelivered(failure)) if !matches!(failure, Undelivered::Gone(_)));
                outcomes.push((push.clone(), outcome));
            }
        }
        if is_done {
            village.store.dispatches().close(dispatch.id)?;
        }
    }
    Ok(outcomes)
}

/// Those that may go now. It drops those whose moment has passed, or whose reader has come back.
fn ready(village: &Village) -> Result<Vec<(Dispatch, Push)>> {
    let (queue, mut ready) = (village.store.dispatches(), Vec::new());
    for dispatch in queue.waiting()? {
        let Content::Push(push) = dispatch.content.clone() else { continue };
        let presence = village.state().history.people.get(&push.to);
        let is_back =
            push.leave != Leave::Asked && presence.is_some_and(|it| it.last_ms > dispatch.saved_ms);
        match check(village, &push)? {
            _ if is_back || village.clock.now_ms() - dispatch.saved_ms > SHELF_LIFE_MS => {
                queue.close(dispatch.id)?
            }
            Err(NotNow::TurnedOff) => queue.close(dispatch.id)?,
            Err(_) if dispatch.reached.is_empty() => {}
            _ => ready.push((dispatch, push)),
        }
    }
    Ok(ready)
}

fn check(village: &Village, push: &Push) -> Result<Result<(), NotNow>> {
    let pushed = village.store.get_json(PUSHED)?;
    village.with_scene(|scene, door| push.check(scene, door, &pushed))
}

fn deliver(
    village: &Village,
    id: i64,
    push: &Push,
    browser: &Subscription,
    digest: &str,
) -> Result<Result<(), Unpushed>> {
    let title = say!(village.sentences, "avisos.titulo");
    let mut payload = json!({"tag": push.tag, "titulo": title, "corpo": push.text});
    if let Some(site) = village.site() {
        payload["url"] =
            format!("{}web/?chave={}", site.address, village.home.address.key.expose()).into();
    }
    let outcome = village
        .net
        .wait_with_grace(GRACE, pusher(village)?.push(browser, payload.to_string().as_bytes()))?;
    let (store, name) = (&village.store, plain(village.state().referee.world()?.name_of(&push.to)));
    match outcome {
        Ok(()) => store.atomically(|| {
            let mut pushed: Pushed = store.get_json(PUSHED)?;
            pushed.note(push, village.clock.now_ms());
            store.set_json(PUSHED, &pushed)?;
            store.dispatches().note_reached(id, digest)
        })?,
        Err(Unpushed::Undelivered(Undelivered::Gone(_))) => {
            village.log().unsubscribe(&village.home.address.key, &push.to)?;
            tracing::info!("a inscrição de {name} nos avisos venceu, e foi apagada");
        }
        Err(Unpushed::Undelivered(failure)) => {
            Courier::of(village).note(
                digest,
                Err(failure),
                format_args!("o aviso para {name} espera: o serviço de avisos"),
            );
        }
        Err(unfit) => tracing::warn!("não avisei {name}: {unfit}"),
    }
    Ok(outcome)
}

fn pusher(village: &Village) -> Result<&Pusher> {
    let slot = &village.outreach.pushes.pusher;
    if let Some(pusher) = slot.get() {
        return Ok(pusher);
    }
    let server =
        village.home.address.server.as_ref().and_then(|it| reqwest::Url::parse(&it.url).ok());
    let pusher = Pusher::new(
        vapid(&village.settings)?,
        server.is_some_and(|url| url.host_str().is_some_and(is_loopback)),
    );
    Ok(slot.get_or_init(|| pusher))
}
