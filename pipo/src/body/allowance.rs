//! How the day's chores are spread over its hours, and kept in proportion to the family's play.

use pipo_engine::calendar::{DAY_MS, HOUR_MS};

use super::ideas::Worth;
use super::outlook::Outlook;
use crate::history::Author;

/// The last waking hours, when most of a family plays.
const EVENING_MS: i64 = 5 * HOUR_MS;
/// His share is reckoned over this many dates, so that a busy Sunday pays for a slow Monday.
const WEEK_DAYS: i64 = 7;
/// He does nothing but help while more of the latest rows than this are his…
const FEED_PERCENT: usize = 40;
/// …once he has this many, since in a new village any chore is much of the feed.
const FEED_FREE_ROWS: usize = 24;

/// Whether there is room for one more chore, or why not.
pub(super) struct Allowance {
    help: Result<(), String>,
    other: Result<(), String>,
}

impl Allowance {
    pub(super) fn new(outlook: &Outlook<'_>) -> Self {
        let done = i64::from(outlook.history.day(outlook.now_ms).chores);
        let help = room_for_help(outlook, done);
        let other = help.clone().and_then(|()| room_for_more(outlook, done).map_err(String::from));
        Self { help, other }
    }

    pub(super) fn check(&self, worth: Worth) -> Result<(), String> {
        if worth.is_help() { self.help.clone() } else { self.other.clone() }
    }
}

fn room_for_help(outlook: &Outlook<'_>, done: i64) -> Result<(), String> {
    let cap = outlook.manners.chores_per_day;
    if done >= i64::from(cap) {
        return Err(format!("já fez as {cap} tarefas do dia"));
    }
    if done >= help_ceiling(outlook) {
        return Err("o resto das tarefas de hoje fica guardado para mais tarde".to_owned());
    }
    Ok(())
}

/// How many chores he may have done by now. The reserve is let out as the evening goes by.
fn help_ceiling(outlook: &Outlook<'_>) -> i64 {
    let manners = outlook.manners;
    let (cap, awake) = (i64::from(manners.chores_per_day), manners.waking_hours.span_ms());
    let clock_ms = outlook.now_ms - outlook.midnight_ms;
    if clock_ms < awake.start {
        return manners.night_quota.of(cap);
    }
    let evening_left_ms = (awake.end - clock_ms).clamp(0, EVENING_MS);
    cap - manners.evening_reserve.of(cap) * evening_left_ms / EVENING_MS
}

fn room_for_more(outlook: &Outlook<'_>, done: i64) -> Result<(), &'static str> {
    let manners = outlook.manners;
    let awake = manners.waking_hours.span_ms();
    let clock_ms = outlook.now_ms - outlook.midnight_ms;
    if !awake.contains(&clock_ms) {
        return Err("a esta hora ele só atende pedidos de ajuda");
    }
    let (cap, head_start) = (i64::from(manners.chores_per_day), i64::from(manners.quiet_chores));
    let paced =
        head_start + (cap - head_start) * (clock_ms - awake.start) / (awake.end - awake.start);
    if done >= paced {
        return Err("ele espalha as tarefas pelo dia, e por ora já fez bastante");
    }
    let calls = calls_to_come(outlook);
    if done + calls >= help_ceiling(outlook) {
        return Err("as tarefas que restam ficam para as plantas que ainda vão pedir ajuda");
    }
    if is_past_his_share(outlook, calls) || crowds_the_feed(outlook) {
        return Err("ele já fez muito perto do que a família jogou, e o jogo é dela");
    }
    Ok(())
}

/// What the family's growing plants have yet to ask for.
fn calls_to_come(outlook: &Outlook<'_>) -> i64 {
    let tended = outlook.relatives.iter();
    let tended = tended.filter(|her| outlook.agreements.may_tend(&her.player.id, outlook.now_ms));
    let growing = tended.flat_map(|her| her.farm.beds()).filter(|bed| bed.plant.problem.is_none());
    growing.map(|bed| bed.plant.requests.len() as i64).sum()
}

fn is_past_his_share(outlook: &Outlook<'_>, calls: i64) -> bool {
    let (mut his, mut theirs, mut first_ms) = (0, 0, outlook.midnight_ms);
    for day in outlook.history.last_days(WEEK_DAYS, outlook.now_ms) {
        his += i64::from(day.chores);
        theirs += i64::from(day.family);
        first_ms = first_ms.min(day.midnight_ms);
    }
    let days = 1 + (outlook.midnight_ms - first_ms) / DAY_MS;
    let always_his = days * i64::from(outlook.manners.quiet_chores);
    his >= always_his && his + calls >= outlook.manners.command_share.of(his + calls + theirs)
}

fn crowds_the_feed(outlook: &Outlook<'_>) -> bool {
    let rows = |author| outlook.history.traces.iter().filter(|trace| trace.0 == author).count();
    let (his, theirs) = (rows(Author::Pipo), rows(Author::Family));
    his >= FEED_FREE_ROWS && his * 100 >= (his + theirs) * FEED_PERCENT
}
