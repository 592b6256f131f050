//! The game's own engine as the referee, from a checkout or its site, in embedded QuickJS.

mod answer;
mod config;
mod lenient;
mod referee;
mod sandbox;
mod scripts;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use pipo_engine::{Action, Charter, Command, Fault, Referee, Rules, Stamp, Tables, tables};

pub use self::config::server;
pub(crate) use self::config::{CONFIG_FILE, WebConfig};
use self::referee::GameReferee;
pub(crate) use self::sandbox::STACK_BYTES;
use self::sandbox::Sandbox;
use self::scripts::Scripts;
pub(crate) use self::scripts::{MAX_SCRIPT_BYTES, require_a_checkout};

/// The rules of one version of the game, as they were when it was loaded.
pub struct Game {
    sandbox: Rc<Sandbox>,
    tables: Arc<Tables>,
    digest: String,
}

impl Game {
    /// Loads the engine in `folder`, and plays a few commands on it to see that it works.
    pub fn load(folder: &Path) -> Result<Self> {
        require_a_checkout(folder, "--jogo")?;
        Self::of(Scripts::in_folder(folder))
    }

    /// Like [`Self::load`], for the scripts of a site. `script` gives the one of that name, if any.
    pub(crate) fn published(script: impl Fn(&str) -> Option<String> + 'static) -> Result<Self> {
        Self::of(Scripts::published(script))
    }

    /// The hash that a browser shows for the world of `referee`, which must be one of this game's.
    pub fn hash(&self, referee: &dyn Referee) -> Result<String, Fault> {
        Ok(self.sandbox.call("hash", (referee.save()?,))?)
    }

    fn of(scripts: Scripts) -> Result<Self> {
        let sandbox = Rc::new(Sandbox::new(scripts)?);
        let exports: String = sandbox.call("tables", (tables::BUILTIN_JSON,))?;
        let tables = Arc::new(lenient::read(&exports)?);
        let game = Self { digest: sandbox.scripts().digest(), sandbox, tables };
        game.try_out()?;
        Ok(game)
    }

    fn try_out(&self) -> Result<()> {
        let charter = Charter { id: String::new(), name: "Ensaio".into(), seed: "ensaio".into() };
        let mut referee = self.found(&charter)?.fork()?;
        let stamp = Stamp::new("ensaio".into(), &"ana".into(), 1);
        let join = Action::Join { name: "Ana".into(), sprite: None, farm_name: None };
        referee.apply(&Command::new(&stamp, &join))?;
        ensure!(
            referee.project(2)?.farm_of("ana").is_some(),
            self.sandbox.blame(scripts::ENTRY, "não deixou ninguém entrar em uma vila nova")
        );
        Ok(())
    }
}

impl Rules for Game {
    fn digest(&self) -> &str {
        &self.digest
    }

    fn found(&self, charter: &Charter) -> Result<Box<dyn Referee>, Fault> {
        let founding = (charter.seed.as_str(), charter.name.as_str());
        self.restore(&self.sandbox.call::<_, String>("found", founding)?)
    }

    fn restore(&self, saved: &str) -> Result<Box<dyn Referee>, Fault> {
        Ok(Box::new(GameReferee::restore(&self.sandbox, &self.tables, saved)?))
    }

    fn is_stale(&self) -> bool {
        self.sandbox.is_spoiled() || self.sandbox.scripts().have_changed()
    }
}
