//! `pipo doutor`: every check, with its remedy, at no cost.

use pipo_engine::calendar::HOUR_MS;

use crate::support::model::{FakeModel, MODEL_KEY, on_both_apis};
use crate::support::stage::{KEY, Run, Stage};
use crate::support::supabase::{API_KEY, Endpoint, Fault};
use crate::support::wait_until;
use crate::support::watcher::Watcher;

/// `marks` has the first character of each check's line, in order: settings, folder, server, clock,
/// Realtime, Pipo's place, rules, model.
#[track_caller]
fn check(run: Run, marks: &str, says: &str) {
    let is_tested_elsewhere = |line: &str| line.contains("Alertas:") || line.contains("Vigia:");
    let lines = run.out.lines().filter(|line| line.contains(": ") && !is_tested_elsewhere(line));
    assert_eq!(lines.filter_map(|line| line.chars().next()).collect::<String>(), marks, "{run:?}");
    assert_eq!(run.code, Some(marks.contains('✗').into()), "{run:?}");
    assert!(run.out.contains(says), "{run:?}");
    assert!(![KEY, API_KEY, MODEL_KEY].iter().any(|key| format!("{run:?}").contains(key)));
}

fn doutor(stage: &Stage) -> Run {
    stage.pipo(&["doutor"])
}

#[test]
fn a_sound_set_up_passes_with_nothing_sent_and_nothing_spent() {
    on_both_apis(|api| {
        let (stage, model) = (Stage::on_the_real_clock(), FakeModel::start(api));
        check(Run::of(stage.command(&["doutor"]).envs(model.env())), "✓✓✓✓✓✓!✓", "disponível");
        assert_eq!((stage.server.calls(Endpoint::Send), model.calls()), (0, 0));
    });
}

#[test]
fn a_refused_key_or_an_unlisted_model_is_found_for_free() {
    on_both_apis(|api| {
        let (stage, model) = (Stage::new(), FakeModel::start(api));
        let with = |variable, value| {
            Run::of(stage.command(&["doutor"]).envs(model.env()).env(variable, value))
        };
        check(with(model.env()[1].0, "sk-outra-chave"), "✓✓✓·✓✓!✗", "confira a chave de API");
        check(with("PIPO_MODELO", "haicai"), "✓✓✓·✓✓!!", "não lista haicai");
    });
}

#[test]
fn it_goes_on_after_each_failure() {
    let stage = Stage::on_the_real_clock();
    stage.settings("intervlo = '5m'");
    stage.server.set_clock_skew_ms(HOUR_MS);
    let mut command = stage.command(&["doutor", "--jogo"]);
    check(Run::of(command.arg(stage.data.path())), "✗✓✓✗✓✓✗·", "acerte a data e a hora");
}

#[test]
fn a_paused_project_is_one_problem_and_not_five() {
    let stage = Stage::new();
    stage.server.hook(|_| Some(Fault::Reply(540, String::new())));
    check(doutor(&stage), "✓✓✗····!", "reative-o");
}

#[test]
fn a_village_without_pipo_or_no_village_at_all_is_sent_to_entrar() {
    let stage = Stage::empty();
    check(doutor(&stage), "✓✓✓·✓✗!!", "pipo entrar");
    check(Run::of(&mut stage.bare(&["doutor"])), "✓✓✗·····!", "pipo entrar");
}

#[test]
fn realtime_that_is_off_is_only_a_warning() {
    let stage = Stage::new();
    stage
        .server
        .hook(|call| (call.endpoint == Endpoint::Socket).then(|| Fault::Reply(403, String::new())));
    check(doutor(&stage), "✓✓✓·!✓!!", "WebSocket");
}

#[test]
fn a_data_folder_that_cannot_be_made_is_named() {
    let stage = Stage::new();
    stage.settings("");
    let run =
        Run::of(stage.command(&["doutor"]).env("PIPO_DADOS", stage.data.path().join("pipo.toml")));
    assert!(run.fails(1, "problema").out.contains("✗ Pasta de dados: não consegui criar"));
}

#[test]
fn it_says_whether_a_watcher_is_running_and_when_he_last_worked() {
    let stage = Stage::new();
    stage.pipo(&["rotina"]).ok();
    stage.pipo(&["doutor", "--vivo"]).fails(1, "não está ligado, e trabalhou pela última vez");

    let _watcher = Watcher::listening(&stage, &[]);
    wait_until("he is alive", || stage.pipo(&["doutor", "--vivo"]).code == Some(0));
    assert!(doutor(&stage).out.contains("✓ Vigia: está ligado"));
}
