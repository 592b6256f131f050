//! Buildings, machines and public works.

use pipo_engine::Refusal::*;

use crate::scene::{at_level, changes, gives, lacks, refuses, unknown};

const MATERIALS: [&str; 3] = ["madeira", "pedra", "moedas"];
const MACHINES: &str = r#"h00.construcoes=["moinho","forno"]"#;

fn purse([wood, stone, coins]: [i64; 3]) -> String {
    format!(
        "ana.inventario.madeira={wood} ana.inventario.pedra={stone} ana.inventario.moedas={coins}"
    )
}

#[test]
fn each_building_has_its_level_cost_and_refund() {
    for (building, effect, level, cost) in [
        ("moinho", "moinho", 3, [10, 0, 40]),
        ("forno", "forno", 5, [15, 5, 80]),
        ("poco", "agua", 2, [8, 0, 20]),
        ("colmeia", "poliniza", 4, [6, 0, 15]),
        ("composteira", "solo", 3, [5, 0, 10]),
        ("celeiro", "estoque", 6, [12, 0, 30]),
        ("forja", "ferramenta", 8, [14, 10, 40]),
    ] {
        let build = format!("CONSTRUIR construcao={building}");
        let ready = format!("{} {}", at_level(level), purse(cost));
        let xp = 5 * (level - 1) * level;
        let harmony = if building == "forja" { 49 } else { 51 };
        let built =
            format!("h00.construcoes.0={effect} ana.xp={} comuns.harmonia={harmony}", xp + 10);
        gives(&ready, &build, &format!("{built} {}", purse([0; 3])));
        refuses(&format!("{ready} ana.xp={}", xp - 1), &build, LevelTooLow(level));
        for (material, need) in MATERIALS.into_iter().zip(cost).filter(|(_, need)| *need > 0) {
            let short = format!("{ready} ana.inventario.{material}={}", need - 1);
            refuses(&short, &build, lacks(material, need, need - 1));
        }
        let refunded = format!("h00.construcoes=[] {}", purse(cost.map(|paid| paid / 2)));
        gives(&ready, &format!("{build}; DEMOLIR construcao={building}"), &refunded);
    }
}

#[test]
fn a_farm_holds_three_different_buildings() {
    let rich = format!("{} {} {MACHINES}", at_level(9), purse([99; 3]));
    refuses(&rich, "CONSTRUIR construcao=forno", AlreadyBuilt);
    gives(&rich, "CONSTRUIR construcao=poco", "h00.construcoes.2=agua");
    let full = format!(r#"{rich} h00.construcoes=["moinho","forno","agua"]"#);
    refuses(&full, "CONSTRUIR construcao=composteira", NoRoomToBuild);
    refuses(&rich, "CONSTRUIR construcao=agua", unknown("agua"));
    refuses(&rich, "CONSTRUIR construcao=poco herdade=h10", NotOwnFarm);
    refuses(&rich, "DEMOLIR construcao=poco", NotBuilt);
}

#[test]
fn each_product_has_its_inputs_time_and_experience() {
    for (product, machine, inputs, minutes, xp) in [
        ("farinha", "moinho", r#"{"trigo":2}"#, 3, 3),
        ("pao", "forno", r#"{"farinha":2}"#, 5, 6),
        ("bolo", "forno", r#"{"farinha":2,"milho":2}"#, 12, 15),
    ] {
        let (stocked, ready_ms) =
            (format!("{MACHINES} ana.colheita={inputs}"), 1000 + minutes * 60_000);
        let start = format!("PRODUZIR produto={product}");
        let started =
            format!("ana.colheita={{}} ana.xp=0 h00.producao.{machine}.prontoEm={ready_ms}");
        gives(&stocked, &start, &started);
        gives(
            &stocked,
            &format!("{start}; RECOLHER maquina={machine} em={ready_ms}"),
            &format!("ana.colheita.{product}=1 ana.xp={xp} ana.hoje.producoes=1 h00.producao={{}}"),
        );
    }
}

#[test]
fn a_machine_does_one_thing_at_a_time() {
    let busy = format!(
        r#"{MACHINES} ana.colheita.trigo=2 h00.producao.moinho={{"produto":"farinha","prontoEm":1001}}"#
    );
    refuses(&busy, "PRODUZIR produto=farinha", MachineBusy);
    refuses(&busy, "DEMOLIR construcao=moinho", MachineBusy);
    refuses(&busy, "RECOLHER maquina=moinho", NothingReady);
    refuses(&busy, "RECOLHER maquina=forno", NothingReady);
    refuses(&busy, "PRODUZIR produto=pao", lacks("farinha", 2, 0));
    refuses("ana.colheita.trigo=2", "PRODUZIR produto=farinha", NotBuilt);
}

#[test]
fn a_donation_is_of_owned_materials_that_the_work_costs() {
    changes(
        "",
        r#"DOAR obra=ponte recursos={"madeira":5}"#,
        "ana.inventario.madeira-5 +vila.obras.ponte vila.doado.madeira+5 ana.hoje.doacoes+1
         ana.feitos.doacoes+1 ana.xp+3 comuns.harmonia+1",
    );
    refuses("", r#"DOAR obra=ponte recursos={"madeira":6}"#, lacks("madeira", 6, 5));
    refuses("", r#"DOAR obra=ponte recursos={"madeira":1,"pedra":0}"#, NothingAtAll);
    refuses("", r#"DOAR obra=ponte recursos={"madeira":1,"moedas":1}"#, NotNeeded("moedas".into()));
    refuses("", "DOAR obra=ponte recursos={}", NothingAtAll);
    refuses("", "DOAR obra=mercado recursos={}", unknown("mercado"));
    let done = r#"vila.concluidas=["velocidade"]"#;
    refuses(done, r#"DOAR obra=ponte recursos={"madeira":1}"#, WorkFinished);
}

#[test]
fn each_work_is_finished_by_its_last_unit() {
    for (work, bonus, last, cost) in [
        ("ponte", "velocidade", "pedra", r#"{"madeira":45,"pedra":19}"#),
        ("praca", "harmonia", "moedas", r#"{"madeira":25,"moedas":99}"#),
        ("acude", "agua", "pedra", r#"{"pedra":34,"moedas":60}"#),
        ("escola", "sabedoria", "madeira", r#"{"madeira":29,"pedra":15,"moedas":80}"#),
    ] {
        let (rich, nearly) = (purse([200; 3]), format!("DOAR obra={work} recursos={cost}"));
        gives(&rich, &nearly, &format!("vila.obras.{work}.progresso={cost} vila.concluidas=[]"));
        gives(
            &rich,
            &format!(r#"{nearly}; DOAR obra={work} recursos={{"{last}":1}}"#),
            &format!("vila.concluidas.0={bonus} destino.marcos.0.tick=0 comuns.harmonia=62 seq=6"),
        );
    }
}
