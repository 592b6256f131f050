//! Cutting, mining and planting trees.

use std::collections::BTreeSet;

use pipo_engine::Refusal::*;

use crate::scene::{Scene, at_level, changes, gives, lacks, refuses};

/// Every amount of `material` that the dice give.
#[track_caller]
fn check(setup: &str, command: &str, material: &str, expected: &[i64]) {
    let amounts = (0..20).map(|id| {
        let mut scene = Scene::new(&format!("{setup} ana.inventario.{material}=0"));
        scene.run(&format!("{command} id=c{id}")).unwrap();
        scene.world().players["ana"].purse.get(material)
    });
    assert_eq!(Vec::from_iter(amounts.collect::<BTreeSet<_>>()), expected);
}

#[test]
fn wood_grows_with_level_and_forest_up_to_12() {
    check("comuns.floresta=79 ana.xp=59", "CORTAR", "madeira", &[4, 5, 6]);
    check("comuns.floresta=80", "CORTAR", "madeira", &[5, 6, 7]);
    check(&at_level(4), "CORTAR", "madeira", &[5, 6, 7]);
    check(&at_level(28), "CORTAR", "madeira", &[11, 12]);
}

#[test]
fn stone_grows_with_level_up_to_10() {
    check("ana.xp=99", "MINERAR", "pedra", &[3, 4, 5]);
    check(&at_level(5), "MINERAR", "pedra", &[4, 5, 6]);
    check(&at_level(30), "MINERAR", "pedra", &[9, 10]);
}

#[test]
fn the_commons_pay_for_wood_and_stone() {
    gives("", "CORTAR", "comuns.floresta=47 ana.xp=2 ana.hoje.cortes=1 ana.feitos.cortes=1");
    gives("comuns.floresta=1", "CORTAR", "comuns.floresta=0");
    refuses("comuns.floresta=0", "CORTAR", NoForest);
    gives("", "MINERAR", "comuns.solo=49 ana.xp=2");
    gives("comuns.solo=0", "MINERAR", "comuns.solo=0");
}

#[test]
fn tools_rest_and_a_forge_halves_the_wait() {
    gives("", "CORTAR; MINERAR", "ana.descanso.machado=121000 ana.descanso.picareta=241000");
    let forge = r#"h00.construcoes=["ferramenta"]"#;
    gives(forge, "CORTAR; MINERAR", "ana.descanso.machado=61000 ana.descanso.picareta=121000");
    gives("", "CORTAR; CORTAR em=121000", "ana.hoje.cortes=2");
    refuses("ana.descanso.machado=1001", "CORTAR", ToolResting);
    refuses("ana.descanso.picareta=1001", "MINERAR", ToolResting);
}

#[test]
fn a_tree_costs_one_wood() {
    changes(
        "ana.inventario.madeira=1",
        "PLANTAR_ARVORE",
        "ana.inventario.madeira-1 ana.xp+4 ana.hoje.arvores+1 ana.feitos.arvores+1
         comuns.floresta+4 comuns.harmonia+1",
    );
    gives("comuns.floresta=98", "PLANTAR_ARVORE", "comuns.floresta=100");
    refuses("ana.inventario.madeira=0", "PLANTAR_ARVORE", lacks("madeira", 1, 0));
}
