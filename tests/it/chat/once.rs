//! A command takes effect once and is answered once, whatever goes wrong.

use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use pipo_engine::calendar::DAY_MS;
use serde_json::json;

use super::{check, told};
use crate::support::stage::{BIA, Stage};
use crate::support::supabase::{Endpoint, Fault};

/// `desfazer 1` waits. Obeying it twice would leave no agreement.
fn about_to_repeal_one_of_two() -> Stage {
    let stage = Stage::new();
    stage.say(BIA, "/pipo combinar nao-colher");
    stage.say(BIA, "/pipo combinar nao-cuidar");
    stage.pipo(&["rotina"]).ok();
    stage.say(BIA, "/pipo desfazer 1");
    stage
}

#[track_caller]
fn ends_with_one_repealed(stage: &Stage) {
    stage.pipo(&["rotina"]).ok();
    assert_eq!(told(stage, BIA)[2..], ["Desfeito: não colher."]);
    check(stage, BIA, "/pipo combinados", "combinados: 1) não cuidar.");
}

#[test]
fn a_kill_before_or_after_the_reply_is_stored_doubles_nothing() {
    for fault in [Fault::StallBefore, Fault::StallAfter] {
        let (stage, (sending, is_sending)) = (about_to_repeal_one_of_two(), mpsc::channel());
        stage.server.once(Endpoint::Send, move |_| sending.send(()).ok().map(|()| fault.clone()));
        let mut pipo = stage.command(&["rotina"]).stdout(Stdio::null()).spawn().unwrap();
        let reached = is_sending.recv_timeout(Duration::from_secs(60));
        pipo.kill().and_then(|()| pipo.wait()).unwrap();
        reached.unwrap();
        ends_with_one_repealed(&stage);
    }
}

#[test]
fn a_dry_run_shows_the_reply_and_changes_nothing() {
    let stage = about_to_repeal_one_of_two();
    let (rows, trail) = (stage.village.last_ordem(), stage.pipo(&["auditoria"]).ok());
    assert!(stage.pipo(&["rotina", "--seco"]).ok().contains("Desfeito: não colher."));
    assert_eq!((stage.village.last_ordem(), stage.pipo(&["auditoria"]).ok()), (rows, trail));
    ends_with_one_repealed(&stage);
}

#[test]
fn collecting_letters_sends_nothing_and_the_next_pass_replies() {
    let stage = about_to_repeal_one_of_two();
    let rows = stage.village.last_ordem();
    stage.pipo(&["rotina", "--caixa"]).ok();
    assert_eq!(stage.village.last_ordem(), rows);
    ends_with_one_repealed(&stage);
}

#[test]
fn a_second_machine_learns_the_agreements_and_answers_nothing_again() {
    let stage = about_to_repeal_one_of_two();
    stage.pipo(&["rotina"]).ok();
    std::fs::remove_dir_all(stage.village_dir()).unwrap();
    ends_with_one_repealed(&stage);
}

#[test]
fn a_report_gets_no_second_receipt_from_a_second_machine() {
    let stage = Stage::new();
    check(&stage, BIA, "/pipo denunciar Marta", "Obrigado");
    std::fs::remove_dir_all(stage.village_dir()).unwrap();
    stage.pipo(&["rotina"]).ok();
    assert_eq!((told(&stage, BIA).len(), stage.pending().len()), (1, 1));
}

#[test]
fn a_command_that_arrives_during_the_chores_is_obeyed_in_that_pass() {
    let stage = Stage::new();
    stage.settings("admins = [\"Bia\"]");
    let order = stage.stamped(BIA, json!({"tipo": "RECADO", "texto": "/pipo pausa"}));
    let (village, rows) = (stage.village.clone(), stage.village.last_ordem());
    stage.server.once(Endpoint::Send, move |_| {
        village.store(&order);
        None
    });
    stage.pipo(&["rotina"]).ok();
    // The order, the chore that was on its way, and the reply.
    assert_eq!((stage.village.last_ordem(), told(&stage, BIA).len()), (rows + 3, 1));
}

#[test]
fn a_command_waits_while_the_clock_is_wrong() {
    let stage = Stage::on_the_real_clock();
    stage.say(BIA, "/pipo combinar cuidar-de-tudo 2");
    stage.server.set_clock_skew_ms(-DAY_MS);
    stage.pipo(&["rotina"]).fails(1, "relógio");
    assert!(stage.pipo(&["auditoria"]).ok().starts_with("Nada"));
    stage.server.set_clock_skew_ms(0);
    stage.pipo(&["rotina"]).ok();
    assert_eq!(told(&stage, BIA).len(), 1);
}
