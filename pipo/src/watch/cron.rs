//! One scheduler for every village's agenda. Its jobs only ring a bell.

use anyhow::{Context, Result};
use pipo_engine::calendar;
use tokio_cron_scheduler::{Job, JobScheduler, JobSchedulerError};

use super::nudges::Bell;
use super::schedule::Agenda;

/// The scheduler wakes twice a second, so none is started if there is no agenda.
pub(super) async fn start(agendas: Vec<(Agenda, Bell)>) -> Result<Option<JobScheduler>> {
    if agendas.is_empty() {
        return Ok(None);
    }
    let started = schedule(agendas).await.map(Some);
    started.context("não consegui ligar a agenda; use --intervalo no lugar dela")
}

async fn schedule(agendas: Vec<(Agenda, Bell)>) -> Result<JobScheduler, JobSchedulerError> {
    let scheduler = JobScheduler::new().await?;
    for (agenda, bell) in agendas {
        for line in agenda.lines() {
            let bell = bell.clone();
            let tick = move |_, _| bell.ring(|nudges| nudges.tick = true);
            scheduler.add(Job::new_tz(line, calendar::ZONE, tick)?).await?;
        }
    }
    scheduler.start().await?;
    Ok(scheduler)
}
