//! Selling, the stall, orders and missions.

use std::collections::BTreeSet;

use pipo_engine::Refusal::*;
use pipo_engine::Tables;

use crate::scene::{Scene, changes, gives, lacks, refuses, unknown};

const BARN: &str = "ana.colheita.trigo=30";
const STOREHOUSE: &str = r#"h00.construcoes=["estoque"]"#;
const LOT: &str = r#"bia.vendinha=[{"id":4,"item":"pao","qtd":1,"preco":30}]"#;
const ORDER: &str = r#"ana.encomendas.1={"itens":{"trigo":3},"moedas":9,"xp":500}"#;

#[test]
fn each_item_sells_at_its_price() {
    let items = "trigo flor milho cenoura abobora arroz cafe farinha pao bolo".split(' ');
    for (item, price) in items.zip([2, 4, 4, 6, 20, 18, 90, 6, 16, 40]) {
        changes(
            &format!("ana.colheita.{item}=1"),
            &format!("VENDER cultura={item} quantidade=1"),
            &format!("ana.colheita.{item}-1 ana.inventario.moedas+{price} ana.hoje.vendas+1"),
        );
    }
    refuses(BARN, "VENDER cultura=trigo quantidade=31", lacks("trigo", 31, 30));
    refuses(BARN, "VENDER cultura=trigo quantidade=0", NothingAtAll);
    refuses("", "VENDER cultura=madeira quantidade=1", unknown("madeira"));
}

#[test]
fn a_storehouse_adds_a_fifth_to_the_whole_sale() {
    let setup = format!("{BARN} {STOREHOUSE} ana.inventario.moedas=0");
    gives(&setup, "VENDER cultura=trigo quantidade=1", "ana.inventario.moedas=2");
    gives(&setup, "VENDER cultura=trigo quantidade=2", "ana.inventario.moedas=5");
}

#[test]
fn a_lot_has_up_to_20_at_once_to_twice_their_worth() {
    let list = |amount, price| format!("ANUNCIAR item=trigo quantidade={amount} preco={price}");
    let listed = "+ana.vendinha.0 ana.vendinhaSeq+1 ana.colheita.trigo-20 ana.xp+1";
    changes(BARN, &list(20, 40), listed);
    changes(BARN, &list(20, 80), listed);
    refuses(BARN, &list(20, 39), PriceOutOfRange { min: 40, max: 80 });
    refuses(BARN, &list(20, 81), PriceOutOfRange { min: 40, max: 80 });
    refuses(BARN, &list(21, 42), LotTooLarge(20));
    refuses(BARN, &list(0, 0), NothingAtAll);
    refuses("", &list(1, 2), lacks("trigo", 1, 0));
}

#[test]
fn a_stall_has_three_lots_or_six_with_a_storehouse() {
    for (setup, room) in [("", 3), (STOREHOUSE, 6)] {
        let mut scene = Scene::new(&format!("{BARN} {setup}"));
        let mut list = || scene.run("ANUNCIAR item=trigo quantidade=1 preco=2").err();
        assert!((0..room).all(|_| list().is_none()));
        assert_eq!(list(), Some(StallFull));
    }
}

#[test]
fn a_lot_is_withdrawn_by_its_owner_and_its_id_is_not_used_again() {
    changes(LOT, "RETIRAR por=bia lote=4", "-bia.vendinha.0 bia.colheita.pao+1");
    refuses(LOT, "RETIRAR por=bia lote=0", NoSuchLot);
    refuses(LOT, "RETIRAR lote=4", NoSuchLot);
    let list = "ANUNCIAR item=trigo quantidade=1 preco=2";
    gives(BARN, &format!("{list}; RETIRAR lote=0; {list}"), "ana.vendinha.0.id=1");
}

#[test]
fn buying_swaps_a_lot_for_its_price() {
    changes(
        LOT,
        "COMPRAR de=bia lote=4",
        "-bia.vendinha.0 ana.colheita.pao+1 ana.inventario.moedas-30 bia.inventario.moedas+30
         ana.hoje.compras+1 bia.hoje.vendas+1 ana.xp+2 ana.reputacao.bia+1 bia.reputacao.ana+1
         comuns.harmonia+1",
    );
    let poor = format!("{LOT} ana.inventario.moedas=29");
    refuses(&poor, "COMPRAR de=bia lote=4", lacks("moedas", 30, 29));
    refuses(LOT, "COMPRAR por=bia de=bia lote=4", NotSomeoneElse);
    refuses(LOT, "COMPRAR de=caio lote=4", NoSuchLot);
}

#[test]
fn a_delivered_order_is_replaced_at_the_level_held_before_it() {
    let mut scene = Scene::new(&format!("{ORDER} ana.colheita.trigo=3"));
    scene.run("CUMPRIR_ENCOMENDA indice=1").unwrap();
    scene.has(
        "ana.colheita={} ana.inventario.moedas=39 ana.xp=500 ana.hoje.encomendas=1
         comuns.harmonia=51 ana.encomendas.1.id=3 ana.encomendasGeradas=4",
    );
    let next = &scene.world().players["ana"].orders[1];
    let wheat = next.items.get("trigo");
    assert_eq!((next.items.total(), next.coins, next.xp), (wheat, 3 * wheat, 5 + wheat));

    let short = format!("{ORDER} ana.colheita.trigo=2");
    refuses(&short, "CUMPRIR_ENCOMENDA indice=1", lacks("trigo", 3, 2));
    refuses(BARN, "CUMPRIR_ENCOMENDA indice=3", NoSuchOrder);
}

#[test]
fn orders_ask_only_for_what_the_player_can_grow_or_make() {
    let mut scene = Scene::new(r#"h00.construcoes=["moinho"]"#);
    let mut asked = BTreeSet::new();
    for _ in 0..30 {
        scene.set(&format!("{ORDER} {BARN} ana.xp=10"));
        scene.run("CUMPRIR_ENCOMENDA indice=1").unwrap();
        asked.extend(scene.get("ana.encomendas.1.itens").as_object().unwrap().keys().cloned());
    }
    assert_eq!(Vec::from_iter(asked), ["farinha", "flor", "trigo"]);
}

#[test]
fn each_mission_pays_once_when_its_goal_is_met() {
    let (tables, mut seen) = (Tables::builtin(), BTreeSet::new());
    for tick in 0..30 {
        let missions = Scene::new(&format!("tick={tick}")).world().missions(&tables);
        assert_eq!(missions.iter().map(|it| &it.counter).collect::<BTreeSet<_>>().len(), 3);
        for (index, mission) in missions.into_iter().enumerate() {
            let (counter, goal, coins) = (&mission.counter, mission.goal, mission.prize.total());
            if !seen.insert(format!("{counter} {goal} {coins}")) {
                continue;
            }
            let done = |times| format!("tick={tick} ana.hoje.{counter}={times}");
            let claim = format!("CUMPRIR_MISSAO indice={index}");
            let paid = format!("ana.inventario.moedas={} ana.missoesFeitas=[{index}]", 30 + coins);
            gives(&done(goal), &claim, &format!("{paid} ana.xp=5 comuns.harmonia=51"));
            refuses(&done(goal - 1), &claim, MissionUnmet);
            refuses(&format!("{} {paid}", done(goal)), &claim, MissionDone);
        }
    }
    assert_eq!(
        Vec::from_iter(seen).join("; "),
        "abracos 2 6; ajudas 1 10; ajudas 3 25; arvores 1 12; colheitas 8 12; cortes 2 8; \
         cuidados 3 8; doacoes 1 10; encomendas 1 15; plantios 6 6; producoes 2 10; recados 1 4; \
         vendas 3 8"
    );
    refuses("", "CUMPRIR_MISSAO indice=3", NoSuchMission);
}
