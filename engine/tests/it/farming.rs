//! Planting, tending, harvesting and helping.

use pipo_engine::Refusal::*;

use crate::scene::{Scene, at_level, changes, gives, lacks, refuses, unknown};

/// Name, minutes, level, xp, yield, seed, water and wear.
const CROPS: [(&str, [i64; 7]); 7] = [
    ("trigo", [2, 1, 1, 2, 1, 1, 0]),
    ("flor", [3, 2, 2, 1, 2, 1, 0]),
    ("milho", [5, 3, 3, 2, 2, 2, 0]),
    ("cenoura", [10, 4, 5, 2, 3, 2, 1]),
    ("abobora", [30, 5, 12, 1, 6, 3, 2]),
    ("arroz", [60, 7, 20, 2, 8, 5, 2]),
    ("cafe", [240, 10, 60, 1, 20, 3, 3]),
];

fn ripe(farm: &str, crop: &str) -> String {
    format!("{farm}.tiles.0.cultura={crop} {farm}.tiles.0.progresso=1e9")
}

fn asking(farm: &str, crop: &str, problem: &str) -> String {
    format!("{farm}.tiles.0.cultura={crop} {farm}.tiles.0.problema={problem}")
}

#[test]
fn planting_pays_the_seed_and_fills_the_bed() {
    let planted = "+h00.tiles.8 ana.xp+1 ana.hoje.plantios+1 ana.feitos.plantios+1";
    changes("", "PLANTAR tile=8 cultura=trigo", &format!("{planted} ana.inventario.moedas-1"));
    let flower = format!("{planted} ana.inventario.moedas-2 comuns.harmonia+1");
    changes("ana.xp=10", "PLANTAR tile=8 cultura=flor herdade=h00", &flower);
    let bed = "h00.tiles.0.plantadoEm=2000 h00.tiles.0.plantadoPor=ana h00.tiles.0.progresso=0";
    gives("", "PLANTAR tile=0 cultura=trigo herdade= em=2000", bed);
}

#[test]
fn planting_needs_an_empty_bed_at_home() {
    refuses("", "PLANTAR tile=9 cultura=trigo", NoSuchBed);
    refuses("", "PLANTAR tile=-1 cultura=trigo", Malformed);
    refuses("", r#"PLANTAR tile="3" cultura=trigo"#, Malformed);
    refuses(&ripe("h00", "trigo"), "PLANTAR tile=0 cultura=trigo", BedTaken);
    refuses("", "PLANTAR tile=0 cultura=trigo herdade=h10", NotOwnFarm);
    refuses("", "PLANTAR tile=0 cultura=trigo herdade=h33", NoSuchFarm);
    refuses("", "PLANTAR tile=0 cultura=pao", unknown("pao"));
}

#[test]
fn each_crop_has_its_level_and_seed() {
    for (crop, [_, level, _, _, seed, ..]) in CROPS {
        let plant = format!("PLANTAR tile=0 cultura={crop}");
        let coins = |coins| format!("{} ana.inventario.moedas={coins}", at_level(level));
        gives(&coins(seed), &plant, "ana.inventario.moedas=0");
        refuses(&coins(seed - 1), &plant, lacks("moedas", seed, seed - 1));
        if level > 1 {
            refuses(&format!("ana.xp={}", 5 * (level - 1) * level - 1), &plant, LevelTooLow(level));
        }
    }
}

#[test]
fn only_crops_of_ten_minutes_or_more_ask_once_or_twice() {
    let points = |crop: &str, tile: usize| {
        let mut scene = Scene::new(&at_level(4));
        scene.run(&format!("PLANTAR tile={tile} cultura={crop}")).unwrap();
        let requests = scene.world().farms[0].plant(tile).unwrap().requests.clone();
        requests.iter().map(|request| request.at).collect::<Vec<_>>()
    };
    assert!((0..9).all(|tile| points("milho", tile).is_empty()));
    let mut seen: Vec<_> = (0..9).map(|tile| points("cenoura", tile)).collect();
    seen.sort_by_key(Vec::len);
    seen.dedup();
    assert_eq!(seen, [vec![0.4], vec![0.4, 0.75]]);
}

#[test]
fn only_thirst_costs_water() {
    let tended = "h00.tiles.0.problema=null ana.xp+1 ana.hoje.cuidados+1";
    changes(&format!("{} comuns.agua=0", asking("h00", "arroz", "mato")), "REGAR tile=0", tended);
    changes(&asking("h00", "arroz", "sede"), "CUIDAR tile=0", &format!("{tended} comuns.agua-5"));
    refuses(&ripe("h00", "arroz"), "CUIDAR tile=0", NothingToTend);
    refuses("", "CUIDAR tile=0", BedEmpty);
}

#[test]
fn each_crop_drinks_its_share_and_a_well_halves_it_upwards() {
    for (crop, [.., water, _]) in CROPS {
        for (buildings, cost) in [("[]", water), (r#"["agua"]"#, (water + 1) / 2)] {
            let thirsty = format!("{} h00.construcoes={buildings}", asking("h00", crop, "sede"));
            gives(&format!("{thirsty} comuns.agua={cost}"), "CUIDAR tile=0", "comuns.agua=0");
            refuses(&format!("{thirsty} comuns.agua={}", cost - 1), "CUIDAR tile=0", RiverTooLow);
        }
    }
}

#[test]
fn each_crop_has_its_time_yield_and_wear() {
    for (crop, [minutes, _, xp, amount, _, _, wear]) in CROPS {
        let season = if ["abobora", "cafe"].contains(&crop) { "Outono" } else { "Primavera" };
        let grown =
            |ms| format!("estacao={season} {} h00.tiles.0.progresso={ms}", ripe("h00", crop));
        refuses(&grown(minutes * 60_000 - 1), "COLHER tile=0", NotRipe);
        let (fertility, soil) = (100 - wear, 50 - (wear + 1) / 2);
        let harmony = 50 + i64::from(crop == "flor");
        let harvested = format!(
            "h00.tiles.0=null ana.colheita.{crop}={amount} ana.xp={xp} h00.fertilidade={fertility}
             comuns.solo={soil} comuns.harmonia={harmony}"
        );
        gives(&grown(minutes * 60_000), "COLHER tile=0", &harvested);
    }
}

#[test]
fn a_harvest_depends_on_soil_season_bees_and_the_school() {
    let check = |setup: &str, amount: i64| {
        let setup = format!("{} {setup}", ripe("h00", "milho"));
        gives(&setup, "COLHER tile=0", &format!("ana.colheita.milho={amount}"));
    };
    let bees = |farm| format!(r#"{farm}.construcoes=["poliniza"]"#);
    check("estacao=Inverno", 1);
    check("h00.poluicao=68", 2);
    check("h00.poluicao=72", 1);
    check("h00.fertilidade=0 h00.poluicao=100 estacao=Inverno", 1);
    check(r#"vila.concluidas=["sabedoria"]"#, 3);
    check(r#"vila.concluidas=["sabedoria"] h00.fertilidade=0"#, 2);
    check(&bees("h10"), 3);
    check(&bees("h01"), 3);
    for not_a_neighbour in ["h00", "h11", "h20"] {
        check(&bees(not_a_neighbour), 2);
    }
}

#[test]
fn a_helper_gets_the_thanks_and_the_owner_the_harvest() {
    let helped = "ana.hoje.ajudas+1 ana.feitos.ajudas+1 ana.reputacao.bia+2 bia.reputacao.ana+2
                  comuns.harmonia+2";
    changes(
        &ripe("h10", "trigo"),
        "AJUDAR herdade=h10 tile=0 acao=COLHER",
        &format!(
            "{helped} ana.xp+5 ana.hoje.colheitas+1 -h10.tiles.0 bia.colheita.trigo+2 bia.xp+1
             bia.feitos.colheitas+1"
        ),
    );
    changes(
        &format!(r#"{} h10.construcoes=["agua"]"#, asking("h10", "arroz", "sede")),
        "AJUDAR herdade=h10 tile=0 acao=REGAR",
        &format!("{helped} ana.xp+6 ana.hoje.cuidados+1 h10.tiles.0.problema=null comuns.agua-3"),
    );
}

#[test]
fn help_is_for_another_players_plant_that_needs_it() {
    refuses(&ripe("h00", "trigo"), "AJUDAR herdade=h00 tile=0 acao=COLHER", NotSomeoneElse);
    refuses("", "AJUDAR herdade=h22 tile=0 acao=COLHER", NotSomeoneElse);
    refuses(&ripe("h10", "trigo"), "AJUDAR herdade=h10 tile=0 acao=CUIDAR", NothingToTend);
    refuses("", "AJUDAR herdade=h10 tile=0 acao=PLANTAR", unknown("PLANTAR"));
    refuses(&ripe("h10", "trigo"), "COLHER herdade=h10 tile=0", NotOwnFarm);
}

#[test]
fn three_more_beds_cost_60_90_and_120() {
    let mut scene = Scene::new("");
    for price in [60, 90, 120] {
        scene.set(&format!("ana.inventario.moedas={}", price - 1));
        assert_eq!(scene.run("COMPRAR_CANTEIRO"), Err(lacks("moedas", price, price - 1)));
        scene.set(&format!("ana.inventario.moedas={price}"));
        scene.run("COMPRAR_CANTEIRO").unwrap();
        scene.has("ana.inventario.moedas=0 ana.xp=0");
    }
    scene.set("ana.inventario.moedas=999");
    assert_eq!(scene.run("COMPRAR_CANTEIRO"), Err(NoRoomForBed));
    assert_eq!(scene.world().farms[0].tiles.len(), 12);
}
