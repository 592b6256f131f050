//! Who speaks first when there is a model too.

use super::said;
use crate::support::model::{Answer, Api, FakeModel};
use crate::support::stage::{BIA, MARTA, PIPO, Run, Stage};

const FROM_THE_MODEL: &str = "Deixa eu pensar com calma.";

/// Bia asks what free talk knows, and Marta what it does not.
fn think(settings: &str, answer: fn() -> Answer) -> (Stage, FakeModel, Run) {
    let (stage, model) = (Stage::new(), FakeModel::start(Api::Anthropic));
    stage.settings(settings);
    model.think(move |_| answer());
    stage.whisper(BIA, PIPO, "quanto custa o forno?");
    stage.whisper(MARTA, PIPO, "qual a capital da Austrália?");
    let run = Run::of(stage.command(&["pensar"]).envs(model.env()));
    (stage, model, run)
}

fn has_said(stage: &Stage, part: &str) -> bool {
    said(stage).iter().any(|text| text.contains(part))
}

#[test]
fn the_brain_speaks_first() {
    let (stage, model, run) = think("conversa = true", Answer::silence);
    run.ok();
    assert!(model.calls() == 2 && said(&stage).is_empty());
}

#[test]
fn a_setting_leaves_the_model_only_what_free_talk_does_not_settle() {
    let (stage, model, run) = think("conversa_primeiro = true", || Answer::say(FROM_THE_MODEL));
    run.ok();
    assert!(has_said(&stage, "80 moedas") && has_said(&stage, FROM_THE_MODEL));
    assert!(model.calls() == 1 && said(&stage).len() == 2 && stage.pending().is_empty());
}

#[test]
fn free_talk_answers_when_the_provider_is_down_and_the_rest_waits_for_it() {
    let (stage, model, run) = think("conversa = true", || Answer::status(401));
    run.fails(1, "As cartas esperam");
    assert!(has_said(&stage, "80 moedas") && stage.pending().len() == 1);

    model.think(|_| Answer::say(FROM_THE_MODEL));
    Run::of(stage.command(&["pensar", "--insistir"]).envs(model.env())).ok();
    assert!(has_said(&stage, FROM_THE_MODEL) && stage.pending().is_empty());
}

#[test]
fn free_talk_answers_when_the_budget_is_spent() {
    let (stage, model, run) =
        think("conversa = true\ncerebro.chamadas_por_dia = 0", Answer::silence);
    run.ok();
    assert!(model.calls() == 0 && has_said(&stage, "80 moedas") && stage.pending().len() == 1);
}
