//! Orders from admins and from the operator.

use pipo_engine::calendar::{DAY_MS, HOUR_MS};
use serde_json::json;

use super::{check, told};
use crate::support::stage::{BIA, MARTA, PIPO, Stage, column};

fn with_marta_in_charge() -> Stage {
    let stage = Stage::new();
    stage.settings("admins = [\"marta\"]");
    stage
}

/// The kinds of command that Pipo, or anyone turning the day, sends in one pass.
fn pass(stage: &Stage) -> Vec<String> {
    let before = stage.village.commands().len();
    stage.pipo(&["rotina"]).ok();
    column(&stage.village.commands()[before..], "tipo")
}

#[test]
fn there_is_no_admin_by_default() {
    check(&Stage::new(), MARTA, "/pipo pausa", "Só admins");
}

#[test]
fn taking_an_admins_name_gives_no_power() {
    let stage = with_marta_in_charge();
    stage.play("marta-zzzz", json!({"tipo": "ENTRAR", "nome": "marta"}));
    check(&stage, "marta-zzzz", "/pipo pausa", "Só admins");
    check(&stage, MARTA, "/pipo estado", "Estou na ativa");
}

#[test]
fn while_paused_he_only_collects_letters_and_answers_commands() {
    let stage = with_marta_in_charge();
    stage.say(MARTA, "/pipo pausa");
    assert_eq!(pass(&stage), ["RECADO"]);

    stage.wait(DAY_MS);
    stage.say(BIA, "bom dia");
    stage.say(BIA, "/pipo combinados");
    assert_eq!(pass(&stage), ["RECADO"]);
    assert_eq!(column(&stage.pending(), "texto"), ["bom dia"]);

    stage.say(MARTA, "/pipo volta");
    assert!(pass(&stage).len() > 2);
}

#[test]
fn the_operators_pause_needs_no_server_and_ends_by_itself() {
    let stage = Stage::new();
    stage.pipo(&["rotina", "--caixa"]).ok();
    stage.server.set_api_key("outra");
    let paused = stage.pipo(&["pausa", &stage.village.invite_key, "2", "horas"]).ok();
    assert!(paused.contains("em pausa até as 16:00"), "{paused}");
    stage.server.set_api_key(crate::support::supabase::API_KEY);

    assert_eq!(pass(&stage), [""; 0]);
    stage.wait(2 * HOUR_MS + 60_000);
    assert_ne!(pass(&stage), [""; 0]);
}

#[test]
fn the_operator_brings_him_back_from_an_admins_pause() {
    let stage = with_marta_in_charge();
    check(&stage, MARTA, "/pipo pausa 3 dias", "até 13/03");
    assert!(stage.pipo(&["volta"]).ok().contains("saiu da pausa"));
    assert_ne!(pass(&stage), [""; 0]);
    stage.pipo(&["pausa", "amanhã"]).fails(2, "não entendi a chave ou o tempo");
}

#[test]
fn an_announcement_goes_on_the_wall_unless_it_is_rude() {
    let stage = with_marta_in_charge();
    check(&stage, MARTA, "/pipo anunciar que m3rda", "Não anunciei");
    check(&stage, MARTA, "/pipo anunciar veja www.x.test/a", "não mando links");
    stage.whisper(MARTA, PIPO, "/pipo anunciar Mutirão às 19h!");
    stage.pipo(&["rotina"]).ok();

    let on_the_wall: Vec<_> =
        stage.sent("RECADO").into_iter().filter(|c| c["para"].is_null()).collect();
    assert_eq!(column(&on_the_wall, "texto"), ["Mutirão às 19h!"]);
    assert_eq!(told(&stage, MARTA)[2], "Anunciei no mural.");
}

#[test]
fn someone_silenced_keeps_their_letters_and_may_still_report() {
    let stage = with_marta_in_charge();
    check(&stage, MARTA, "/pipo silenciar bia", "Não respondo a Bia");
    stage.say(BIA, "/pipo ajuda");
    check(&stage, BIA, "/pipo denunciar Marta", "Obrigado por contar");
    assert_eq!(stage.pending().len(), 2);

    check(&stage, MARTA, "/pipo liberar Bia", "respondo a Bia");
    check(&stage, BIA, "/pipo ajuda", "Escreva /pipo");
}

#[test]
fn orders_and_attempts_are_in_the_audit_trail() {
    let stage = with_marta_in_charge();
    stage.say(BIA, "/pipo gastos");
    stage.say(BIA, "/pipo ajuda");
    stage.say(MARTA, "/pipo pausa 1h");
    stage.pipo(&["rotina"]).ok();
    stage.pipo(&["volta"]).ok();

    let trail = stage.pipo(&["auditoria"]).ok();
    let expected = [
        "Bia (bia-k2p9): /pipo gastos → Só admins",
        "Marta (marta-3a6o): /pipo pausa 1h → Entrei em pausa até as 15:00",
        "operador: volta → O Pipo saiu da pausa.",
    ];
    assert_eq!(trail.lines().count(), expected.len(), "{trail}");
    assert!(trail.lines().zip(expected).all(|(line, entry)| line.contains(entry)), "{trail}");
}
