//! What he is working towards, and what that takes. It is worked out afresh for every chore.

mod goals;
mod means;
mod site;

use pipo_engine::{Name, Tally, names};

pub(super) use self::goals::{Goal, Purpose};
pub(super) use self::site::Site;
use super::ideas::Worth;
use super::outlook::Outlook;

/// What he keeps back, for seed and for a newcomer who runs out.
const POCKET_COINS: i64 = 30;
/// What he keeps back for saplings.
const POCKET_WOOD: i64 = 2;

pub(super) struct Plan<'a> {
    /// Worthiest first, each with how much of it is in the barn.
    pub goals: Vec<(Goal<'a>, i64)>,
    /// What to sow or start next.
    pub steps: Vec<Step<'a>>,
    /// What he will not grow or make for the family's orders, and why.
    pub declined: Vec<(Name, String)>,
    /// The building that he is saving for.
    pub site: Option<Site<'a>>,
    /// What the machines that he has yet to build will take.
    pub stone_for_machines: i64,
    /// Earning is part of a promise when he cannot pay for its seed.
    pub worth_of_coins: Worth,
    /// What no goal claims, in the barn.
    pub spare: Tally,
    /// What no goal claims, in the beds and machines.
    coming: Tally,
}

pub(super) struct Step<'a> {
    pub item: Name,
    pub goal: Goal<'a>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(outlook: &Outlook<'a>) -> Self {
        let mut plan = Self {
            goals: Vec::new(),
            steps: Vec::new(),
            declined: Vec::new(),
            site: site::next(outlook),
            stone_for_machines: site::unbuilt_machines(outlook)
                .map(|it| it.cost.get(names::STONE))
                .sum(),
            worth_of_coins: Worth::Errand,
            spare: outlook.me.barn.clone(),
            coming: means::coming(outlook, outlook.farm),
        };
        plan.pursue(outlook, goals::promised(outlook));
        let mut seeds = plan.steps.iter().filter_map(|step| outlook.tables.crops.get(&step.item));
        if seeds.any(|crop| crop.seed_cost > outlook.me.coins()) {
            plan.worth_of_coins = Worth::Promise;
        }
        let for_the_family = goals::for_the_family(outlook, &mut plan.declined);
        plan.pursue(outlook, for_the_family);
        let need = plan.is_short_of_coins(outlook).then_some(plan.worth_of_coins);
        plan.pursue(outlook, goals::his_own(outlook, need));
        plan
    }

    pub(super) fn is_short_of_coins(&self, outlook: &Outlook<'_>) -> bool {
        self.worth_of_coins == Worth::Promise
            || self.surplus(outlook, names::COINS) < -POCKET_COINS / 2
    }

    /// How much of a material he could part with. Below zero, how much he is short of.
    pub(super) fn surplus(&self, outlook: &Outlook<'_>, material: &str) -> i64 {
        let pocket = match material {
            names::COINS => POCKET_COINS,
            names::WOOD => POCKET_WOOD,
            _ => 0,
        };
        outlook.me.purse.get(material) - pocket - self.saved(material)
    }

    /// How much of a material the next building will take.
    pub(super) fn saved(&self, material: &str) -> i64 {
        self.site.as_ref().map_or(0, |site| site.building.cost.get(material))
    }

    fn pursue(&mut self, outlook: &Outlook<'_>, goals: Vec<Goal<'a>>) {
        for goal in goals {
            let ready = self.provide(outlook, &goal, &goal.item, goal.amount, means::MAX_DEPTH);
            self.goals.push((goal, ready));
        }
    }

    /// Claims `amount` of `item` for `goal`, and returns how much of it the barn had.
    fn provide(
        &mut self,
        outlook: &Outlook<'_>,
        goal: &Goal<'a>,
        item: &Name,
        amount: i64,
        depth: usize,
    ) -> i64 {
        let ready = claim(&mut self.spare, item, amount);
        let missing = amount - ready - claim(&mut self.coming, item, amount - ready);
        if missing == 0 || depth == 0 {
            return ready;
        }
        let inputs = outlook.tables.products.get(item).map(|product| &product.inputs);
        if inputs.is_none_or(|inputs| self.spare.covers(inputs)) {
            self.steps.push(Step { item: item.clone(), goal: goal.clone() });
        }
        for (input, each) in inputs.into_iter().flat_map(Tally::iter) {
            self.provide(outlook, goal, input, each * missing, depth - 1);
        }
        ready
    }
}

fn claim(stock: &mut Tally, item: &str, amount: i64) -> i64 {
    let claimed = stock.get(item).min(amount);
    stock.take(item, claimed);
    claimed
}
