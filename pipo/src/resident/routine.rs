//! The free pass: letters, the day turn, free talk and the body's chores. It never calls a model.

mod chores;

use anyhow::Result;

use self::chores::Chores;
use crate::resident::outreach;
use crate::resident::pass::{Happening, Pass};
use crate::resident::talk::{self, Company};
use crate::resident::village::Village;
use crate::storage::presence;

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
    run_in(Company::Nobody, village, scope, tell)
}

/// Like [`run`], where a model may be about to answer the letters.
pub(crate) fn run_in(
    company: Company,
    village: &mut Village,
    scope: Scope,
    tell: &mut dyn FnMut(Happening<'_>),
) -> Result<()> {
    let mut chores = Chores::new(village);
    pass(village, scope, company, tell, |pass| chores.work(pass))
}

/// A whole pass, then `think`. The farm of anyone whose letter waits is left until after that,
/// since the letter may ask for it to be left alone.
pub(crate) fn run_around(
    village: &mut Village,
    tell: &mut dyn FnMut(Happening<'_>),
    think: impl FnOnce(&mut Village) -> Result<()>,
) -> Result<()> {
    let mut chores = Chores::new(village);
    pass(village, Scope::Body, Company::Model, tell, |pass| {
        chores.spare_the_writers(pass.village)?;
        chores.work(pass)
    })?;
    let thought = think(village);
    if chores.spare_nobody() && !village.net.stop().is_cancelled() {
        pass(village, Scope::Body, Company::Model, tell, |pass| chores.work(pass))?;
    }
    thought
}

fn pass(
    village: &mut Village,
    scope: Scope,
    company: Company,
    tell: &mut dyn FnMut(Happening<'_>),
    chores: impl FnOnce(&mut Pass<'_>) -> Result<()>,
) -> Result<()> {
    let outcome = under_the_lock(village, scope, company, tell, chores);
    outreach::after_a_pass(village, outcome.as_ref().map(drop));
    if outcome.is_ok() && scope != Scope::Inbox {
        outreach::push(village);
        if !village.is_dry() {
            presence::note_work(&village.home.dir, village.clock.now_ms())?;
        }
    }
    outcome
}

fn under_the_lock(
    village: &mut Village,
    scope: Scope,
    company: Company,
    tell: &mut dyn FnMut(Happening<'_>),
    chores: impl FnOnce(&mut Pass<'_>) -> Result<()>,
) -> Result<()> {
    let mut pass = Pass::begin(village, tell)?;
    pass.village.me()?;
    if scope == Scope::Inbox {
        return pass.village.keep_house();
    }
    pass.village.check_clock()?;
    pass.resume()?;
    // Before the chores, since a letter may ask for a farm to be left alone.
    talk::answer_letters(&mut pass, company)?;
    if scope == Scope::Body {
        pass.village.remember_the_referee()?;
        chores(&mut pass)?;
        talk::advise(&mut pass)?;
    }
    // A chat command that came in meanwhile has its reply waiting.
    pass.flush()?;
    pass.keep_his_word()?;
    pass.village.keep_house()
}
