use pipo_engine::calendar::{DAY_MS, HOUR_MS};
use serde_json::json;

use super::{ask, check, lose_the_folder, pass, plant_wheat, talking};
use crate::support::stage::{BIA, MARTA, Stage, VOVO};

#[test]
fn a_newcomer_hears_once_what_he_is_and_only_under_free_talk() {
    let stage = Stage::new();
    stage.play("davi-1", json!({"tipo": "ENTRAR", "nome": "Davi"}));
    check(&pass(&stage), &[]);
    stage.settings("conversa = true");
    check(&pass(&stage), &["davi: Oi, Davi! Sou o Pipo, um programa"]);
    lose_the_folder(&stage);
    check(&pass(&stage), &[]);
    assert!(stage.pending().is_empty());
}

#[test]
fn someone_back_after_days_hears_once_what_waits_on_her_farm() {
    let stage = talking();
    check(&ask(&stage, MARTA, "/pipo combinar silencio"), &["Combinado"]);
    plant_wheat(&stage, BIA);
    stage.wait(4 * DAY_MS);
    for person in [BIA, MARTA, VOVO] {
        stage.play(person, json!({"tipo": "CORTAR"}));
    }
    check(
        &pass(&stage),
        &[
            "bia: Que bom te ver de novo, Bia! O trigo da sua horta já está pronto para colher.",
            "vovo: Que bom te ver de novo, Vovó Célia!",
        ],
    );
    lose_the_folder(&stage);
    check(&pass(&stage), &[]);
    stage.wait(DAY_MS + HOUR_MS);
    stage.play(BIA, json!({"tipo": "CORTAR"}));
    check(&pass(&stage), &[]);
}
