//! `pipo relatorio`: is the village alive?

mod display;

use pipo_engine::calendar::{self, Date, MINUTE_MS};
use pipo_engine::{PlayerId, Tally};
use serde::Serialize;

use super::{Chronicle, Coins, Day, Trail};
use crate::facts::history::SITTING_GAP_MS;

/// Someone has gone missing after this many dates without playing.
const MISSING_DAYS: i64 = 3;

/// Its JSON holds no name, id or text. Pipo is in no figure but his own.
#[derive(Debug, Serialize)]
pub(crate) struct Life {
    #[serde(rename = "pessoas")]
    people: Vec<Person>,
    #[serde(rename = "sumidos")]
    missing: Vec<String>,
    #[serde(rename = "retorno_dia_1")]
    day_1: Return,
    #[serde(rename = "retorno_dia_7")]
    day_7: Return,
    #[serde(rename = "sessoes")]
    sittings: Sittings,
    #[serde(rename = "maximo_ao_mesmo_tempo")]
    most_at_once: usize,
    #[serde(rename = "comandos")]
    commands: Tally,
    #[serde(rename = "sentimentos")]
    feelings: Tally,
    #[serde(rename = "moedas")]
    coins: Coins,
    pipo: Share,
    #[serde(rename = "dias")]
    days: Vec<Day>,
}

#[derive(Debug, Serialize)]
struct Person {
    #[serde(skip)]
    name: String,
    #[serde(rename = "pseudonimo")]
    pseudonym: String,
    #[serde(rename = "chegou")]
    joined: Date,
    #[serde(rename = "dias_ativos")]
    active_days: usize,
    #[serde(rename = "dias_sem_jogar")]
    days_away: i64,
    #[serde(rename = "comandos")]
    commands: i64,
}

/// Who played again on exactly the Nth date after joining.
#[derive(Debug, Serialize)]
struct Return {
    #[serde(rename = "voltaram")]
    returned: usize,
    /// Those who returned, and those for whom that date is over.
    #[serde(rename = "de")]
    out_of: usize,
}

#[derive(Debug, Serialize)]
struct Sittings {
    total: usize,
    #[serde(rename = "mediana_minutos")]
    median_minutes: f64,
    #[serde(rename = "maior_minutos")]
    longest_minutes: f64,
}

#[derive(Debug, Serialize)]
struct Share {
    #[serde(rename = "comandos")]
    commands: i64,
    /// Of everyone's commands, from 0 to 1.
    #[serde(rename = "fatia")]
    fraction: f64,
}

/// The times of a sitting's first and last command.
type Sitting = (i64, i64);

impl Chronicle {
    pub(crate) fn life(&self, now_ms: i64) -> Life {
        let today = calendar::date(now_ms);
        let trails = || self.family().map(|(_, trail)| trail);
        let people: Vec<_> =
            self.family().filter_map(|(id, trail)| self.person(id, trail, today)).collect();
        let missing = people.iter().filter(|person| person.is_missing());
        let sittings: Vec<_> = trails().flat_map(sittings).collect();
        let mut commands = Tally::default();
        trails().for_each(|trail| commands.add_all(&trail.commands, 1));
        Life {
            missing: missing.map(|person| person.pseudonym.clone()).collect(),
            people,
            day_1: Return::on_day(1, trails(), today),
            day_7: Return::on_day(7, trails(), today),
            sittings: Sittings::new(&sittings),
            most_at_once: most_at_once(&sittings),
            feelings: self.reactions().map(|felt| (felt.emotion.as_str(), 1)).collect(),
            coins: trails().fold(Coins::default(), |sum, trail| sum.plus(&trail.coins)),
            pipo: self.share(commands.total()),
            commands,
            days: self.days(now_ms),
        }
    }

    fn person(&self, id: &PlayerId, trail: &Trail, today: Date) -> Option<Person> {
        let dates = trail.commands_by_date();
        Some(Person {
            name: self.name(id),
            pseudonym: self.pseudonyms.of(id),
            joined: *dates.keys().next()?,
            active_days: dates.len(),
            days_away: dates
                .range(..=today)
                .next_back()
                .map_or(0, |(last, _)| (today - *last).num_days()),
            commands: trail.commands.total(),
        })
    }

    fn share(&self, family_commands: i64) -> Share {
        let pipo = self.record.players.iter().find(|(id, _)| self.is_pipo(id));
        let commands = pipo.map_or(0, |(_, trail)| trail.commands.total());
        let fraction = commands as f64 / (commands + family_commands).max(1) as f64;
        Share { commands, fraction: (fraction * 1000.0).round() / 1000.0 }
    }
}

impl Person {
    fn is_missing(&self) -> bool {
        self.days_away >= MISSING_DAYS
    }
}

impl Return {
    fn on_day<'a>(nth: usize, trails: impl Iterator<Item = &'a Trail>, today: Date) -> Self {
        let known = trails.filter_map(|trail| {
            let dates = trail.commands_by_date();
            let due = dates.keys().next()?.iter_days().nth(nth)?;
            Some(dates.contains_key(&due)).filter(|returned| *returned || due < today)
        });
        let known: Vec<_> = known.collect();
        Self { returned: known.iter().filter(|returned| **returned).count(), out_of: known.len() }
    }
}

impl Sittings {
    fn new(sittings: &[Sitting]) -> Self {
        let mut lengths_ms: Vec<_> = sittings.iter().map(|(first, last)| last - first).collect();
        lengths_ms.sort_unstable();
        let total = lengths_ms.len();
        let nth_ms = |index: usize| lengths_ms.get(index).copied().unwrap_or(0);
        let minutes = |ms: i64| (ms as f64 / MINUTE_MS as f64 * 10.0).round() / 10.0;
        let last = total.saturating_sub(1);
        Self {
            total,
            median_minutes: minutes(nth_ms(last / 2).midpoint(nth_ms(total / 2))),
            longest_minutes: minutes(nth_ms(last)),
        }
    }
}

fn sittings(trail: &Trail) -> impl Iterator<Item = Sitting> {
    let runs = trail.times_ms.chunk_by(|before, after| after - before <= SITTING_GAP_MS);
    runs.filter_map(|run| Some((*run.first()?, *run.last()?)))
}

fn most_at_once(sittings: &[Sitting]) -> usize {
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = sittings.iter().copied().unzip();
    starts.sort_unstable();
    ends.sort_unstable();
    let open = |(start, begun): (&i64, usize)| begun - ends.partition_point(|end| end < start);
    starts.iter().zip(1..).map(open).max().unwrap_or(0)
}
