//! Each mistake gets one line that names its cause, and the right exit code.

use std::fs;

use serde_json::json;

use crate::support::stage::{KEY, MARTA, Run, Stage};
use crate::support::supabase::{API_KEY, Endpoint, Fault};
use crate::support::vectors;

#[track_caller]
fn check(run: Run, code: i32, cause: &str) {
    let run = run.fails(code, cause);
    assert_eq!(run.err.lines().count(), 1, "{run:?}");
    assert!(!run.err.contains(KEY) && !run.err.contains(API_KEY), "{run:?}");
}

fn rotina_with(stage: &Stage, variable: &str, value: &str) -> Run {
    Run::of(stage.command(&["rotina"]).env(variable, value))
}

#[test]
fn a_key_that_is_mistyped_missing_or_of_no_village() {
    let stage = Stage::new();
    check(stage.pipo(&["rotina", "VILA-M0GZY-8KQE0"]), 1, "caractere trocado");
    check(stage.pipo(&["rotina", "VILA-M0GZY"]), 1, "curta demais");
    check(stage.pipo(&["rotina", "VILA-00000-0000S"]), 1, "não há vila com essa chave");
    check(rotina_with(&stage, "PIPO_CHAVE", ""), 2, "falta a chave");
}

#[test]
fn a_village_that_pipo_has_not_joined() {
    let stage = Stage::empty();
    stage.play(MARTA, json!({"tipo": "ENTRAR", "nome": "Marta"}));
    check(stage.pipo(&["rotina"]), 1, "pipo entrar");
    check(stage.pipo(&["falar", "recado", "oi"]), 1, "pipo entrar");
}

#[test]
fn a_village_with_no_free_farm() {
    let stage = Stage::empty();
    (0..9).for_each(|n| {
        _ = stage.play(&format!("primo-{n}"), json!({"tipo": "ENTRAR", "nome": "Primo"}))
    });
    check(stage.pipo(&["entrar"]), 1, "a vila está cheia");
    assert_eq!(stage.server.calls(Endpoint::Send), 0);
}

#[test]
fn a_server_that_is_unset_wrong_or_paused() {
    let stage = Stage::new();
    check(rotina_with(&stage, "SUPABASE_URL", ""), 1, "defina SUPABASE_URL");
    check(rotina_with(&stage, "SUPABASE_URL", "http://"), 1, "SUPABASE_URL");
    check(rotina_with(&stage, "SUPABASE_KEY", "outra"), 1, "SUPABASE_KEY");
    stage.server.hook(|_| Some(Fault::Reply(540, "<html>Project paused</html>".into())));
    check(stage.pipo(&["rotina"]), 1, "pausado");
}

#[test]
fn a_set_clock_is_refused_beyond_loopback_before_any_request() {
    let stage = Stage::new();
    check(rotina_with(&stage, "SUPABASE_URL", "https://vila.invalid"), 1, "PIPO_AGORA");
    check(rotina_with(&stage, "PIPO_AGORA", "ontem"), 1, "milissegundos");
}

#[test]
fn a_log_file_that_is_missing_empty_headless_or_cut() {
    let stage = Stage::empty();
    let (path, log) = (stage.data.path().join("vila.jsonl"), vectors::text("first-hour.jsonl"));
    let conferir = || stage.pipo(&["conferir", path.to_str().unwrap(), "--json"]);
    check(conferir(), 1, "não existe");
    for (text, cause) in [
        ("", "vazio"),
        (log.split_once('\n').unwrap().1, "linha 1"),
        (log.trim_end().trim_end_matches('}'), "linha 121"),
    ] {
        fs::write(&path, text).unwrap();
        check(conferir(), 1, cause);
    }
}

#[test]
fn an_export_replays_to_the_same_fingerprint() {
    let stage = Stage::from_vector("rough", 2500);
    let path = stage.data.path().join("vila.jsonl");
    fs::write(&path, stage.pipo(&["exportar"]).ok()).unwrap();
    let expected = "{\"comandos\":2500,\"recusados\":632,\"impressao\":\"85e9d4cf\"}\n";
    assert_eq!(stage.pipo(&["conferir", path.to_str().unwrap(), "--json"]).ok(), expected);
    assert_eq!(stage.pipo(&["conferir", "--json"]).ok(), expected);
}
