//! The brain under a watcher.

use pipo_engine::calendar::DAY_MS;
use serde_json::json;

use crate::support::model::{Answer, Api, FakeModel};
use crate::support::stage::{BIA, MARTA, PIPO, Stage};
use crate::support::supabase::{Endpoint, Fault};
use crate::support::wait_until;
use crate::support::watcher::{Watcher, wait_for_letter};

fn watch(stage: &Stage, arguments: &[&str], answers: Vec<Answer>) -> (FakeModel, Watcher) {
    let model = FakeModel::start(Api::Anthropic);
    model.script(answers);
    let watcher = Watcher::spawn(stage.command(arguments).arg("--vigiar").envs(model.env()));
    wait_until("he is in the channel", || stage.village.listeners() > 0);
    (model, watcher)
}

#[test]
fn a_burst_of_letters_gets_one_call_and_one_answer() {
    let stage = Stage::new();
    let (model, _watcher) = watch(&stage, &["pensar"], vec![Answer::say("Oi, Bia!")]);
    let burst =
        ["pipo", "você tá aí?", "olha minha horta"].map(|text| stage.whisper(BIA, PIPO, text));
    wait_until("he answers", || !stage.sent("RECADO").is_empty());
    assert_eq!((model.calls(), &stage.sent("RECADO")[0]["responde"]), (1, &json!(burst)));
}

#[test]
fn a_model_that_never_answers_delays_neither_letters_nor_passes_nor_the_exit() {
    let stage = Stage::new();
    stage.whisper(BIA, PIPO, "oi");
    #[cfg_attr(not(unix), allow(unused_variables))]
    let (model, watcher) =
        watch(&stage, &["rotina", "--cerebro", "--intervalo", "1s"], vec![Answer::Never]);
    wait_until("the model is asked", || model.calls() == 1);

    stage.village.store(&stage.stamped(MARTA, json!({"tipo": "RECADO", "texto": "bom dia"})));
    wait_for_letter(&stage, "bom dia");
    assert_eq!(model.calls(), 1);
    #[cfg(unix)]
    {
        watcher.signal("INT");
        watcher.finish().ok();
    }
}

#[test]
fn a_provider_that_refuses_the_key_is_reported_and_left_alone() {
    let stage = Stage::new();
    let (model, watcher) = watch(&stage, &["pensar"], vec![Answer::status(401)]);
    stage.whisper(BIA, PIPO, "oi");
    wait_until("the operator is told", || watcher.err().contains("As cartas esperam"));
    let opened = stage.server.calls(Endpoint::Find);
    wait_until("he has looked twice more", || stage.server.calls(Endpoint::Find) > opened + 1);
    assert_eq!((model.calls(), stage.pending().len()), (1, 1));
}

#[test]
fn an_answer_that_could_not_be_sent_goes_out_soon_with_no_second_call() {
    let stage = Stage::new();
    let paused = Fault::Reply(540, String::new());
    stage.server.once(Endpoint::Send, move |_| Some(paused.clone()));
    let flags = ["pensar", "--intervalo", "1h"];
    let (model, _watcher) = watch(&stage, &flags, vec![Answer::say("Oi, Bia!")]);
    stage.whisper(BIA, PIPO, "oi");
    wait_until("he answers", || !stage.sent("RECADO").is_empty());
    assert_eq!((model.calls(), stage.server.calls(Endpoint::Send)), (1, 2));
}

#[test]
fn a_dry_watcher_shows_the_answer_and_sends_nothing() {
    let stage = Stage::new();
    stage.wait(DAY_MS);
    let (model, watcher) = watch(&stage, &["pensar", "--seco"], vec![Answer::say("Oi, Bia!")]);
    stage.whisper(BIA, PIPO, "oi");
    wait_until("the answer is shown", || watcher.out().contains("Oi, Bia!"));
    assert_eq!((model.calls(), stage.server.calls(Endpoint::Send)), (1, 0));
}

#[test]
fn with_no_credentials_he_says_so_before_any_letter_and_still_collects() {
    let stage = Stage::new();
    let watcher = Watcher::listening(&stage, &["--cerebro"]);
    wait_until("he says so", || watcher.err().contains("ANTHROPIC_API_KEY"));
    stage.say(MARTA, "bom dia");
    wait_for_letter(&stage, "bom dia");
}
