//! All that leaves for a phone and not for the log: alerts, the dead man's switch, the digest and
//! pushes. A failure here never fails a pass, and a dry run sends none of it.

mod courier;
mod digest;
pub(crate) mod pushes;
mod stoppages;
mod switch;

use std::time::Duration;

use anyhow::Result;

pub(crate) use self::courier::Courier;
use self::courier::Rests;
use crate::policy::alert::Stoppage;
use crate::resident::named_village::NamedVillage;
use crate::resident::village::Village;
use crate::storage::home::Home;
use crate::storage::own_prompts;
use crate::storage::store::Store;

use crate::sys::error_message::explain;
use crate::sys::net::Stopped;

/// What an open village remembers of it between passes.
#[derive(Default)]
pub(crate) struct Outreach {
    rests: Rests,
    pushes: pushes::Memory,
}

/// Sends the alerts that wait.
pub(crate) fn send_alerts(village: &Village) {
    quietly(village, || Courier::of(village).send_alerts());
}

/// Tells the operator what a pass has shown, whether or not it went well.
pub(crate) fn after_a_pass(village: &Village, outcome: Result<(), &anyhow::Error>) {
    quietly(village, || stoppages::after_a_pass(village, outcome));
    if outcome.is_ok() {
        quietly(village, || digest::save_if_due(village));
    }
    send_alerts(village);
    if outcome.is_ok() {
        quietly(village, || switch::renew(&Courier::of(village)));
    }
}

/// Tells the operator when the brain stops for long, or works again.
pub(crate) fn after_thinking(village: &Village, is_out_of_budget: bool) {
    quietly(village, || {
        let courier = Courier::of(village);
        stoppages::note(&courier, Stoppage::SpentBudget, is_out_of_budget)?;
        stoppages::note(&courier, Stoppage::DeadKey, super::brain::stoppage(village)?.is_some())
    });
    send_alerts(village);
}

/// Like [`after_a_pass`], for a village that would not even open.
pub(crate) fn after_a_failed_opening(village: &NamedVillage, error: &anyhow::Error) {
    let NamedVillage { key, settings, net, clock } = village;
    let tell = || {
        let Some(home) = &Home::with_key(&settings.data_dir, key)? else { return Ok(()) };
        let (store, (sentences, _)) =
            (&Store::open(&home.dir)?, own_prompts::sentences(&settings.data_dir));
        let courier = Courier {
            home,
            store,
            settings,
            sentences: &sentences,
            net,
            clock,
            rests: &Rests::default(),
        };
        stoppages::after_a_failure(&courier, error)?;
        courier.send_alerts()
    };
    if !settings.alerts.channels().is_empty() {
        report(tell());
    }
}

/// Queues the pushes that are due, and sends those that may go.
pub(crate) fn push(village: &Village) {
    quietly(village, || pushes::round(village));
}

/// When an alert or a push that failed is next worth trying.
pub(crate) fn retry_in(village: &Village) -> Option<Duration> {
    village.outreach.rests.shortest(village.clock.now_ms())
}

fn quietly(village: &Village, work: impl FnOnce() -> Result<()>) {
    if !village.is_dry() {
        report(work());
    }
}

fn report(outcome: Result<()>) {
    if let Some(error) = outcome.err().filter(|error| !error.is::<Stopped>()) {
        tracing::warn!("alertas ou avisos ficaram para depois: {}", explain(&error));
    }
}
