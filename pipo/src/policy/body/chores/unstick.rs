//! A few coins for someone who cannot buy seed.

use pipo_engine::{Action, Goods, names};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::{Outlook, Relative};
use crate::policy::body::plan::Plan;

/// Enough to fill a farm with cheap seed twice.
const GIFT_COINS: i64 = 20;
/// Up to this level, a player may not yet know the other ways to earn a coin.
const NEWCOMER_LEVEL: i64 = 3;

pub(super) fn get_someone_going(outlook: &Outlook<'_>, _: &Plan<'_>, ideas: &mut Ideas) {
    for her in outlook.relatives.iter().filter(|her| is_stuck(outlook, her)) {
        let name = &her.player.name;
        let Some((goods, amount)) = gift(outlook) else {
            ideas.leave_for("presentear", name, "ele também está sem moedas");
            continue;
        };
        let action = Action::Give { to: her.player.id.clone(), goods, amount };
        match outlook.limits.check(outlook, &action) {
            Ok(()) => {
                ideas.add(Worth::Emergency, action, format!("{name} ficou sem moedas para semente"))
            }
            Err(veto) => ideas.leave_for("presentear", name, veto.to_string()),
        }
    }
}

fn is_stuck(outlook: &Outlook<'_>, her: &Relative<'_>) -> bool {
    let level = outlook.tables.level(her.player.xp);
    let mut seeds = outlook.tables.crops.values().filter(|crop| crop.level <= level);
    let can_sow = seeds.any(|crop| crop.seed_cost <= her.player.coins());
    let has_nothing = her.player.barn.is_empty() && her.farm.beds().next().is_none();
    !can_sow && (has_nothing || level <= NEWCOMER_LEVEL)
}

/// Coins, or else something that she can sell.
fn gift(outlook: &Outlook<'_>) -> Option<(Goods, i64)> {
    let items = outlook.me.barn.iter().map(|(item, _)| Goods::Item(item.clone()));
    std::iter::once(Goods::Material(names::COINS.into())).chain(items).find_map(|goods| {
        let amount = outlook.limits.largest_gift(outlook, &goods).min(GIFT_COINS);
        (amount > 0).then_some((goods, amount))
    })
}
