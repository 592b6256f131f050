//! Handing over what he agreed to grow.

use pipo_engine::{Action, Goods};

use crate::policy::body::ideas::{Ideas, Worth};
use crate::policy::body::outlook::Outlook;
use crate::policy::body::plan::{Plan, Purpose};

/// All at once, so that it is one line in the feed.
pub(super) fn keep_promises(outlook: &Outlook<'_>, plan: &Plan<'_>, ideas: &mut Ideas) {
    for (goal, ready) in &plan.goals {
        if let Purpose::Promise(to) = goal.purpose
            && *ready == goal.amount
        {
            let goods = Goods::Item(goal.item.clone());
            let action = Action::Give { to: to.id.clone(), goods, amount: goal.amount };
            ideas.add(Worth::Promise, action, goal.reason(outlook));
        }
    }
}
