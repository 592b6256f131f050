//! One world inside the game's engine.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use pipo_engine::{Action, Command, Fault, Name, Referee, Refusal, Tables, Verdict, World};
use serde::Deserialize;

use super::events::{self, GameEvent};
use super::lenient;
use super::sandbox::{Failure, Sandbox};

/// The engine may throw on this many well-formed rows of a log before it counts as broken…
const THROWS_FORGIVEN: u32 = 2;
/// …and on one more for each run of this many.
const ROWS_TO_FORGIVE_A_THROW: u32 = 200;

pub(super) struct GameReferee {
    sandbox: Rc<Sandbox>,
    tables: Arc<Tables>,
    motor: f64,
    world: OnceCell<World>,
    /// In rows. A log cannot be mended, so its odd rows must not stop a replay; a fork, which
    /// tries Pipo's own commands, has none.
    patience: Option<u32>,
}

/// What `apply` of `host.js` gives.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    ok: bool,
    reason: String,
    /// The command's type, if the game has no rule for it. Empty for a row that was screened out.
    unknown: Option<Name>,
    seq: i64,
    events: Vec<GameEvent>,
}

impl GameReferee {
    pub(super) fn restore(
        sandbox: &Rc<Sandbox>,
        tables: &Arc<Tables>,
        saved: &str,
    ) -> Result<Self, Fault> {
        Ok(Self {
            motor: sandbox.call("restore", (saved,))?,
            sandbox: Rc::clone(sandbox),
            tables: Arc::clone(tables),
            world: OnceCell::new(),
            patience: Some(THROWS_FORGIVEN * ROWS_TO_FORGIVE_A_THROW),
        })
    }

    fn branch(&self, saved: &str) -> Result<Box<dyn Referee>, Fault> {
        let mut branch = Self::restore(&self.sandbox, &self.tables, saved)?;
        branch.patience = None;
        Ok(Box::new(branch))
    }

    /// A throw on an odd row leaves the world as it does in a browser: only the clock has moved.
    fn excuse(&mut self, command: &Command, thrown: Fault) -> Result<Verdict, Fault> {
        if command.action.is_ok() {
            let left = self.patience.and_then(|rows| rows.checked_sub(ROWS_TO_FORGIVE_A_THROW));
            self.patience = Some(left.ok_or_else(|| thrown.clone())?);
        }
        tracing::debug!("comando pulado: {thrown}");
        let seq = self.sandbox.call::<_, f64>("seq", (self.motor,))? as i64;
        Ok(Verdict { outcome: Err(Refusal::Malformed), seq })
    }

    fn refusal(&self, command: &Command, answer: Answer) -> Refusal {
        match (answer.unknown, &command.action) {
            (Some(kind), _) if kind.is_empty() => Refusal::Malformed,
            (Some(kind), _) => Refusal::UnknownCommand(kind),
            (None, Err(Refusal::Malformed)) => Refusal::Malformed,
            (None, action) => {
                let name = action.as_ref().ok().and_then(|it| unknown_name(it, &self.tables));
                name.cloned().map_or(Refusal::ByTheGame(answer.reason), Refusal::UnknownName)
            }
        }
    }
}

impl Referee for GameReferee {
    fn apply(&mut self, command: &Command) -> Result<Verdict, Fault> {
        self.world.take();
        self.patience = self.patience.map(|rows| rows.saturating_add(1));
        let answer: String = match self.sandbox.call("apply", (self.motor, command.json())) {
            Ok(answer) => answer,
            Err(Failure::Thrown(thrown)) => return self.excuse(command, thrown),
            Err(Failure::Spoiled(fault)) => return Err(fault),
        };
        let answer: Answer = lenient::read(&answer)?;
        let seq = answer.seq;
        let outcome = if answer.ok {
            Ok(events::read(command, answer.events))
        } else {
            Err(self.refusal(command, answer))
        };
        Ok(Verdict { outcome, seq })
    }

    fn fork(&self) -> Result<Box<dyn Referee>, Fault> {
        self.branch(&self.save()?)
    }

    fn supposing(&self, world: &World) -> Result<Box<dyn Referee>, Fault> {
        let json = |world: &World| serde_json::to_string(world).unwrap_or_default();
        let worlds = (self.motor, json(&*self.world()?), json(world));
        let saved: String = self.sandbox.call("suppose", worlds)?;
        self.branch(&saved)
    }

    fn world(&self) -> Result<Cow<'_, World>, Fault> {
        if let Some(world) = self.world.get() {
            return Ok(Cow::Borrowed(world));
        }
        let world = lenient::read(&self.sandbox.call::<_, String>("world", (self.motor,))?)?;
        Ok(Cow::Borrowed(self.world.get_or_init(|| world)))
    }

    fn project(&self, at_ms: i64) -> Result<World, Fault> {
        let json: String = self.sandbox.call("project", (self.motor, at_ms as f64))?;
        let mut world: World = lenient::read(&json)?;
        // The game does not project a clock that has never been set, though a command sets it.
        world.now_ms = world.now_ms.max(at_ms);
        Ok(world)
    }

    fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    fn save(&self) -> Result<String, Fault> {
        Ok(self.sandbox.call("save", (self.motor,))?)
    }
}

impl Drop for GameReferee {
    fn drop(&mut self) {
        // It fails only in a spoiled sandbox, which is about to be dropped whole.
        let _ = self.sandbox.call::<_, ()>("release", (self.motor,));
    }
}

/// The game's refusals are prose, so its tables are asked instead.
fn unknown_name<'a>(action: &'a Action, tables: &Tables) -> Option<&'a Name> {
    let (name, is_known) = match action {
        Action::Plant { crop, .. } => (crop, tables.crops.contains_key(crop)),
        Action::Produce { product } => (product, tables.products.contains_key(product)),
        Action::Donate { work, .. } => (work, tables.works.contains_key(work)),
        Action::Feel { emotion, .. } => (emotion, tables.emotions.contains_key(emotion)),
        Action::Give { goods, .. } => (goods.name(), tables.goods(goods.name()).is_some()),
        Action::Build { building, .. } | Action::Demolish { building, .. } => {
            (building, tables.buildings.contains_key(building))
        }
        Action::Sell { item, .. } | Action::List { item, .. } => {
            (item, tables.price(item).is_some())
        }
        _ => return None,
    };
    (!is_known).then_some(name)
}
