//! The clock, and how plants grow with it.

use pipo_engine::{Builtin, Tables};

use crate::scene::{Scene, changes, gives};

/// It takes 600,000 ms, and asks at 240,000 and at 450,000.
const CARROT: &str = r#"h00.tiles.0.cultura=cenoura
    h00.tiles.0.pedidos=[{"em":0.4,"tipo":"sede"},{"em":0.75,"tipo":"mato"}]"#;

#[test]
fn the_clock_never_goes_back_and_its_first_setting_grows_nothing() {
    changes(CARROT, "ACORDAR em=999", "");
    changes(&format!("{CARROT} agora=0"), "ACORDAR em=5000", "agora+5000");
}

#[test]
fn a_refused_command_still_sets_the_clock_and_a_first_date() {
    let mut scene = Scene::new(CARROT);
    scene.run("ACORDAR data=").unwrap();
    scene.run("VOAR por=ninguem em=2000 data=2025-03-10").unwrap_err();
    scene.run("ACORDAR data=2025-03-11").unwrap();
    scene.has("agora=2000 h00.tiles.0.progresso=1000 dataDoDia=2025-03-10");
    scene.run("PASSAR_DIA por=ninguem data=2025-03-12").unwrap();
    scene.has("dataDoDia=2025-03-12 tick=1");
}

#[test]
fn harmony_the_bridge_and_the_river_set_the_speed() {
    for (setup, grown_ms) in [
        ("comuns.agua=25", 1000),
        ("comuns.agua=24", 850),
        ("comuns.harmonia=100", 1200),
        ("comuns.harmonia=0 comuns.agua=0", 650),
        (r#"vila.concluidas=["velocidade"]"#, 1100),
    ] {
        let grown = format!("h00.tiles.0.progresso={grown_ms}");
        gives(&format!("{CARROT} {setup}"), "ACORDAR em=2000", &grown);
    }
}

#[test]
fn a_plant_stops_at_each_request_until_it_is_tended() {
    gives(CARROT, "ACORDAR em=240999", "h00.tiles.0.problema=null");
    gives(CARROT, "ACORDAR em=241000", "h00.tiles.0.problema=sede h00.tiles.0.pedidos.0.tipo=mato");
    gives(CARROT, "ACORDAR em=1e7; ACORDAR em=2e7", "h00.tiles.0.progresso=240000");
    let stopped = "h00.tiles.0.progresso=450000 h00.tiles.0.problema=mato h00.tiles.0.pedidos=[]";
    gives(CARROT, "CUIDAR tile=0 em=1e7; ACORDAR em=2e7", stopped);
}

#[test]
fn a_plant_is_ripe_from_when_a_command_first_sees_it_so() {
    let wheat = "h00.tiles.0.cultura=trigo";
    gives(wheat, "ACORDAR em=120999", "h00.tiles.0.maduraEm=null");
    gives(wheat, "ACORDAR em=121000", "h00.tiles.0.maduraEm=121000");
    gives(
        wheat,
        "ACORDAR em=1e6; ACORDAR em=2e6",
        "h00.tiles.0.maduraEm=1e6 h00.tiles.0.progresso=120000",
    );
}

#[test]
fn a_plant_asks_exactly_when_it_was_foreseen_to() {
    let world = Scene::new(&format!("{CARROT} comuns.harmonia=83")).world();
    let due_ms = world.due_ms(&Tables::builtin(), world.farms[0].plant(0).unwrap()).unwrap();
    let referee = Builtin::referee(world.clone());
    let asks = |at_ms| referee.project(at_ms).unwrap().farms[0].plant(0).unwrap().problem.is_some();
    assert_eq!([due_ms - 1, due_ms].map(asks), [false, true]);
    assert_eq!(*referee.world().unwrap(), world);
}
