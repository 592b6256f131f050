//! A new machine with only the log, and one that was switched off for weeks.

use pipo_engine::calendar::{DAY_MS, HOUR_MS};
use serde_json::json;

use super::{ask, check, lose_the_folder, pass, plant_wheat, talking};
use crate::support::stage::{BIA, MARTA, PIPO, Stage, VOVO};

/// A command and its reply, as format 1 wrote it: with no field for its meaning.
fn served_in_format_1(stage: &Stage, by: &str, reply: &str) {
    let letter = stage.whisper(by, PIPO, "/pipo …");
    let id = format!("{PIPO}:r:{letter}:0:0");
    stage.play(
        PIPO,
        json!({"id": id, "tipo": "RECADO", "texto": reply, "para": by, "responde": [letter]}),
    );
}

#[test]
fn promises_of_any_age_come_back_and_he_says_what_does_not() {
    let stage = talking();
    check(&ask(&stage, BIA, "/pipo combinar cuidar-de-tudo 30"), &["Combinado"]);
    check(&ask(&stage, BIA, "/pipo combinar nao-colher"), &["Combinado"]);
    check(&ask(&stage, MARTA, "não colhe a minha horta"), &["Combinado"]);
    check(&ask(&stage, VOVO, "me lembra dia 1 de abril da mentira"), &["01/04"]);
    let before = stage.pipo(&["combinados"]).ok();
    plant_wheat(&stage, BIA);
    stage.wait(10 * DAY_MS);
    lose_the_folder(&stage);

    let warning = stage.pipo(&["rotina"]).err;
    assert!(
        warning.contains("combinados: 3, lembretes: 1") && warning.contains("anotações, os gastos"),
        "{warning}"
    );
    assert_eq!(stage.pipo(&["combinados"]).ok(), before);
    assert!(stage.sent("AJUDAR").iter().all(|help| help["acao"] != "COLHER"));
    stage.wait(12 * DAY_MS - 5 * HOUR_MS);
    check(&pass(&stage), &["vovo: ⏰ Lembrete: “mentira”"]);
}

#[test]
fn a_repeal_stays_the_same_one_whoever_made_it() {
    let stage = talking();
    for person in [BIA, MARTA, VOVO] {
        stage.say(person, "/pipo combinar nao-colher");
    }
    pass(&stage);
    stage.wait(2 * DAY_MS);
    check(&ask(&stage, BIA, "/pipo combinar nao-cuidar"), &["Combinado"]);
    check(&ask(&stage, BIA, "/pipo desfazer 1"), &["Desfeito: não colher."]);
    check(&ask(&stage, MARTA, "pode voltar a colher a minha horta"), &["não colher"]);
    stage.pipo(&["combinados", "--desfazer", "1", "--de", "vovo"]).ok();
    lose_the_folder(&stage);
    assert_eq!(stage.pipo(&["combinados"]).ok(), "Bia\n  1) não cuidar [nao-cuidar]\n");
    check(&pass(&stage), &[]);
}

#[test]
fn a_confirmation_that_waited_for_days_still_reaches_the_log() {
    let stage = Stage::new();
    stage.say(BIA, "/pipo combinar nao-colher");
    stage.pipo(&["rotina", "--caixa"]).ok();
    stage.wait(3 * DAY_MS);
    check(&pass(&stage), &["bia: Combinado"]);
}

#[test]
fn rows_of_format_1_are_read_by_their_wording() {
    let stage = Stage::new();
    let agreed = |promise: &str| format!("Combinado: {promise}. Para rever: /pipo combinados");
    let give_wheat = || {
        plant_wheat(&stage, PIPO);
        stage.wait(HOUR_MS);
        stage.play(PIPO, json!({"tipo": "COLHER", "tile": 0}));
        stage.play(
            PIPO,
            json!({"tipo": "PRESENTEAR", "para": BIA, "recurso": "colheita", "item": "trigo", "quantidade": 1}),
        );
    };
    give_wheat();
    served_in_format_1(&stage, BIA, &agreed("não vou mandar presentes para você"));
    served_in_format_1(&stage, BIA, &agreed("não vou colher nada na sua horta"));
    served_in_format_1(&stage, BIA, "Desfeito: sem presentes.");
    served_in_format_1(&stage, BIA, &agreed("vou plantar e entregar 5 de trigo para você"));
    served_in_format_1(
        &stage,
        MARTA,
        &agreed("vou cuidar da sua horta e colher por 1 dia, até 11/03 às 15:00"),
    );
    give_wheat();
    stage.wait(400 * DAY_MS);
    assert_eq!(stage.refused(), [0; 0]);
    assert_eq!(
        stage.pipo(&["combinados"]).ok(),
        "Bia\n  1) não colher [nao-colher]\n  2) plantar 5 de trigo (já dei 1) [plantar]\n"
    );
}

#[test]
fn orders_that_time_has_overtaken_lapse_and_standing_ones_hold() {
    let stage = Stage::new();
    stage.settings("admins = [\"Marta\"]");
    pass(&stage);
    for order in [
        "anunciar Almoço hoje",
        "pausa 8h",
        "silenciar Bia 2h",
        "cuidar-de-tudo 3",
        "lembrete 2h regar",
        "nao-colher",
    ] {
        stage.say(MARTA, &format!("/pipo {order}"));
    }
    stage.wait(21 * DAY_MS);
    let lapsed = "marta: Desculpe, só agora li seu pedido de 10/03 às 14:00";
    check(
        &pass(&stage),
        &[lapsed, lapsed, lapsed, lapsed, "A hora já passou", "Combinado: não vou colher"],
    );
    assert_eq!(stage.pipo(&["combinados"]).ok(), "Marta\n  1) não colher [nao-colher]\n");
}

#[test]
fn an_order_read_hours_late_ends_when_it_was_meant_to() {
    let stage = Stage::new();
    stage.settings("admins = [\"Marta\"]");
    stage.say(MARTA, "/pipo pausa 8h");
    stage.wait(5 * HOUR_MS);
    check(&pass(&stage), &["até as 22:00"]);
}
