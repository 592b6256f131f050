//! A simulated family that plays and writes through any referee. A seed reproduces it.
//!
//! When each person sits down and what they write depend on the seed alone, so one seed can be
//! played with and without Pipo.

mod cast;
mod farming;
mod pastimes;
mod sitting;
mod talk;

use pipo_engine::calendar::{self, DAY_MS};
use pipo_engine::{Command, Fault, Referee};

use self::sitting::Sitting;

/// How the family treats what is not its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// They tend each other's plants, donate, trade and plant trees.
    Helping,
    /// Each looks after one farm, and takes from the commons.
    Selfish,
}

pub struct Family {
    seed: u64,
    temper: Temper,
    spares_the_commons: bool,
    start_ms: i64,
    /// How many days have had their sittings drawn.
    days_drawn: i64,
    sittings: Vec<Sitting>,
    commands_sent: u64,
}

impl Family {
    /// Nobody plays before `start_ms`. Each person joins the village at their first sitting.
    pub fn new(seed: u64, temper: Temper, start_ms: i64) -> Self {
        let sittings = Vec::new();
        Self {
            seed,
            temper,
            spares_the_commons: false,
            start_ms,
            days_drawn: 0,
            sittings,
            commands_sent: 0,
        }
    }

    /// The same family, which leaves the river and the soil alone once they run low.
    pub(crate) fn sparing_the_commons(self) -> Self {
        Self { spares_the_commons: true, ..self }
    }

    /// The next command due at or before `until_ms`, or `None` when there is no more by then.
    ///
    /// `referee` accepts it, and must have applied it before the next call. Like a browser, the
    /// family turns the day when nobody has.
    pub fn next_command(
        &mut self,
        referee: &dyn Referee,
        until_ms: i64,
    ) -> Result<Option<Command>, Fault> {
        // Every round moves a sitting on, or draws a day, towards `until_ms`.
        loop {
            self.sittings.retain(|sitting| !sitting.is_over());
            let Some(sitting) = self.sittings.iter_mut().min_by_key(|it| it.next_tap_ms) else {
                let midnight_ms = calendar::midnight_ms(self.start_ms) + self.days_drawn * DAY_MS;
                if midnight_ms > until_ms {
                    return Ok(None);
                }
                self.draw_day(midnight_ms);
                continue;
            };
            let at_ms = sitting.next_tap_ms;
            if at_ms > until_ms {
                return Ok(None);
            }
            let world = referee.project(at_ms)?;
            let last_date = world.date.as_deref();
            let missing = last_date.map(|last| calendar::missing_days(last, calendar::date(at_ms)));
            if let Some(date) = missing.and_then(|dates| dates.first().copied()) {
                return Ok(Some(Command::day_turn(date, at_ms)));
            }
            if let Some(command) = sitting.tap(referee, &world, self.commands_sent)? {
                self.commands_sent += 1;
                return Ok(Some(command));
            }
        }
    }

    fn draw_day(&mut self, midnight_ms: i64) {
        let day = self.days_drawn;
        self.days_drawn += 1;
        let mut dice = fastrand::Rng::with_seed(self.seed.rotate_left(20) ^ day as u64);
        for person in cast::PEOPLE {
            for span_ms in person.visits(day, midnight_ms, &mut dice) {
                let mut sitting = Sitting::new(person, self.temper, span_ms, dice.u64(..));
                sitting.spares_the_commons = self.spares_the_commons;
                self.sittings.extend(Some(sitting).filter(|it| it.next_tap_ms >= self.start_ms));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use pipo_engine::calendar::HOUR_MS;
    use pipo_engine::{Action, Builtin, Charter, Rules};

    use super::*;

    const MIDNIGHT_MS: i64 = 1_741_575_600_000;

    /// Four days, asked for `step_ms` at a time.
    fn play(seed: u64, temper: Temper, step_ms: i64) -> Vec<Command> {
        let charter = Charter { id: "1".into(), name: "Vila".into(), seed: "vila".into() };
        let mut referee = Builtin::new().found(&charter).unwrap();
        let (mut family, mut log) = (Family::new(seed, temper, MIDNIGHT_MS), Vec::new());
        for step in 1..=4 * DAY_MS / step_ms {
            let until_ms = MIDNIGHT_MS + step * step_ms;
            while let Some(command) = family.next_command(&*referee, until_ms).unwrap() {
                assert!(referee.apply(&command).unwrap().outcome.is_ok(), "{}", command.json());
                assert!(command.at_ms.unwrap() <= until_ms);
                log.push(command);
            }
        }
        log
    }

    fn count(log: &[Command], is_such: fn(&Action) -> bool) -> usize {
        log.iter().filter(|command| command.action.as_ref().is_ok_and(is_such)).count()
    }

    #[test]
    fn a_seed_gives_the_same_log_however_time_is_sliced() {
        let log = play(1, Temper::Helping, DAY_MS);
        assert_eq!(log, play(1, Temper::Helping, HOUR_MS));
        assert_ne!(log, play(2, Temper::Helping, DAY_MS));
        assert!(log.is_sorted_by_key(|command| command.at_ms));
    }

    #[test]
    fn everyone_joins_farms_and_talks_and_the_days_turn() {
        let log = play(3, Temper::Helping, DAY_MS);
        assert_eq!(count(&log, |it| matches!(it, Action::Join { .. })), cast::PEOPLE.len());
        assert_eq!(count(&log, |it| matches!(it, Action::TurnDay)), 3);
        assert!(count(&log, |it| matches!(it, Action::DeliverOrder { .. })) > 20);
        assert!(count(&log, |it| matches!(it, Action::Say { .. } | Action::Feel { .. })) > 2);
    }

    #[test]
    fn only_the_helping_temper_helps() {
        let is_kind = |it: &Action| {
            matches!(it, Action::Help { .. } | Action::Donate { .. } | Action::PlantTree)
        };
        assert!(count(&play(1, Temper::Helping, DAY_MS), is_kind) > 20);
        assert_eq!(count(&play(1, Temper::Selfish, DAY_MS), is_kind), 0);
    }
}
