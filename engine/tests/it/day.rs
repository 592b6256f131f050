//! The turn of the day.

use std::collections::BTreeSet;

use crate::scene::{Scene, gives};

fn turned(setup: &str) -> Scene {
    let mut scene = Scene::new(setup);
    scene.run("PASSAR_DIA").unwrap();
    scene
}

/// The morning after `setup`, with the first seed that brings `weather` in summer.
#[track_caller]
fn check(weather: &str, setup: &str, expected: &str) {
    let mut mornings = (0..200).map(|seed| turned(&format!("tick=12 semente=s{seed} {setup}")));
    mornings.find(|scene| scene.get("clima") == weather).unwrap().has(expected);
}

#[test]
fn seasons_have_12_days_and_years_four_seasons() {
    gives("tick=10", "PASSAR_DIA", "tick=11 estacao=Primavera diaDaEstacao=12");
    gives("tick=11", "PASSAR_DIA", "estacao=Verao diaDaEstacao=1");
    gives("tick=46", "PASSAR_DIA", "estacao=Inverno ano=1");
    gives("tick=47", "PASSAR_DIA", "estacao=Primavera ano=2");
}

#[test]
fn only_summer_scorches() {
    let scorches = |tick: i64| {
        (0..40).any(|n| turned(&format!("tick={tick} semente=s{n}")).get("clima") == "sol_forte")
    };
    assert_eq!([10, 11, 23, 35].map(scorches), [false, true, false, false]);
}

#[test]
fn the_river_gains_from_the_sky_the_dam_and_the_forest() {
    for (weather, plain, dammed) in
        [("sol", 58, 60), ("sol_forte", 52, 52), ("chuva", 65, 70), ("tempestade", 69, 76)]
    {
        check(weather, "", &format!("comuns.agua={plain}"));
        check(weather, r#"vila.concluidas=["agua"]"#, &format!("comuns.agua={dammed}"));
    }
    check("sol", "comuns.floresta=44", "comuns.agua=57 comuns.floresta=45");
    check("sol", "comuns.floresta=45", "comuns.agua=58");
    check("sol_forte", "comuns.agua=0", "comuns.agua=2");
}

#[test]
fn the_soil_gains_from_forest_and_compost_and_erodes_in_a_bare_storm() {
    check("sol", "", "comuns.solo=50");
    check("sol", r#"comuns.floresta=51 h00.construcoes=["solo"]"#, "comuns.solo=52");
    check("tempestade", "comuns.floresta=30", "comuns.solo=50 destino.presagios=[]");
    check("tempestade", "comuns.floresta=29", "comuns.solo=46 destino.presagios.1.chave=erosao");
}

#[test]
fn harmony_fades_unless_there_is_a_square() {
    gives("", "PASSAR_DIA", "comuns.harmonia=49");
    gives(r#"vila.concluidas=["harmonia"]"#, "PASSAR_DIA", "comuns.harmonia=52");
}

#[test]
fn rain_quenches_only_thirst_and_needs_a_clock() {
    let beds = "h00.tiles.0.problema=sede h00.tiles.1.problema=mato";
    check("chuva", beds, "h00.tiles.0.problema=null h00.tiles.1.problema=mato chuvaAte=86401000");
    check("sol", beds, "h00.tiles.0.problema=sede chuvaAte=null");
    check("chuva", &format!("{beds} agora=0"), "h00.tiles.0.problema=sede chuvaAte=null");
}

#[test]
fn farms_recover_and_forges_foul_their_neighbours() {
    let worn = "h10.fertilidade=50 h10.poluicao=5 h22.fertilidade=50";
    let check = |setup: &str, expected| turned(&format!("{worn} {setup}")).has(expected);
    check("", "h10.fertilidade=54 h10.poluicao=4 h00.fertilidade=100 h00.poluicao=0");
    check("h10.tiles.0.cultura=trigo", "h10.fertilidade=52 h22.fertilidade=50");
    check(r#"h10.construcoes=["solo","ferramenta"]"#, "h10.fertilidade=57 h10.poluicao=4");
    let forges = r#"h00.construcoes=["ferramenta"] h20.construcoes=["ferramenta"]"#;
    check(forges, "h10.fertilidade=53 h10.poluicao=7");
}

#[test]
fn omens_come_from_the_evening_before() {
    for (common, calm, ominous, omen) in [
        ("agua", 25, 24, "seca"),
        ("floresta", 30, 29, "desmatamento"),
        ("harmonia", 79, 80, "festa"),
        ("harmonia", 21, 20, "discordia"),
    ] {
        check("sol", &format!("comuns.{common}={calm}"), "destino.presagios=[]");
        let told = format!(r#"destino.presagios=[{{"tick":13,"chave":"{omen}"}}]"#);
        check("sol", &format!("comuns.{common}={ominous}"), &told);
    }
    let full = format!(r#"comuns.agua=0 destino.presagios=[{{}}{}]"#, ",{}".repeat(49));
    turned(&full).has("destino.presagios.49.chave=seca destino.presagios.50=null");
}

#[test]
fn exhausted_soil_may_lose_one_crop_but_never_flowers() {
    let crops = ["abobora", "arroz", "cafe", "cenoura", "milho", "trigo", "flor"];
    let beds = crops.iter().enumerate().map(|(i, crop)| format!(" h10.tiles.{i}.cultura={crop}"));
    let beds: String = beds.collect();
    let lost = |soil: i64, seeds| {
        let lost = (0..seeds).flat_map(|seed| {
            let world = turned(&format!("semente=s{seed} comuns.solo={soil} {beds}")).world();
            let lost: Vec<_> = (0..7).filter(|i| world.farms[1].plant(*i).is_none()).collect();
            assert_eq!(lost.len(), world.fate.omens.len());
            lost
        });
        lost.map(|i| crops[i]).collect::<BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(lost(29, 100)), crops[..6]);
    assert!(lost(30, 30).is_empty());
}

#[test]
fn the_days_counters_start_again() {
    let busy = "ana.hoje.ajudas=3 ana.feitos.ajudas=3 ana.missoesFeitas=[1]";
    turned(busy).has("ana.hoje.ajudas=0 ana.feitos.ajudas=3 ana.missoesFeitas=[]");
    check("sol", "seq=0", "seq=5");
    assert_eq!(Scene::empty().run("PASSAR_DIA").unwrap().len(), 1);
}
