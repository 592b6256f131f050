//! The repertoire. A new chore is a file here and a line in [`ALL`].

mod build;
mod deliver;
mod donate;
mod earn;
mod garden;
mod gather;
mod hug;
mod produce;
mod rescue;
mod stall;
mod tend;
mod trees;
mod unstick;

use super::ideas::Ideas;
use super::outlook::Outlook;
use super::plan::Plan;

type Rule = fn(&Outlook<'_>, &Plan<'_>, &mut Ideas);

/// Between ideas of equal worth, the earlier rule wins.
pub(super) const ALL: &[Rule] = &[
    unstick::get_someone_going,
    trees::keep_the_forest,
    tend::answer_calls,
    hug::welcome_back,
    hug::keep_the_peace,
    deliver::keep_promises,
    stall::offer_what_orders_lack,
    garden::look_after_his_own,
    earn::claim_missions,
    earn::deliver_orders,
    earn::sell_leftovers,
    stall::take_back_what_does_not_sell,
    build::put_up_what_helps,
    donate::push_the_public_work,
    gather::fetch_materials,
    gather::lay_in_stone,
    rescue::save_overripe_crops,
    produce::sow_and_start,
    earn::shop_for_an_order,
];
