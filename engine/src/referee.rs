//! The seam between Pipo and whichever engine knows the rules: the built-in one, or the game's.

use std::borrow::Cow;
use std::sync::Arc;

use crate::{Action, Charter, Command, Event, PlayerId, Refusal, Stamp, Tables, World};

/// No message is longer than this, whatever a referee would accept.
const MESSAGE_CEILING_UNITS: usize = 2000;

/// One version of the game's rules.
pub trait Rules {
    /// Changes whenever the rules do. A saved world is good only for the digest it was made with,
    /// because new rules apply to the whole log.
    fn digest(&self) -> &str;

    /// A referee for a village in which nothing has happened yet.
    fn found(&self, charter: &Charter) -> Result<Box<dyn Referee>, Fault>;

    /// A referee that goes on from [`Referee::save`].
    fn restore(&self, saved: &str) -> Result<Box<dyn Referee>, Fault>;

    /// Whether they must be loaded again from where they came. It is cheap enough for every pass.
    fn is_stale(&self) -> bool {
        false
    }
}

/// A world, and the rules that change it.
pub trait Referee {
    /// Runs a command. Even a refused one moves the clock. Ids are not checked for repeats.
    fn apply(&mut self, command: &Command) -> Result<Verdict, Fault>;

    /// An independent copy.
    fn fork(&self) -> Result<Box<dyn Referee>, Fault>;

    /// The world as the last command left it.
    fn world(&self) -> Result<Cow<'_, World>, Fault>;

    /// The world as a command sent at `at_ms` would find it.
    fn project(&self, at_ms: i64) -> Result<World, Fault>;

    fn tables(&self) -> &Arc<Tables>;

    /// Opaque text for [`Rules::restore`].
    fn save(&self) -> Result<String, Fault>;

    /// What would become of `command`, with nothing changed.
    fn rehearse(&self, command: &Command) -> Result<Verdict, Fault> {
        self.fork()?.apply(command)
    }

    /// A copy in which the world is `world` instead, to find out what the rules would do there.
    fn supposing(&self, _world: &World) -> Result<Box<dyn Referee>, Fault> {
        Err(Fault("estas regras não aceitam um mundo suposto".to_owned()))
    }
}

/// What a referee made of a command.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Result<Vec<Event>, Refusal>,
    /// The world's count of events afterwards.
    pub seq: i64,
}

/// The referee itself broke down, which says nothing about the command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// The longest message that `referee` accepts from `player`, in UTF-16 units. The limit is in no
/// table, so it is found by asking.
pub fn message_limit(referee: &dyn Referee, player: &PlayerId) -> Result<usize, Fault> {
    let mut scratch = referee.fork()?;
    let (mut fits, mut too_long) = (0, MESSAGE_CEILING_UNITS + 1);
    while too_long - fits > 1 {
        let units = fits.midpoint(too_long);
        let stamp = Stamp::new(format!("{player}:limite:{units}"), player, 0);
        let probe = Command::new(&stamp, &Action::Say { text: "a".repeat(units), to: None });
        match scratch.apply(&probe)?.outcome {
            Ok(_) => fits = units,
            Err(_) => too_long = units,
        }
    }
    Ok(fits)
}
