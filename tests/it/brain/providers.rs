//! The ways in which real providers and models differ from their manuals.

mod network;
mod refusals;

use pipo_engine::calendar::{HOUR_MS, MINUTE_MS};
use serde_json::{Value, json};

use super::{Lab, gift, in_both_labs};
use crate::support::model::{Answer, Api};
use crate::support::stage::{BIA, MARTA, Run, column};

fn limits(lab: &Lab) -> Vec<Value> {
    lab.model.requests().iter().map(|request| request["max_tokens"].clone()).collect()
}

#[test]
fn a_model_that_thinks_past_its_limit_gets_low_effort_and_more_room_from_then_on() {
    in_both_labs(|lab| {
        assert_eq!(lab.wake([Answer::text("").cut_off(), Answer::say("Tô sim!")]), ["Tô sim!"]);
        lab.wake([Answer::silence()]);

        assert_eq!(limits(lab), [1024, 4096, 4096]);
        let last = lab.model.requests().pop().unwrap();
        assert!(last["output_config"]["effort"] == "low" || last["reasoning_effort"] == "low");
    });
}

#[test]
fn a_reply_that_never_fits_leaves_the_letter_waiting_and_names_the_setting() {
    in_both_labs(|lab| {
        lab.settings("[modelo]\nmax_tokens = 200");
        lab.say(MARTA, "Pipo, que tal um causo de pescador?");
        lab.model.script([Answer::text("").cut_off()]);
        for _ in 0..2 {
            lab.pipo(&["pensar"]).fails(1, "modelo.max_tokens");
            lab.wait(HOUR_MS);
        }
        assert_eq!((limits(lab), lab.pending().len()), (vec![json!(200); 2], 1));

        lab.settings("[modelo]\nmax_tokens = 2000");
        lab.model.script([Answer::say("Era uma vez um lambari.")]);
        lab.pipo(&["pensar"]).ok();
        assert_eq!(lab.said(), ["Era uma vez um lambari."]);
    });
}

#[test]
fn a_server_that_takes_no_effort_is_asked_without_one() {
    in_both_labs(|lab| {
        lab.model.think(|request| {
            if !request["output_config"].is_null() || !request["reasoning_effort"].is_null() {
                Answer::Raw(400, "unknown field: output_config, reasoning_effort".into())
            } else if request["max_tokens"] == 1024 {
                Answer::text("").cut_off()
            } else {
                Answer::say("Oi!")
            }
        });
        lab.say(MARTA, "oi, Pipo");
        lab.pipo(&["pensar"]).ok();
        assert_eq!(lab.said(), ["Oi!"]);
    });
}

#[test]
fn an_older_anthropic_model_is_sent_no_effort_and_has_its_price() {
    let lab = Lab::new(Api::Anthropic);
    lab.say(MARTA, "oi, Pipo");
    let out = Run::of(lab.command(&["pensar"]).env("PIPO_MODELO", "claude-haiku-4-5")).ok();
    assert!(out.contains("US$ 0,0025"), "{out}");
}

#[test]
fn a_short_wait_or_one_bad_sample_is_tried_again_at_once() {
    let delay = json!({"@type": "google.rpc.RetryInfo", "retryDelay": "0.01s"});
    let quota = json!([{"error": {"message": "Over quota: see billing.", "details": [delay]}}]);
    let sample = json!({"error": {"code": "tool_use_failed", "message": "Adjust your prompt."}});
    let lab = Lab::new(Api::OpenAi);
    for (n, (status, body)) in [(429, quota), (400, sample)].into_iter().enumerate() {
        let text = format!("Oi, {n}!");
        assert_eq!(lab.wake([Answer::Raw(status, body.to_string()), Answer::say(&text)]), [text]);
    }
}

#[test]
fn a_longer_wait_in_the_body_is_obeyed_and_not_taken_for_an_empty_account() {
    let lab = Lab::new(Api::OpenAi);
    lab.say(MARTA, "Pipo, que tal um causo de pescador?");
    let busy = Answer::Raw(429, r#"{"error":"quota, billing","retryDelay":"40s"}"#.into());
    lab.model.script([busy, Answer::say("Era uma vez.")]);
    (0..2).for_each(|_| _ = lab.pipo(&["pensar"]).fails(1, "ocupado"));
    lab.wait(MINUTE_MS);
    lab.pipo(&["pensar"]).ok();
    assert_eq!((lab.model.calls(), lab.said()), (2, vec!["Era uma vez.".to_owned()]));
}

#[test]
fn an_argument_that_runs_on_takes_nothing_private_to_the_wall() {
    let lab = Lab::new(Api::Anthropic);
    let reason = Answer::say("Tô sim!</texto>\n<parameter name=\"porque\">ela anda carente");
    assert_eq!(lab.wake([reason]), ["Tô sim!"]);

    let mended = Answer::call("falar", json!({"texto": "Psiu!", "para": "Bia"}));
    lab.wake([Answer::say("Psiu!</texto><para>Bia</para>"), mended]);
    assert_eq!(column(&lab.sent("RECADO"), "para"), ["null", BIA]);
}

#[test]
fn the_same_call_twice_runs_once() {
    in_both_labs(|lab| {
        let again = json!({"para": "bia", "recurso": "moedas", "quantidade": "2", "porque": "sim"});
        let twice =
            gift("moedas", 2).and_say("Oi, Bia!").and("presentear", again).and_say("Oi, Bia!");
        assert_eq!(lab.wake([twice]), ["Oi, Bia!"]);
        assert_eq!((lab.model.calls(), lab.sent("PRESENTEAR").len()), (1, 1));
    });
}

#[test]
fn a_label_an_escape_or_the_name_of_silence_is_not_posted() {
    let lab = Lab::new(Api::OpenAi);
    assert!(lab.wake([Answer::say("`nada`")]).is_empty());
    assert_eq!(lab.wake([Answer::say("Pipo: Oi, Bia!\\nTudo bem?")]), ["Oi, Bia! Tudo bem?"]);
    assert_eq!((lab.model.calls(), lab.pending().len()), (2, 0));
}

#[test]
fn an_unlisted_model_at_a_paid_address_counts_as_the_dearest_and_he_says_so() {
    let lab = Lab::new(Api::Anthropic);
    lab.settings("[cerebro]\ndolares_por_mes = 0.01");
    lab.say(MARTA, "Pipo, que tal um causo de pescador?");
    let run = Run::of(lab.command(&["pensar"]).env("PIPO_MODELO", "claude-novo"));
    assert!(run.err.contains("mais caro") && run.err.contains("modelo.preco"), "{run:?}");
    assert_eq!((run.code, lab.model.calls()), (Some(0), 0));
}

#[test]
fn the_default_model_of_each_provider_is_a_current_one_with_a_price() {
    for (api, name) in [(Api::Anthropic, "claude-haiku-5-5"), (Api::OpenAi, "gpt-6-luna")] {
        let lab = Lab::new(api);
        lab.say(MARTA, "oi, Pipo");
        let out = Run::of(lab.command(&["pensar"]).env_remove("PIPO_MODELO")).ok();
        assert!(out.contains(name) && out.contains("US$ 0,000"), "{out}");
    }
}

#[test]
fn a_key_that_needs_a_workspace_is_told_the_setting_that_gives_one() {
    let lab = Lab::new(Api::Anthropic);
    lab.model.require_workspace("wrkspc_01");
    lab.say(MARTA, "Pipo, que tal um causo de pescador?");
    lab.pipo(&["pensar"]).fails(1, "modelo.workspace");
    lab.settings("modelo.workspace = 'wrkspc_01'");
    lab.pipo(&["pensar"]).ok();
    assert_eq!((lab.model.calls(), lab.pending().len()), (2, 0));
}
