//! Days of a village in memory: the simulated family, and the body on a bare state.

mod outcome;
mod waits;

use pipo_engine::calendar::{self, DAY_MS, HOUR_MS, MINUTE_MS};
use pipo_engine::{Action, Charter, Command, Fault, PlayerId, Rules, Stamp};

use self::outcome::Scorer;
pub use self::outcome::{Outcome, Part};
use crate::agreement::Agreements;
use crate::body::{self, Choice, Manners};
use crate::family::{Family, Temper};
use crate::history;
use crate::limits::Limits;
use crate::scene::Scene;
use crate::state::State;

/// The first day is 10 March 2025, so that the figures do not depend on when they are asked for.
pub const FIRST_MIDNIGHT_MS: i64 = 1_741_575_600_000;
/// As when a scheduled task runs `pipo rotina`.
pub const BETWEEN_PASSES_MS: i64 = 30 * MINUTE_MS;

/// One run. The same one always gives the same outcome.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    pub rules: &'a dyn Rules,
    pub seed: u64,
    pub days: u16,
    pub temper: Temper,
    /// `None` for a village without him.
    pub pipo: Option<Resident<'a>>,
}

/// All that the body goes by, besides the log.
#[derive(Clone, Copy)]
pub struct Resident<'a> {
    pub manners: &'a Manners,
    pub limits: &'a Limits,
    pub agreements: &'a Agreements,
}

impl Simulation<'_> {
    pub fn run(self) -> Result<Outcome, Fault> {
        let name = "Vila Simulada".to_owned();
        let charter =
            Charter { id: "simulada".into(), name, seed: format!("simulada-{}", self.seed) };
        let mut state = State::new(self.rules, &charter)?;
        let start_ms = FIRST_MIDNIGHT_MS + 7 * HOUR_MS;
        let end_ms = FIRST_MIDNIGHT_MS + i64::from(self.days) * DAY_MS - 1;
        let mut family = Family::new(self.seed, self.temper, start_ms);
        let mut scorer = Scorer::new(self.days);
        if self.pipo.is_some() {
            let join = Action::Join { name: history::NAME.into(), sprite: None, farm_name: None };
            let stamp = Stamp::new("pipo-sim:entrar".into(), &PlayerId::from("pipo-sim"), start_ms);
            scorer.apply(&mut state, &Command::new(&stamp, &join))?;
        }
        for now_ms in (start_ms..end_ms).step_by(BETWEEN_PASSES_MS as usize) {
            while let Some(command) = family.next_command(&*state.referee, now_ms)? {
                scorer.apply(&mut state, &command)?;
            }
            if let Some(pipo) = self.pipo {
                pipo.pass(&mut state, now_ms, &mut |state, command| scorer.apply(state, command))?;
            }
        }
        scorer.finish(&state, end_ms)
    }
}

impl Resident<'_> {
    /// Turns the day and does his chores, handing each command to `apply`.
    pub fn pass(
        self,
        state: &mut State,
        now_ms: i64,
        apply: &mut dyn FnMut(&mut State, &Command) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let last = state.referee.world()?.date.clone();
        for date in
            last.iter().flat_map(|last| calendar::missing_days(last, calendar::date(now_ms)))
        {
            apply(state, &Command::day_turn(date, now_ms))?;
        }
        for _ in 0..self.manners.chores_per_pass {
            let Some(chore) = self.choose(state, now_ms)?.chore else { break };
            apply(state, &command(state, &chore.action, now_ms))?;
        }
        Ok(())
    }

    /// The body's choice, with the limits and the referee as its door.
    pub fn choose(self, state: &State, now_ms: i64) -> Result<Choice, Fault> {
        let (world, tables) = (state.referee.project(now_ms)?, state.referee.tables());
        let scene = Scene::new(&world, tables, &state.history, self.agreements, now_ms)
            .map_err(|error| Fault(error.to_string()))?;
        let mut breakdown = None;
        let choice = body::choose(&scene, self.manners, self.limits, &mut |action| {
            self.limits.check(&scene, action).map_err(|veto| veto.to_string())?;
            match state.referee.rehearse(&command(state, action, now_ms)) {
                Ok(verdict) => verdict.outcome.map(drop).map_err(|refusal| refusal.to_string()),
                Err(fault) => Err(breakdown.insert(fault).to_string()),
            }
        });
        breakdown.map_or(Ok(choice), Err)
    }
}

fn command(state: &State, action: &Action, now_ms: i64) -> Command {
    let me = state.history.me.clone().unwrap_or_default();
    Command::new(&Stamp::new(format!("{me}:{}", state.cursor), &me, now_ms), action)
}
