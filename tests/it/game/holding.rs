//! When he cannot know the rules he holds back, and stays so until he gets rules that fit.

use serde_json::json;

use super::commands::{on_later_rules, played, with_game};
use super::link::Hosted;
use crate::support::game::Checkout;
use crate::support::site::Outage;
use crate::support::stage::{BIA, MARTA, Run, Stage};

/// Rows that any rules accept, enough to push all others out of the window.
fn lull(stage: &Stage) {
    (0..310).for_each(|_| _ = stage.play(MARTA, json!({"tipo": "ACORDAR"})));
}

/// Rows that only the later version accepts, and that name nothing new.
fn long_messages(stage: &Stage) {
    (0..15).for_each(|_| _ = stage.whisper(MARTA, BIA, &"a".repeat(200)));
}

#[track_caller]
fn is_held(run: Run) -> bool {
    let warns = run.err.contains("parecem ter mudado");
    assert_eq!(run.ok().contains("sem tarefas"), warns);
    warns
}

#[test]
fn a_hold_outlasts_the_rows_that_told_of_it() {
    for telling in [long_messages, |stage: &Stage| {
        (0..2).for_each(|_| _ = stage.play(MARTA, json!({"tipo": "GUARDAR", "moedas": 5})));
    }] {
        let hosted = Hosted::new(Stage::new(), Checkout::later());
        let stage = &hosted.stage;
        telling(stage);
        assert!(is_held(stage.pipo(&["rotina"])));
        lull(stage);
        assert!(is_held(stage.pipo(&["rotina"])) && hosted.doctors_word().starts_with('✗'));
        assert!(is_held(with_game(stage, &Checkout::first(), &["rotina"])));

        stage.settings("ignorar_mudanca_de_regras = true");
        assert!(!is_held(stage.pipo(&["rotina"])));
        stage.settings("");
        assert!(is_held(stage.pipo(&["rotina"])));

        hosted.join().ok();
        assert!(!is_held(stage.pipo(&["rotina"])));
    }
}

#[test]
fn new_commands_that_he_was_not_there_to_see_hold_him_too() {
    let stage = on_later_rules();
    lull(&stage);
    assert!(is_held(stage.pipo(&["rotina"])));
}

#[test]
fn a_checkout_that_is_behind_holds_him_until_a_pull_that_fits() {
    let (stage, checkout) = (Stage::new(), Checkout::first());
    long_messages(&stage);
    let run = with_game(&stage, &checkout, &["rotina"]);
    assert!(run.err.contains("git pull") && is_held(run));

    lull(&stage);
    checkout.edit("versao.js", "140", "150");
    assert!(is_held(with_game(&stage, &checkout, &["rotina"])));
    checkout.pull();
    assert!(!is_held(with_game(&stage, &checkout, &["rotina"])));
}

#[test]
fn rows_played_before_a_change_raise_no_alarm() {
    let hosted = Hosted::joined(played("family", 600), Checkout::first());
    let (stage, checkout) = (&hosted.stage, &hosted.checkout);
    stage.settings("corpo.tarefas_por_passada = 1");
    assert!(!is_held(with_game(stage, checkout, &["rotina"])));
    checkout.pull();
    assert_eq!(with_game(stage, checkout, &["rotina"]).err, "");

    hosted.pass_after(2);
    hosted.site.set_outage(Some(Outage::Status(503)));
    hosted.pass_after(2);
    assert!(!is_held(hosted.pipo(&["rotina"])));
}

#[test]
fn refusals_hold_him_only_while_the_site_cannot_vouch_for_his_copy() {
    let hosted = Hosted::joined(Stage::new(), Checkout::first());
    long_messages(&hosted.stage);
    assert!(!is_held(hosted.pipo(&["rotina"])));

    hosted.site.set_outage(Some(Outage::Status(503)));
    hosted.pass_after(2);
    lull(&hosted.stage);
    assert!(is_held(hosted.pipo(&["rotina"])));

    hosted.site.set_outage(None);
    hosted.pass_after(2);
    assert!(!is_held(hosted.pipo(&["rotina"])));
}

#[test]
fn commands_that_the_site_lacks_hold_him_until_it_publishes_again() {
    let hosted = Hosted::joined(on_later_rules(), Checkout::first());
    assert!(is_held(hosted.pipo(&["rotina"])));
    hosted.checkout.pull();
    hosted.pass_after(2);
    assert!(!is_held(hosted.pipo(&["rotina"])));
}
