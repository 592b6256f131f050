//! What he does for the people next door, and what he leaves to them.

use pipo_engine::calendar::{DAY_MS, HOUR_MS, MINUTE_MS};
use pipo_engine::world::Request;
use pipo_engine::{Action, Aid, names};

use super::hamlet::*;

#[test]
fn a_call_for_help_comes_before_anything_of_his_own() {
    let mut hamlet = Hamlet::new();
    hamlet.ripe(PIPO, "trigo", 3);
    hamlet.asking(MARTA, &[("cenoura", "mato"), ("cafe", "praga")]);
    assert_eq!(helped(&hamlet.pass()[..2], Aid::Tend), [1, 0]);
}

#[test]
fn an_owner_who_is_playing_has_time_to_do_it_herself() {
    let mut hamlet = Hamlet::new();
    hamlet.asking(MARTA, &[("cenoura", "mato")]);
    hamlet.taps(MARTA, 1);
    let grace_ends_ms = hamlet.now_ms + 5 * MINUTE_MS;
    hamlet.wait(MINUTE_MS);
    assert!(helped(&hamlet.pass(), Aid::Tend).is_empty());
    assert!(
        hamlet.passed_over().contains("deixou de cuidar da horta de Marta: Marta está jogando")
    );
    assert_eq!(hamlet.next_wake_ms(), Some(grace_ends_ms));
    hamlet.now_ms = grace_ends_ms;
    assert_eq!(helped(&hamlet.pass(), Aid::Tend), [0]);
}

#[test]
fn he_wakes_when_a_plant_is_due_to_ask_and_never_in_the_past() {
    let mut hamlet = Hamlet::new();
    assert_eq!(hamlet.next_wake_ms(), None);
    hamlet.play(MARTA, &Action::Plant { farm: None, tile: 0, crop: "cafe".into() });
    hamlet.now_ms = hamlet.next_wake_ms().unwrap() - 1000;
    assert!(hamlet.world().beds().all(|bed| bed.plant.problem.is_none()));
    hamlet.now_ms = hamlet.next_wake_ms().unwrap() + 1;
    assert_eq!(hamlet.next_wake_ms(), None);
    assert_eq!(helped(&hamlet.pass(), Aid::Tend), [0]);
}

#[test]
fn the_ripe_beds_of_someone_who_plays_daily_are_left_to_her() {
    let mut hamlet = Hamlet::new();
    hamlet.ripe(MARTA, "abobora", 3);
    for _ in 0..4 {
        hamlet.taps(MARTA, 100);
        assert!(helped(&hamlet.live(24, quietly), Aid::Harvest).is_empty());
    }
    assert!(hamlet.passed_over().contains("deixou de colher para Marta"));
}

#[test]
fn overripe_crops_are_saved_for_someone_away_more_than_a_day() {
    let mut hamlet = Hamlet::new();
    hamlet.ripe(MARTA, "abobora", 3);
    hamlet.wait(DAY_MS);
    assert_eq!(helped(&hamlet.pass(), Aid::Harvest), [0, 1, 2]);
    assert_eq!(hamlet.of(MARTA).barn.get("abobora"), 3);
}

#[test]
fn a_crop_that_no_command_has_seen_ripe_is_judged_by_its_age() {
    let mut hamlet = Hamlet::new();
    for (tile, crop) in ["trigo", "cenoura"].into_iter().enumerate() {
        hamlet.play(MARTA, &Action::Plant { farm: None, tile, crop: crop.into() });
    }
    let weeds = vec![Request { at: 0.4, problem: "mato".into() }];
    hamlet.farm(MARTA, |farm| farm.tiles[1].as_mut().unwrap().requests = weeds);
    hamlet.wait(2 * DAY_MS);
    assert_eq!(helped(&hamlet.pass(), Aid::Harvest), [0]);
    hamlet.wait(10 * MINUTE_MS);
    assert!(helped(&hamlet.pass(), Aid::Harvest).is_empty());
    hamlet.wait(15 * MINUTE_MS);
    assert_eq!(helped(&hamlet.pass(), Aid::Harvest), [1]);
}

fn go_broke(hamlet: &mut Hamlet) {
    hamlet.player(BIA, |bia| bia.purse.take(names::COINS, i64::MAX));
}

#[test]
fn a_newcomer_with_no_coins_for_seed_is_helped_within_a_pass_even_at_night() {
    let mut hamlet = Hamlet::new();
    hamlet.wait_until(2);
    go_broke(&mut hamlet);
    assert_eq!(count!(hamlet.pass(), Action::Give { .. }), 1);
    hamlet.play(BIA, &Action::Plant { farm: None, tile: 0, crop: "trigo".into() });
}

#[test]
fn someone_with_a_harvest_to_sell_is_not_stuck() {
    let mut hamlet = Hamlet::new();
    go_broke(&mut hamlet);
    hamlet.player(BIA, |bia| {
        bia.xp = SEASONED_XP;
        bia.barn.add("cafe", 2);
    });
    assert_eq!(count!(hamlet.pass(), Action::Give { .. }), 0);
}

#[test]
fn someone_who_is_always_broke_gets_one_gift_a_day() {
    let mut hamlet = Hamlet::new();
    assert_eq!(count!(hamlet.live(13, go_broke), Action::Give { .. }), 1);
    assert_eq!(count!(hamlet.live(24, go_broke), Action::Give { .. }), 1);
}

#[test]
fn someone_just_back_from_days_away_is_hugged_once_and_a_regular_is_not() {
    let mut hamlet = Hamlet::new();
    for _ in 0..3 {
        hamlet.wait(DAY_MS + HOUR_MS);
        hamlet.taps(MARTA, 1);
        assert_eq!(count!(hamlet.pass(), Action::Hug { .. }), 0);
    }
    hamlet.wait_until(23);
    hamlet.taps(BIA, 1);
    assert_eq!(count!(hamlet.live(3, quietly), Action::Hug { to } if *to == BIA), 1);
}
