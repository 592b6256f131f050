//! Questions about the neighbours, and about what has happened.

use serde_json::{Value, json};

use super::village::{Village, tally};

fn help(tile: usize, aid: &str) -> Value {
    json!({"tipo": "AJUDAR", "herdade": "h00", "tile": tile, "acao": aid})
}

/// Marta leaves coffee in the ground for three days, in which much happens.
fn back_from_a_trip() -> Village {
    let mut village = Village::new();
    village.sow("trigo", 2, None).play("Bia", help(0, "COLHER")).wait_hours(1);
    village.play("Marta", json!({"tipo": "ACORDAR"}));
    village.sow("cafe", 240, None).sow("cafe", 240, None).sow("cafe", 240, None);
    village.sow("arroz", 9, Some("sede")).wait_hours(24);
    village.play("Bia", help(0, "COLHER")).play("Bia", help(1, "COLHER"));
    village.play("Pipo", help(2, "COLHER")).play("Bia", help(3, "CUIDAR"));
    village.play("Caio", json!({"tipo": "ENTRAR", "nome": "Caio"}));
    village.player("Bia", |bia| bia.purse = tally([("madeira", 40), ("pedra", 20)]));
    village.play(
        "Bia",
        json!({"tipo": "DOAR", "obra": "ponte", "recursos": {"madeira": 40, "pedra": 20}}),
    );
    village.wait_hours(48).play("Marta", json!({"tipo": "ACORDAR"}));
    village
}

#[test]
fn whoever_comes_back_is_told_what_happened_since_she_left() {
    let mut village = back_from_a_trip();
    // A pause for lunch is no new absence.
    village.wait_hours(2).play("Marta", json!({"tipo": "ACORDAR"}));
    village
        .check("novidades", "Nos últimos 3 dias, Caio chegou à vila e a ponte ficou pronta.")
        .check("novidades", "Colheram 3 cafés para você")
        .check("novidades", "Quem ajudou na sua horta: Bia e eu.");
}

#[test]
fn he_owns_up_to_what_he_harvested_and_remembers_it_the_next_day() {
    let mut village = back_from_a_trip();
    village.check(
        "quem_mexeu cafés",
        "eu colhi 1 café e Bia colheu 2 cafés. Foi tudo para o seu celeiro",
    );
    village.check("quem_mexeu abóbora", "ninguém além de você colheu abóbora");
    village.wait_hours(20).play("Marta", json!({"tipo": "ACORDAR"}));
    village.check("quem_mexeu", "Nos últimos 4 dias, eu colhi 1 café");
    village.check("novidades", "Desde ontem de manhã, a vila ficou tranquila");
}

#[test]
fn the_commons_are_accounted_for_by_person_for_a_week() {
    let mut village = back_from_a_trip();
    village.play("Pipo", json!({"tipo": "CORTAR"}));
    village.check("quem_gastou", "quem mais tirou do rio: Bia (5).");
    village.check("quem_gastou madeira", "quem mais tirou da floresta: eu (3).");
    village.wait_hours(7 * 24).check("quem_gastou água", "ninguém tirou nada do rio");
}

#[test]
fn a_private_message_does_not_show_that_its_writer_was_here() {
    let mut village = back_from_a_trip();
    let before = ["quem_jogou", "quem_jogou bia", "novidades"].map(|asked| village.told(asked));
    for _ in 0..2 {
        village.now_ms += 1000;
        village.play("Bia", json!({"tipo": "RECADO", "para": "Pipo", "texto": "segredo"}));
    }
    assert_eq!(["quem_jogou", "quem_jogou bia", "novidades"].map(|it| village.told(it)), before);
    village.check("quem_jogou bia", "Bia jogou pela última vez há 2 dias.");
    village.now_ms += 1000;
    village.play("Bia", json!({"tipo": "CORTAR"})).check("quem_jogou bia", "agora há pouco");
}

#[test]
fn works_barns_and_stalls_are_told_as_they_stand() {
    let mut village = back_from_a_trip();
    village.player("Bia", |bia| bia.barn = tally([("milho", 5)]));
    village.play("Bia", json!({"tipo": "ANUNCIAR", "item": "milho", "quantidade": 2, "preco": 9}));
    village.play("Marta", json!({"tipo": "DOAR", "obra": "praca", "recursos": {"madeira": 5}}));
    village
        .check("obra", "Para terminar a praça, faltam 20 madeiras e 100 moedas.")
        .check("obra ponte", "A ponte já está pronta!")
        .check("quem_tem milho", "Bia (3). Bia vende 2 milhos por 9 moedas.")
        .check("ranking", "Por nível: você (6), Bia (2) e Caio (1).")
        .check("seu_dia", "Hoje eu ajudei a família 1 vez e colhi 1 canteiro.");
}
