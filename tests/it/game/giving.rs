//! What only the live game has: the family's fund, and works that wait their turn.

use pipo_engine::calendar::{DAY_MS, MINUTE_MS};
use serde_json::json;

use super::commands::with_game;
use crate::support::game::Checkout;
use crate::support::stage::{MARTA, Stage, column};

/// The later rules, in which everyone arrives rich and experienced.
fn prosperous() -> Checkout {
    let checkout = Checkout::later();
    checkout.edit(
        "regras.js",
        "xp: 0, inventario: { madeira: 5, pedra: 0, moedas: 30 }",
        "xp: 5000, inventario: { madeira: 500, pedra: 500, moedas: 900 }",
    );
    checkout
}

/// Passes until he has nothing left to do.
fn work(stage: &Stage, checkout: &Checkout) {
    stage.settings("corpo.tarefas_em_vila_quieta = 70");
    for _ in 0..3 {
        with_game(stage, checkout, &["rotina"]).ok();
        stage.wait(MINUTE_MS / 2);
    }
}

#[test]
fn spare_coins_go_to_the_fund_within_the_limits_on_giving_and_never_come_back() {
    let (stage, checkout) = (Stage::new(), prosperous());
    work(&stage, &checkout);
    assert_eq!(column(&stage.sent("GUARDAR"), "moedas"), ["60"]);
    assert!(stage.pipo(&["diario"]).ok().contains("guardar 60 moedas no fundo da família"));

    stage.wait(DAY_MS);
    work(&stage, &checkout);
    assert_eq!((stage.sent("GUARDAR").len(), stage.sent("PEGAR").len()), (2, 0));
    assert!(with_game(&stage, &checkout, &["conferir"]).ok().contains(" 0 recusados"));
}

#[test]
fn nothing_is_put_in_with_no_fund_or_with_no_coins_to_spare() {
    let (stage, checkout) = (Stage::new(), prosperous());
    checkout.edit("versao.js", "GUARDAR(", "POUPAR(");
    work(&stage, &checkout);
    assert!(stage.sent("GUARDAR").is_empty());

    let stage = Stage::new();
    work(&stage, &Checkout::later());
    assert!(stage.sent("GUARDAR").is_empty());
}

#[test]
fn he_gives_to_the_work_that_the_screens_show() {
    let given_after = |donations: &[(&str, serde_json::Value)]| {
        let stage = Stage::new();
        for (work, materials) in donations {
            stage.play(MARTA, json!({"tipo": "DOAR", "obra": work, "recursos": materials}));
        }
        work(&stage, &prosperous());
        column(&stage.sent("DOAR"), "obra")
    };
    let market = ("mercado", json!({"madeira": 14, "moedas": 40}));
    // The square has the greater part of its cost, and the dam the greater mean of shares.
    let (square, dam) = (("praca", json!({"moedas": 40})), ("acude", json!({"pedra": 17})));
    assert_eq!(given_after(&[market.clone(), square, dam]), ["acude"]);

    let all = json!({"madeira": 40, "pedra": 20});
    let finished = [
        ("ponte", all),
        ("praca", json!({"madeira": 25, "moedas": 100})),
        ("acude", json!({"pedra": 35, "moedas": 60})),
        ("escola", json!({"madeira": 30, "pedra": 15, "moedas": 80})),
        ("mercado", json!({"madeira": 3})),
    ];
    assert_eq!(given_after(&finished), ["mercado"]);
}
