//! Coins that he has no use for go to the family's fund, where the game has one.

use pipo_engine::names;

use super::modesty;
use super::outlook::Outlook;
use super::plan::Plan;

/// Less than this is not worth a line in the feed.
const SMALLEST_DEPOSIT: i64 = 10;

/// What is left after his pocket and his next building, as far as one gift may go.
pub(super) fn spare_coins(outlook: &Outlook<'_>, plan: &Plan<'_>) -> Option<i64> {
    let coins = plan.surplus(outlook, names::COINS).min(outlook.limits.largest_deposit(outlook));
    let is_due = outlook.limits.check_deposit(outlook, coins).is_ok();
    (coins >= SMALLEST_DEPOSIT && is_due && modesty::allows_giving(outlook)).then_some(coins)
}
