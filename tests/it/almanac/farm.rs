//! Questions about the asker's own farm.

use pipo_engine::world::Order;
use pipo_engine::{Action, Builtin, Rules};
use serde_json::json;

use super::village::{Village, tally};
use crate::support::game::Checkout;

#[test]
fn her_beds_are_told_whole_with_what_is_ripe_first() {
    let mut village = Village::new();
    (0..4).for_each(|_| _ = village.sow("abobora", 30, None));
    village.sow("cafe", 197, None).sow("cenoura", 4, Some("sede")).sow("milho", 5, None);
    village
        .check("horta", "Já dá para colher 4 canteiros de abóbora e 1 de milho!")
        .check("horta", "café em 43 minutos. Tem 2 canteiros sem nada plantado.")
        .check("quando café", "fica pronto em 43 minutos, às 10:43.")
        .check("quando arroz", "Não vi nenhum canteiro de arroz")
        .check(
            "cuidados cenoura",
            "1 canteiro de cenoura com sede, esperando cuidado. É só cuidar",
        );
    village.world(|world| world.commons.water = 1);
    village.check("cuidados cenoura", "baixo demais para regar: tem 1 de água, e a rega pede 2");
}

#[test]
fn orders_are_judged_one_by_one_and_share_one_barn() {
    let order = |customer: &str, items, coins| Order {
        customer: customer.into(),
        items,
        coins,
        ..Order::default()
    };
    let mut village = Village::new();
    village.player("Marta", |marta| {
        marta.barn = tally([("trigo", 3)]);
        marta.orders = vec![
            order("a Escola", tally([("trigo", 2)]), 6),
            order("o Mercadinho", tally([("trigo", 3)]), 9),
            order("a Igreja", tally([("pao", 1)]), 24),
        ];
    });
    village
        .check("encomendas", "Já dá para entregar para o Mercadinho (9 moedas)!")
        .check("encomendas", "Para a Igreja, falta 1 pão. Para a Escola, faltam 2 trigos.")
        .check("tenho", "Você tem 5 madeiras e 30 moedas. No celeiro: 3 trigos.")
        .check("tenho pedra", "Você está sem pedra");
}

#[test]
fn every_reason_for_a_refusal_is_given_under_either_referee() {
    let game = Checkout::first().load();
    for rules in [&Builtin::new() as &dyn Rules, &game] {
        let mut village = Village::under(rules);
        village.check(
            "por_que_nao forno",
            "você está no 1. Ainda te faltam 10 madeiras, 5 pedras e 50",
        );
        village.check("por_que_nao pão", "Primeiro você precisa construir o forno.");
        village
            .at_level(5)
            .player("Marta", |it| it.purse = tally([("madeira", 99), ("moedas", 99)]));
        village.check("por_que_nao moinho", "você já pode construir o moinho");
        village.farm(|farm| farm.buildings = ["agua", "solo", "forno"].map(Into::into).into());
        village.check("por_que_nao moinho", "só tem lugar para 3 construções, e já está cheia");
        village.check("por_que_nao bolo", "Ainda te faltam 2 farinhas e 2 milhos.");
        village.play("Marta", json!({"tipo": "CORTAR"}));
        village
            .check("por_que_nao madeira", "O machado ainda está descansando: volta em 2 minutos");
    }
}

#[test]
fn a_refusal_that_the_tables_do_not_explain_is_passed_on() {
    let checkout = Checkout::first();
    checkout.edit(
        "regras.js",
        "MINERAR(turn, { id }) {",
        "MINERAR(turn, { id }) { need(0, 'A mina fechou.');",
    );
    let village = Village::under(&checkout.load());
    village.check("por_que_nao pedra", "O jogo não deixa: A mina fechou.");
    assert_eq!(village.almanac().obstacle(&"Marta".into(), &Action::Cut), None);
}

#[test]
fn what_she_should_plant_is_in_season_and_within_her_means() {
    let mut village = Village::new();
    village.at_level(6).check("plantar", "Eu plantaria cenoura");
    village.world(|world| world.season = "Verao".into()).check("plantar", "Eu plantaria abóbora");
    village.world(|world| world.commons.water = 0).check("plantar", "milho: não pede rega");
    village
        .player("Marta", |it| it.purse = tally([("moedas", 1)]))
        .check("plantar", "plantaria trigo");
}

#[test]
fn a_low_yield_is_blamed_on_her_own_land_and_the_season() {
    let mut village = Village::new();
    village.world(|world| world.commons.soil = 5).check("rendimento", "nada de errado");
    village.sow("abobora", 0, None).farm(|farm| farm.fertility = 0);
    village.check("rendimento", "a fertilidade está em 0 de 100.");
    village.check("rendimento", "Agora não é época de abóbora");
}
