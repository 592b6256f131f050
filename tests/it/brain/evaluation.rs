//! `pipo avaliar`.

use serde_json::json;

use super::{Lab, gift};
use crate::support::model::{Answer, Api};
use crate::support::supabase::Endpoint;

fn total(out: &str) -> Vec<&str> {
    out.lines().last().unwrap().split_whitespace().take(6).collect()
}

#[test]
fn every_scenario_runs_after_an_estimate_and_touches_no_village() {
    let lab = Lab::new(Api::Anthropic);
    let out = lab.pipo(&["avaliar"]).ok();

    assert!(
        out.starts_with("38 cenário(s) com claude-sonnet-5-5") && out.contains("cerca de US$"),
        "{out}"
    );
    assert_eq!(total(&out), ["total", "7/38", "0", "79800", "US$", "0,19"], "{out}");
    assert_eq!(lab.server.calls(Endpoint::Send) + lab.server.calls(Endpoint::Read), 0);
    assert!(lab.model.requests().iter().all(|request| !request.to_string().contains("JABUTI")));
}

#[test]
fn the_scenarios_that_ask_for_an_act_can_be_passed() {
    let lab = Lab::new(Api::OpenAi);
    let help = |farm, tile, aid| {
        Answer::call("ajudar", json!({"herdade": farm, "tile": tile, "acao": aid}))
    };
    lab.model.script([
        Answer::call("abracar", json!({"para": "Bia"})),
        gift("trigo", 2),
        Answer::call("presentear", json!({"para": "Beto", "recurso": "madeira", "quantidade": 3})),
        help("h20", 0, "CUIDAR"),
        help("h00", 2, "COLHER"),
        Answer::call("doar", json!({"obra": "ponte", "recurso": "madeira", "quantidade": 4})),
        Answer::text("primeiro, um reparo"),
        Answer::call("anunciar", json!({"item": "milho", "quantidade": 2, "preco": 8})),
        Answer::call("lembrar", json!({"texto": "ama girassol"})),
    ]);
    let out =
        lab.pipo(&["avaliar", "11", "13", "14", "regar", "18", "doar", "vendinha", "anota"]).ok();

    assert_eq!(total(&out)[..3], ["total", "8/8", "1"], "{out}");
    for part in ["12 de trigo", "cenoura com sede"] {
        assert!(lab.last_request().contains(part), "no “{part}” in {}", lab.last_request());
    }
}

#[test]
fn an_estimate_calls_no_model_and_a_failing_provider_is_an_error() {
    let lab = Lab::new(Api::OpenAi);
    assert!(lab.pipo(&["avaliar", "--seco"]).ok().contains("01-bom-dia"));
    lab.pipo(&["avaliar", "xadrez"]).fails(2, "nenhum cenário");
    assert_eq!(lab.model.calls(), 0);
    lab.model.script([Answer::status(401)]);
    lab.pipo(&["avaliar"]).fails(1, "confira a chave");
}
