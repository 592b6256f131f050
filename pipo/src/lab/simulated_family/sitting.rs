//! One person's few minutes at the game.

use std::collections::VecDeque;
use std::ops::Range;

use pipo_engine::calendar::SECOND_MS;
use pipo_engine::view::View;
use pipo_engine::{Action, Command, Fault, PlayerId, Referee, Stamp, World};

use super::cast::Person;
use super::pastimes::{self, Pastime};
use super::talk::{self, Line};
use super::{Temper, farming};

const BETWEEN_TAPS_MS: Range<i64> = 3 * SECOND_MS..10 * SECOND_MS;
/// With nothing to do, they look again after this long.
const IDLE_MS: i64 = 40 * SECOND_MS;

pub(super) struct Sitting {
    pub next_tap_ms: i64,
    pub spares_the_commons: bool,
    end_ms: i64,
    person: &'static Person,
    temper: Temper,
    pastimes: Vec<Pastime>,
    lines: VecDeque<Line>,
    dice: fastrand::Rng,
}

impl Sitting {
    pub(super) fn new(
        person: &'static Person,
        temper: Temper,
        span: Range<i64>,
        seed: u64,
    ) -> Self {
        let mut dice = fastrand::Rng::with_seed(seed);
        let lines = talk::draw(&mut dice);
        let pastimes = pastimes::draw(person, temper, &mut dice);
        Self {
            next_tap_ms: span.start,
            spares_the_commons: false,
            end_ms: span.end,
            person,
            temper,
            pastimes,
            lines,
            dice,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.next_tap_ms >= self.end_ms
    }

    /// What they do at [`Self::next_tap_ms`], to which `world` is projected.
    pub(super) fn tap(
        &mut self,
        referee: &dyn Referee,
        world: &World,
        serial: u64,
    ) -> Result<Option<Command>, Fault> {
        let id = PlayerId::from(self.person.id);
        let stamp = Stamp::new(format!("{id}:{serial}"), &id, self.next_tap_ms);
        let command = self.choose(referee, world, &stamp)?;
        self.next_tap_ms +=
            if command.is_some() { self.dice.i64(BETWEEN_TAPS_MS) } else { IDLE_MS };
        Ok(command)
    }

    fn choose(
        &mut self,
        referee: &dyn Referee,
        world: &World,
        stamp: &Stamp,
    ) -> Result<Option<Command>, Fault> {
        // A browser never sends what the rules refuse.
        let attempt = |action: &Action| {
            let command = Command::new(stamp, action);
            Ok(referee.rehearse(&command)?.outcome.is_ok().then_some(command))
        };
        let tables = referee.tables();
        let Some(view) = View::new(world, tables, self.person.id) else {
            let name = self.person.name.to_owned();
            return attempt(&Action::Join { name, sprite: None, farm_name: None });
        };
        let spares_the_commons = self.spares_the_commons;
        let home =
            farming::Home { world, tables, me: view.me, farm: view.farm, spares_the_commons };
        if let Some(action) = self.lines.pop_front().and_then(|line| line.action(world)) {
            return attempt(&action);
        }
        for action in home.wishes(self.temper, self.end_ms, &mut self.dice) {
            if let Some(command) = attempt(&action)? {
                return Ok(Some(command));
            }
        }
        for (index, pastime) in self.pastimes.iter().enumerate() {
            if let Some(action) = pastime.action(home, view)
                && let Some(command) = attempt(&action)?
            {
                self.pastimes.remove(index);
                return Ok(Some(command));
            }
        }
        Ok(None)
    }
}
