//! How the day's chores are spread over its hours, and kept in proportion to the family's play.

use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS};

use super::ideas::Worth;
use super::manners::Manners;
use super::outlook::Outlook;
use crate::facts::history::Author;

/// The last waking hours, when most of a family plays.
const EVENING_MS: i64 = 5 * HOUR_MS;
/// The evening's reserve is let out in thirds, this far apart.
const RELEASE_MS: i64 = 90 * MINUTE_MS;
/// His own life stops short of the day's chores, so that slow days leave some for a busy one.
const LIFE_PERCENT: i64 = 70;
/// He starts nothing new without this much of his share to spare, for finishing it and for help.
const PROJECT_CHORES: i64 = 40;
/// His share is reckoned over this many dates, so that a busy Sunday pays for a slow Monday.
const WEEK_DAYS: i64 = 7;
/// He does nothing but help while more of the latest rows than this are his…
const FEED_PERCENT: usize = 40;
/// …once he has this many, since in a new village any chore is much of the feed.
const FEED_FREE_ROWS: usize = 24;

const ASLEEP: &str = "a esta hora ele só atende pedidos de ajuda";
const KEPT_FOR_CALLS: &str = "as tarefas que restam são das plantas que ainda vão pedir ajuda";
const THEIR_GAME: &str = "ele já fez muito perto do que a família jogou, e o jogo é dela";

/// Whether there is room for one more chore of each kind, or why not.
pub(super) struct Allowance {
    help: Room,
    upkeep: Room,
    errand: Room,
    project: Room,
}

type Room = Result<(), &'static str>;

impl Allowance {
    pub(super) fn new(outlook: &Outlook<'_>) -> Self {
        let (week, manners) = (Week::of(outlook), outlook.manners);
        let help = room_for_help(outlook, &week);
        let upkeep = help.and_then(|()| room_for_upkeep(outlook, &week));
        let errand = upkeep.and_then(|()| room_for_errands(outlook, &week));
        let has_room = week.has_share_for(PROJECT_CHORES, manners);
        Self { help, upkeep, errand, project: errand.and(ensure(has_room, THEIR_GAME)) }
    }

    pub(super) fn check(&self, worth: Worth) -> Result<(), String> {
        let room = match worth {
            Worth::Emergency | Worth::Call | Worth::Promise => self.help,
            Worth::Upkeep => self.upkeep,
            Worth::FollowUp | Worth::Errand => self.errand,
            Worth::Supply | Worth::Pastime => self.project,
        };
        room.map_err(String::from)
    }
}

/// The commands of the last dates, today included.
struct Week {
    days: i64,
    his: i64,
    his_today: i64,
    theirs: i64,
    /// What the family's growing plants have yet to ask for.
    calls_to_come: i64,
}

impl Week {
    fn of(outlook: &Outlook<'_>) -> Self {
        let his_today = outlook.history.day(outlook.now_ms).chores.into();
        let mut week =
            Self { days: 1, his: 0, his_today, theirs: 0, calls_to_come: calls_to_come(outlook) };
        for day in outlook.history.last_days(WEEK_DAYS, outlook.now_ms) {
            week.days = week.days.max(1 + (outlook.midnight_ms - day.midnight_ms) / DAY_MS);
            week.his += i64::from(day.chores);
            week.theirs += i64::from(day.family);
        }
        week
    }

    /// Today's chores, with some of what earlier days left unused.
    fn cap(&self, manners: &Manners) -> i64 {
        let cap = i64::from(manners.chores_per_day);
        let unused = (self.days - 1) * cap - (self.his - self.his_today);
        cap + unused.clamp(0, manners.carry_over.of(cap))
    }

    /// Whether one more chore would leave room in his share for the calls to come and `more`.
    fn has_share_for(&self, more: i64, manners: &Manners) -> bool {
        let his = self.his + self.calls_to_come + more;
        self.his < self.days * i64::from(manners.quiet_chores)
            || his < manners.command_share.of(his + self.theirs)
    }
}

fn room_for_help(outlook: &Outlook<'_>, week: &Week) -> Room {
    let cap = week.cap(outlook.manners);
    ensure(week.his_today < cap, "as tarefas de hoje acabaram")?;
    ensure(
        week.his_today < ceiling(outlook, cap),
        "o resto das tarefas de hoje fica para mais tarde",
    )
}

/// The forest counts when the day turns, so it also gets what is left over after bedtime.
fn room_for_upkeep(outlook: &Outlook<'_>, week: &Week) -> Room {
    let (manners, awake) = (outlook.manners, outlook.manners.waking_hours.span_ms());
    ensure(outlook.clock_ms() >= awake.start, ASLEEP)?;
    let has_room = week.his_today + week.calls_to_come < ceiling(outlook, week.cap(manners));
    ensure(has_room || outlook.clock_ms() >= awake.end, KEPT_FOR_CALLS)?;
    ensure(week.has_share_for(0, manners) && !crowds_the_feed(outlook), THEIR_GAME)
}

fn room_for_errands(outlook: &Outlook<'_>, week: &Week) -> Room {
    let (manners, awake) = (outlook.manners, outlook.manners.waking_hours.span_ms());
    ensure(awake.contains(&outlook.clock_ms()), ASLEEP)?;
    let cap = i64::from(manners.chores_per_day) * LIFE_PERCENT / 100;
    let (head_start, up_ms) = (i64::from(manners.quiet_chores), outlook.clock_ms() - awake.start);
    let paced = head_start + (cap - head_start) * up_ms / (awake.end - awake.start);
    ensure(week.his_today < paced, "ele espalha as tarefas pelo dia, e por ora já fez bastante")?;
    ensure(week.his_today + week.calls_to_come < ceiling(outlook, cap), KEPT_FOR_CALLS)
}

fn ensure(holds: bool, otherwise: &'static str) -> Room {
    holds.then_some(()).ok_or(otherwise)
}

/// How many of `cap` chores he may have done by now.
fn ceiling(outlook: &Outlook<'_>, cap: i64) -> i64 {
    let (manners, awake) = (outlook.manners, outlook.manners.waking_hours.span_ms());
    let clock_ms = outlook.clock_ms();
    if clock_ms < awake.start {
        return manners.night_quota.of(cap);
    }
    let thirds_held = 2 - (clock_ms - (awake.end - EVENING_MS)).div_euclid(RELEASE_MS);
    cap - manners.evening_reserve.of(cap) * thirds_held.clamp(0, 3) / 3
}

fn calls_to_come(outlook: &Outlook<'_>) -> i64 {
    let tended = outlook.relatives.iter();
    let tended = tended.filter(|her| outlook.agreements.may_tend(&her.player.id, outlook.now_ms));
    let growing = tended.flat_map(|her| her.farm.beds()).filter(|bed| bed.plant.problem.is_none());
    growing.map(|bed| bed.plant.requests.len() as i64).sum()
}

fn crowds_the_feed(outlook: &Outlook<'_>) -> bool {
    let rows = |author| outlook.history.traces.iter().filter(|trace| trace.0 == author).count();
    let (his, theirs) = (rows(Author::Pipo), rows(Author::Family));
    his >= FEED_FREE_ROWS && his * 100 >= (his + theirs) * FEED_PERCENT
}
