//! The free pass: letters, the day turn and the body's chores. It never calls a model.

use anyhow::Result;
use pipo_engine::Action;

use crate::body::{self, Choice};
use crate::net::Stopped;
use crate::pass::{Happening, Pass};
use crate::plan::{Origin, Plan, Receipt};
use crate::village::Village;

/// How much of a pass is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Only collects letters, and sends nothing.
    Inbox,
    /// Also empties the outbox and turns the day.
    Upkeep,
    /// Also does the chores.
    Body,
}

pub fn run(village: &mut Village, scope: Scope, tell: &mut dyn FnMut(Happening<'_>)) -> Result<()> {
    let mut pass = Pass::begin(village, tell)?;
    pass.village.me()?;
    if scope == Scope::Inbox {
        return Ok(());
    }
    pass.village.check_clock()?;
    pass.resume()?;
    if scope == Scope::Body {
        chores(&mut pass)?;
    }
    // A chat command that came in meanwhile has its reply waiting.
    pass.flush()?;
    Ok(())
}

/// Each chore is chosen on the world that the last one left.
fn chores(pass: &mut Pass<'_>) -> Result<()> {
    let door = pass.village.door()?;
    if door.paused || !door.trusts_world {
        let why = if door.paused { "o Pipo está em pausa" } else { "as regras do jogo mudaram" };
        pass.note(&format!("sem tarefas: {why}"));
        return Ok(());
    }
    let mut passed_over = Vec::new();
    for _ in 0..pass.village.settings.manners.chores_per_pass {
        anyhow::ensure!(!pass.village.net.stop().is_cancelled(), Stopped);
        let choice = choose(pass.village)?;
        passed_over = choice.passed_over;
        let Some(chore) = choice.chore else { break };
        let receipts = pass.submit(&Plan::single(Origin::Body, chore.action, chore.reason))?;
        if receipts.iter().all(|receipt: &Receipt| receipt.plan.is_none()) {
            break;
        }
    }
    if pass.village.is_dry() {
        passed_over.iter().for_each(|left| pass.note(&left.to_string()));
    }
    Ok(())
}

fn choose(village: &Village) -> Result<Choice> {
    let mut failure = None;
    let mut allowed =
        |action: &Action| match village.rehearse(&Plan::single(Origin::Body, action.clone(), "")) {
            Ok(tried) => tried
                .into_iter()
                .try_for_each(|one| one.verdict.map(drop))
                .map_err(|veto| veto.to_string()),
            Err(error) => Err(failure.insert(error).to_string()),
        };
    let manners = &village.settings.manners;
    let choice = village
        .with_scene(|scene, door| body::choose(scene, manners, &door.limits, &mut allowed))?;
    failure.map_or(Ok(choice), Err)
}
